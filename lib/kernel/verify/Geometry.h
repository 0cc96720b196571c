// Whether the grid and the block of a launch can be right.

#ifndef CUDA_TIDY_KERNEL_VERIFY_GEOMETRY_H
#define CUDA_TIDY_KERNEL_VERIFY_GEOMETRY_H

#include "kernel/Findings.h"
#include "kernel/Launch.h"
#include <optional>

namespace cudatidy::kernel {

/// Leaves the place and the kernel's name to the caller.
std::optional<BadLaunch> geometryFault(const Launch &Each);

} // namespace cudatidy::kernel

#endif
