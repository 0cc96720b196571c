// What the enabled checks ask of the flow analysis.

#ifndef CUDA_TIDY_FLOW_EFFECTS_OPTIONS_H
#define CUDA_TIDY_FLOW_EFFECTS_OPTIONS_H

#include "flow/engine/Machine.h"
#include <memory>
#include <vector>

namespace cudatidy::flow {

class Checker;

struct Findings;
struct CudaProgram;

struct Options {
  using CheckerFactory = std::unique_ptr<Checker> (*)(Machine &);
  std::vector<CheckerFactory> Checkers;
  /// Each looks once at what all functions together have shown.
  using UnitSearch = void (*)(const CudaProgram &, Findings &);
  std::vector<UnitSearch> Searches;

  /// The host may touch no managed memory while any kernel runs.
  bool ForbidsConcurrentAccess = false;

  /// A line of the main file, or 0.
  unsigned DumpsAtLine = 0;
  Policy Paths;
  /// The file was analysed for the host, and now only its kernels may differ.
  bool RepeatsHostSide = false;
};

} // namespace cudatidy::flow

#endif
