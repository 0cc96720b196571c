// Runs the checks on an AST, and makes plain data of their findings.

#ifndef CUDA_TIDY_DRIVER_RUNCHECKS_H
#define CUDA_TIDY_DRIVER_RUNCHECKS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "driver/Job.h"
#include "memo/Memory.h"
#include "clang/AST/ASTContext.h"

namespace cudatidy::driver {

/// How one run of the checks bears on others of the same file.
struct Continuity {
  /// Given, if anything is to be recalled; then replaced with the next.
  std::optional<memo::Notebook> Notes;
  bool RepeatsHostSide = false;
  /// With notes, set to memo::Memory::hashOfDeviceCode.
  std::uint64_t DeviceCode = 0;
};

/// Sets the findings, warnings and effort of the result.
FileResult runChecks(clang::ASTContext &Context, llvm::StringRef File,
                     const clang::tidy::ClangTidyOptions &Configured,
                     Continuity &Others);

/// Adds the options of the enabled checks to Map, with their defaults.
void storeCheckOptions(const clang::tidy::ClangTidyOptions &Configured,
                       clang::tidy::ClangTidyOptions::OptionMap &Map);

} // namespace cudatidy::driver

#endif
