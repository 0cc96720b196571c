// The work to be done on one file, and what comes of it.

#ifndef CUDA_TIDY_DRIVER_JOB_H
#define CUDA_TIDY_DRIVER_JOB_H

#include "clang-tidy/ClangTidyOptions.h"
#include "frontend/Command.h"
#include "report/Finding.h"
#include "llvm/Support/JSON.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy::driver {

struct Job {
  frontend::Command Parse;
  clang::tidy::ClangTidyOptions Checks;
};

/// What the checks tell of their own work.
struct Effort {
  std::int64_t Functions = 0, Launches = 0, LaunchesReached = 0;
  std::int64_t SolverQueries = 0, SolverUnknown = 0;
  std::vector<std::string> CutShort;
  double FlowSeconds = 0, KernelSeconds = 0;
};

bool fromJSON(const llvm::json::Value &Json, Effort &Spent,
              llvm::json::Path Path);

struct FileResult {
  /// Why the file was not analysed; empty if it was.
  std::string Failure;
  std::vector<report::Finding> Findings;
  /// The first few of ParseErrorCount.
  std::vector<std::string> ParseErrors;
  std::int64_t ParseErrorCount = 0;
  std::vector<std::string> MissingHeaders;
  /// About the configuration.
  std::vector<std::string> Warnings;
  Effort Spent;
  bool IsFromCache = false;

  /// For the way from a worker, and for the cache.
  std::string serialize() const;
  static FileResult deserialize(llvm::StringRef Bytes);
};

} // namespace cudatidy::driver

#endif
