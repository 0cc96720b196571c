// How far the analysis of one translation unit got.

#ifndef CUDA_TIDY_FACTS_STATISTICS_H
#define CUDA_TIDY_FACTS_STATISTICS_H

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
  double FlowSeconds = 0;
  double KernelSeconds = 0;
};

} // namespace cudatidy::facts

#endif
