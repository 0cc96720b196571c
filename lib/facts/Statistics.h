// How far the analysis of one translation unit got.

#ifndef CUDA_TIDY_FACTS_STATISTICS_H
#define CUDA_TIDY_FACTS_STATISTICS_H

#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cudatidy::facts {

struct Statistics {
  unsigned Functions = 0;
  unsigned Launches = 0;
  unsigned LaunchesReached = 0;
  /// The names of the functions in which a budget ran out.
  std::vector<std::string> CutShort;
  unsigned SolverQueries = 0;
  unsigned SolverUnknown = 0;
  /// The runs of host functions and the searches of kernels; and how many of
  /// them an earlier analysis had made already.
  unsigned Tasks = 0, TasksRecalled = 0;
  double FlowSeconds = 0;
  double KernelSeconds = 0;
  /// The caps that bit and may have cost a finding, each with where it did.
  std::map<std::string, std::set<std::string>> Limits;

  /// Limit is a plural phrase, as the manual has it: "launches of one kernel".
  /// Where names the function or kernel.
  void noteLimit(const std::string &Limit, std::string Where) {
    Limits[Limit].insert(std::move(Where));
  }

  /// Adds the effort of further work on the same functions and launches.
  void add(const Statistics &More) {
    for (const std::string &Name : More.CutShort)
      if (!llvm::is_contained(CutShort, Name))
        CutShort.push_back(Name);
    for (const auto &[Limit, Places] : More.Limits)
      Limits[Limit].insert(Places.begin(), Places.end());
    SolverQueries += More.SolverQueries;
    SolverUnknown += More.SolverUnknown;
    Tasks += More.Tasks;
    TasksRecalled += More.TasksRecalled;
    FlowSeconds += More.FlowSeconds;
    KernelSeconds += More.KernelSeconds;
  }
};

} // namespace cudatidy::facts

#endif
