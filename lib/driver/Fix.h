// Applies the fixes that findings offer.

#ifndef CUDA_TIDY_DRIVER_FIX_H
#define CUDA_TIDY_DRIVER_FIX_H

#include "report/Finding.h"
#include "report/Run.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace cudatidy::driver {

struct FixOutcome {
  unsigned Applied = 0;
  /// Files that were left as they were, and why.
  std::vector<report::FileProblem> Failed;
};

/// Each file keeps its encoding and line ends, and is replaced in one step. A
/// fix that overlaps an earlier one is left for the next run.
FixOutcome applyFixes(llvm::ArrayRef<report::Finding> Findings);

} // namespace cudatidy::driver

#endif
