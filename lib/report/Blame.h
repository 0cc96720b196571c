// Which findings a change answers for.

#ifndef CUDA_TIDY_REPORT_BLAME_H
#define CUDA_TIDY_REPORT_BLAME_H

#include "report/Diff.h"
#include "report/Finding.h"
#include "report/Outline.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy::report {

/// The findings whose warning or notes stand on a changed line, and those that
/// a removed line would have prevented.
llvm::BitVector blame(llvm::ArrayRef<Finding> Findings, const Diff &Changed,
                      Outlines &Sources);

} // namespace cudatidy::report

#endif
