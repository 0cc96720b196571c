// The headers that the programs bring along: ours and Clang's.

#ifndef CUDA_TIDY_FRONTEND_SUPPORTFILES_H
#define CUDA_TIDY_FRONTEND_SUPPORTFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy::frontend {

struct SupportFile {
  /// Relative to the support directory.
  llvm::StringRef Name;
  llvm::StringRef Text;
};

/// The compatibility headers, and fallbacks for a few that are often absent.
llvm::ArrayRef<SupportFile> supportFiles();

/// Where SourceFileSystem shows them. No such folder is on disk.
inline constexpr llvm::StringLiteral VirtualSupportDirectory = "/.cuda-tidy";

std::string executablePath();

/// The parent of the folder that holds this program.
std::string installPrefix();

/// The folder whose `include` has Clang's own headers.
std::string resourceDirectory();

} // namespace cudatidy::frontend

#endif
