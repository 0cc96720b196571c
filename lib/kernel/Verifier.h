// The way into the checks of kernels and of their launches.

#ifndef CUDA_TIDY_KERNEL_VERIFIER_H
#define CUDA_TIDY_KERNEL_VERIFIER_H

#include "facts/Statistics.h"
#include "facts/Unit.h"
#include "kernel/Findings.h"
#include "kernel/Launch.h"
#include "kernel/Subject.h"
#include "kernel/ThreadFindings.h"
#include <vector>

namespace cudatidy::kernel {

std::vector<DivergentBarrier> findDivergentBarriers(const Subject &Code);
std::vector<Race> findSharedRaces(const Subject &Code);
std::vector<Race> findGlobalRaces(const Subject &Code);
std::vector<WarpFault> findWarpFaults(const Subject &Code);
std::vector<UnwrittenRead> findUnwrittenLocals(const Subject &Code);
std::vector<UnwrittenRead> findUnwrittenShared(const Subject &Code);
/// The read that is a launch's first access through one of its arguments.
std::optional<UnwrittenRead> findFirstRead(const Subject &Code,
                                           const clang::Expr &LaunchSite,
                                           unsigned Position);
std::vector<MisalignedAccess> findMisalignedAccesses(const Subject &Code);
std::vector<OutOfBounds> findOutOfBounds(const Subject &Code);
std::vector<BadLaunch> findBadLaunches(const Subject &Code);

} // namespace cudatidy::kernel

#endif
