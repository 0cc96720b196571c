// Which checks run on a file, and with which options.

#ifndef CUDA_TIDY_FRONTEND_CONFIGURATION_H
#define CUDA_TIDY_FRONTEND_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudatidy::frontend {

inline constexpr llvm::StringLiteral PlatformOption =
    "cuda-concurrent-managed-access.Platform";

/// Globs for every check that is not opt-in.
std::string defaultChecks();

/// What applies to us of the `Checks` in a file. A list that turns none of our
/// checks on was written for others, so only its `-cuda-…` globs count.
std::string globsForUs(llvm::StringRef Checks);

/// Name is for error messages.
llvm::Expected<clang::tidy::ClangTidyOptions>
parseConfiguration(llvm::StringRef Text, llvm::StringRef Name);

struct Configuration {
  clang::tidy::ClangTidyOptions Options;
  /// The files that it was read from, outermost first.
  std::vector<std::string> Files;
};

/// Reads `.clang-tidy` files. Unlike in clang-tidy, a bad one is an error.
class ConfigurationFinder {
public:
  /// The defaults with the files for Directory, which is absolute, on top.
  llvm::Expected<Configuration> find(llvm::StringRef Directory);

private:
  llvm::StringMap<Configuration> ByDirectory;
};

/// Puts Above on top of Below.
void layer(Configuration &Below, const clang::tidy::ClangTidyOptions &Above);

} // namespace cudatidy::frontend

#endif
