// The classes and functions whose behaviour is code, which models/native.yaml
// names, and the constants of CUDA that the analysis must know.

#ifndef CUDA_TIDY_MODELS_STANDARD_H
#define CUDA_TIDY_MODELS_STANDARD_H

#include "models/Function.h"
#include "clang/AST/Decl.h"
#include <optional>

namespace cudatidy::models {

enum class Class : uint8_t {
  None,
  Vector,       ///< Elements in pageable memory.
  CustomVector, ///< Elements wherever its allocator puts them.

  Array,
  SmartPointer,
  Iterator,

  Dim3,
  Thread,
};

enum class Operation : uint8_t {
  None,
  // Of containers and pointer-like classes.
  Data,
  End,
  Size,
  Empty,
  Element,
  First,
  Last,
  Append,
  Resize,
  Reserve,
  Clear,
  Reset,
  Release,
  IsSet,
  Characters, ///< Of a string.
  // Free functions.
  Forward, ///< Gives its argument back, as std::move does.
  Swap,
  Min,
  Max,
  RoundUp,
  MakeOwner,

  ReadRange,  ///< Reads through its pointer arguments on the host.
  WriteRange, ///< Writes through its first argument.
  CopyRange,  ///< Reads through the first, writes through the last.

  StartThread,
  Scan, ///< Stores what the user typed.
  Print,
};

Class classify(clang::QualType T);
Operation operationOf(const clang::FunctionDecl &F);

/// The first template argument of a container or pointer-like class.
clang::QualType elementTypeOf(clang::QualType T);

/// Whether a smart pointer of this type is the only owner of what it holds.
bool ownsAlone(clang::QualType T);

/// The deleter in a smart pointer's type. Null if it is the one that calls
/// `delete`, or if only a constructor can give one.
clang::QualType deleterOf(clang::QualType T);

bool isStandard(const clang::Decl &D);

/// CUdeviceptr, texture objects, FFT plans and the like.
bool isIntegerHandle(clang::QualType T);

enum class Capability : uint8_t {
  PageableAccess,
  ConcurrentManagedAccess,
  HostPointerForRegistered,
  /// Not asked about but asked for: a pool of memory that the CPU may touch.
  HostPools,
};

/// The capability that a cudaDeviceProp member or an attribute stands for.
std::optional<Capability> capabilityOf(const clang::NamedDecl &Named);

/// Whether it is the status of a call that comes after CUDA has shut down.
bool meansShutdown(const clang::NamedDecl &Status);

bool asksWherePointerLives(const Function &Known);

/// Whether it tells what memory a texture or surface object was made of.
bool givesResourceDescriptor(const Function &Known);

/// Whether stream 0 means the calling thread's own stream.
bool usesPerThreadStreams(clang::ASTContext &Context);

/// Values from driver_types.h, which the driver API shares.
namespace flags {
constexpr int64_t StreamLegacy = 1, StreamPerThread = 2;
constexpr int64_t StreamNonBlocking = 1;
constexpr int64_t HostMapped = 2, HostWriteCombined = 4;
constexpr int64_t AttachGlobal = 1, AttachHost = 2, AttachSingle = 4;
constexpr int64_t CaptureRelaxed = 2, CaptureActive = 1;
// From cuda.h.
constexpr int64_t MemoryTypeHost = 1, MemoryTypeDevice = 2, MemoryTypeArray = 3;
} // namespace flags

/// Where a cudaMemcpyKind puts the source or the destination, if it says.
std::optional<bool> isOnDevice(std::optional<int64_t> CopyKind, bool IsSource);

/// The name of the cudaMemcpyKind for a direction.
llvm::StringRef copyKindName(bool FromDevice, bool ToDevice);

} // namespace cudatidy::models

#endif
