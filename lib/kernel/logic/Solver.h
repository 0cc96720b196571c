// Finds values that make a condition true.

#ifndef CUDA_TIDY_KERNEL_LOGIC_SOLVER_H
#define CUDA_TIDY_KERNEL_LOGIC_SOLVER_H

#include "facts/Statistics.h"
#include "kernel/logic/Program.h"
#include "kernel/logic/Z3.h"
#include <optional>

namespace cudatidy::kernel {

/// Narrows intervals and tries their ends, and asks Z3 only what that leaves
/// open. Every limit counts work, not time, so answers repeat.
class Solver {
public:
  explicit Solver(facts::Statistics &Statistics) : Statistics(Statistics) {}

  /// Nothing if there are no such values, or if none were found. Values close
  /// to the hints are tried first, and otherwise low ones.
  std::optional<Model> solve(Formula Condition, const Model &Hints = Model());

  /// Whether it was shown that there are none.
  bool isImpossible(Formula Condition);

private:
  facts::Statistics &Statistics;
  std::optional<Z3> Fallback;
  /// A query that Z3 cannot decide is the dearest, and counts several times.
  int QueriesLeft = 12;
};

} // namespace cudatidy::kernel

#endif
