// What the tokens of a file give away, long before it is parsed.

#ifndef CUDA_TIDY_FRONTEND_SOURCESCAN_H
#define CUDA_TIDY_FRONTEND_SOURCESCAN_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy::frontend {

/// Comments and strings do not count; the branches of every `#if` do.
struct CudaTraits {
  /// Names a function, type or header of CUDA or of its libraries.
  bool UsesCuda = false;
  bool UsesRuntimeApi = false;
  bool UsesDriverApi = false;
  /// Has what only a CUDA compiler accepts.
  bool HasDeviceCode = false;
  bool TestsArchitecture = false;
  /// Names a macro that the toolkit defines differently for the device.
  bool AsksToolkitForSide = false;
  bool UsesTextureReferences = false;

  CudaTraits &operator|=(const CudaTraits &Other);
};

struct Inclusion {
  std::string Name;
  bool IsAngled = false;
  /// Stands under an `#if` that is not the include guard.
  bool IsConditional = false;
};

struct SourceScan {
  CudaTraits Traits;
  std::vector<Inclusion> Inclusions;
  /// Some `#include` takes its name from a macro.
  bool HasComputedInclusion = false;
  bool HasMain = false;
  /// The macros that all its CUDA code depends on.
  std::vector<std::string> Switches;
};

/// Whether an identifier looks like one of CUDA's or of its libraries'.
bool isCudaName(llvm::StringRef Name);

SourceScan scanSource(const std::string &Text);

} // namespace cudatidy::frontend

#endif
