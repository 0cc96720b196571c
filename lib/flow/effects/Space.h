// Where the memory behind a pointer lives.

#ifndef CUDA_TIDY_FLOW_EFFECTS_SPACE_H
#define CUDA_TIDY_FLOW_EFFECTS_SPACE_H

#include "flow/engine/Machine.h"

namespace cudatidy::flow {

enum class Space : uint8_t {
  Unknown,
  Pageable,
  Pinned,
  Registered,
  Mapped, ///< Pinned or registered, by its device address.
  Managed,
  Device,
  DeviceVariable, ///< The host's stand-in for a __device__ variable.
};

Space spaceOf(const Machine &M, const Symbol *Root);

} // namespace cudatidy::flow

#endif
