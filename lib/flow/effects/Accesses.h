// Uses of the memory behind a pointer, by the host or by the device.

#ifndef CUDA_TIDY_FLOW_EFFECTS_ACCESSES_H
#define CUDA_TIDY_FLOW_EFFECTS_ACCESSES_H

#include "flow/effects/Events.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// Raises an access, and notes that its allocation has been used.
void access(Machine &M, const Access &What);
/// The allocation that an access is to, if this run made it.
Origin *allocationOf(const Access &What);

} // namespace cudatidy::flow

#endif
