// The analysis of host code, path by path.

#ifndef CUDA_TIDY_FLOW_ANALYSIS_H
#define CUDA_TIDY_FLOW_ANALYSIS_H

#include "facts/Statistics.h"
#include "facts/Unit.h"
#include "flow/checkers/base/Finding.h"
#include "flow/effects/Options.h"
#include "kernel/Launch.h"
#include "kernel/Summary.h"
#include "memo/Memory.h"

namespace cudatidy::flow {

struct Result {
  /// In source order, one for each site.
  std::vector<Finding> Findings;
  /// Each launch, once for every distinct way in which it is reached. Where the
  /// unit calls the launching function, only with the callers' values.
  std::vector<kernel::Launch> Launches;
};

Result analyze(const facts::Unit &Unit, kernel::Summaries &Kernels,
               const Options &Chosen, facts::Statistics &Statistics,
               memo::Memory &Earlier);

} // namespace cudatidy::flow

#endif
