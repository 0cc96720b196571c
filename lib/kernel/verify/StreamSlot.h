// Finds streams in the place of a launch's size of shared memory.

#ifndef CUDA_TIDY_KERNEL_VERIFY_STREAMSLOT_H
#define CUDA_TIDY_KERNEL_VERIFY_STREAMSLOT_H

#include "facts/Unit.h"
#include "kernel/Findings.h"
#include <vector>

namespace cudatidy::kernel {

bool castsStreamToSize(const clang::Expr &Launch);

/// Without a cast such a launch is an error, of which Clang keeps nothing. So
/// this reads the text of the functions.
std::vector<BadLaunch> findDroppedStreamLaunches(const facts::Unit &Unit);

} // namespace cudatidy::kernel

#endif
