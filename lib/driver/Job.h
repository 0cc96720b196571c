// The work to be done on one file, and what comes of it.

#ifndef CUDA_TIDY_DRIVER_JOB_H
#define CUDA_TIDY_DRIVER_JOB_H

#include "clang-tidy/ClangTidyOptions.h"
#include "driver/Embedded.h"
#include "facts/Statistics.h"
#include "frontend/Command.h"
#include "report/Run.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy::driver {

struct Job {
  frontend::Command Parse;
  clang::tidy::ClangTidyOptions Checks;
  /// For clang-tidy's own checks, if those are to run.
  std::optional<clang::tidy::ClangTidyOptions> Stock;
  /// Where the file's text was taken from, if that is Python.
  std::optional<EmbeddedSource> Embedded;
  /// The header whose findings are wanted, if the file is parsed only for that.
  std::string Subject;
  /// An earlier job has the same subject or host.
  bool IsRepeat = false;
  /// Only its summary is wanted.
  bool IsForOthers = false;

  const std::string &file() const {
    if (Embedded)
      return Embedded->Host->Path;
    return Subject.empty() ? Parse.File : Subject;
  }
};

struct FileResult {
  /// Why the file was not analysed; empty if it was.
  std::string Failure;
  std::vector<report::Finding> Findings;
  std::vector<report::SuppressedSite> Suppressed;
  /// The first few of ParseErrorCount.
  std::vector<std::string> ParseErrors;
  std::int64_t ParseErrorCount = 0;
  std::vector<std::string> MissingHeaders;
  /// The libraries that stand-in headers took the place of.
  std::vector<std::string> StandIns;
  /// About the configuration.
  std::vector<std::string> Warnings;
  facts::Statistics Spent;
  bool IsFromCache = false;

  /// For the way from a worker, and for the cache.
  std::string serialize() const;
  static FileResult deserialize(llvm::StringRef Bytes);
};

} // namespace cudatidy::driver

#endif
