// What is said on standard error about a run.

#ifndef CUDA_TIDY_DRIVER_SUMMARY_H
#define CUDA_TIDY_DRIVER_SUMMARY_H

#include "driver/Job.h"
#include "driver/Options.h"
#include "report/Run.h"
#include "llvm/Support/raw_ostream.h"
#include <set>
#include <string>
#include <vector>

namespace cudatidy::driver {

/// What a report has no place for, and a merge therefore lacks.
struct RunDetails {
  std::set<std::string> MissingHeaders, StandIns, Warnings;
  /// Each as `file: function`.
  std::vector<std::string> CutShort;
  std::vector<std::string> ParseErrors;
  /// For each file.
  std::vector<double> FlowSeconds, KernelSeconds;
  unsigned FromCache = 0;
  /// As in facts::Statistics, for the other files.
  unsigned Tasks = 0, TasksRecalled = 0;
};

void addResult(const Job &Work, FileResult Result, report::Run &Whole,
               RunDetails &Details);

void printSummary(const report::Run &Shown, const RunDetails &Details,
                  const Options &Wanted, llvm::raw_ostream &Out);

/// Says what the options for fixes that were not given would do.
void printFixCounts(llvm::ArrayRef<report::Finding> Sites,
                    const Options &Wanted, llvm::raw_ostream &Out);

/// Text with the working directory taken off the paths in it, and with nothing
/// that a terminal would act on.
std::string forDisplay(llvm::StringRef Text);

} // namespace cudatidy::driver

#endif
