// Maxima that start from the smallest positive number, not the lowest one.

#ifndef CUDA_TIDY_FACTS_REDUCTIONSEEDS_H
#define CUDA_TIDY_FACTS_REDUCTIONSEEDS_H

#include "facts/Unit.h"

namespace cudatidy::facts {

struct PositiveSeed {
  /// The number, and where the maximum is taken.
  clang::SourceLocation At, ReducedAt;
};

/// In device code, and in calls of Thrust's and CUB's kind.
std::vector<PositiveSeed> findPositiveSeeds(const Unit &Code);

} // namespace cudatidy::facts

#endif
