// What kind of thing a resource is, as the model of its allocator has it.

#ifndef CUDA_TIDY_MODELS_PROVENANCE_H
#define CUDA_TIDY_MODELS_PROVENANCE_H

#include "models/Function.h"

namespace cudatidy::models {

struct Provenance {
  Resource Kind = Resource::HostMemory;
  const Function *Allocator = nullptr;
  std::optional<int64_t> Flags;
  /// A library's object holds it, and nothing shows on which side.
  bool IsSideUnknown = false;
  /// A model says where it lives, and may say otherwise when more is known.
  bool IsLocated = false;
  /// It is from a framework's own pool, as a tensor's memory is.
  bool IsOfFramework = false;
  /// Each launch of a graph allocates it again.
  bool IsOfGraph = false;

  bool isCuda() const { return Kind != Resource::HostMemory; }
  bool isMemory() const { return Kind <= Resource::ManagedMemory; }
};

} // namespace cudatidy::models

#endif
