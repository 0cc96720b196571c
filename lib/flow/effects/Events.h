// The events that the effects raise. Each comes before the state shows it,
// unless it says otherwise.

#ifndef CUDA_TIDY_FLOW_EFFECTS_EVENTS_H
#define CUDA_TIDY_FLOW_EFFECTS_EVENTS_H

#include "flow/effects/Backlog.h"
#include "flow/engine/Events.h"
#include <array>

namespace cudatidy::models {
enum class Fact : uint8_t;
} // namespace cudatidy::models

namespace cudatidy::flow {

enum class Actor : uint8_t {
  Host,
  Kernel,
  Device,   ///< A library's routine, or the device's end of a copy.
  Transfer, ///< The host's end of a copy, or an end whose side is unknown.
  Handle,   ///< Nobody touches the contents, but the resource must be alive.
};

/// How a kernel comes from its argument to the pointer that it uses.
struct KernelRoute {
  clang::SourceLocation UsedAt;
  const clang::FieldDecl *Member = nullptr;
  bool IsArrow = false;
  /// The captured or global variable, where no argument names the pointer.
  llvm::StringRef Variable;
};

/// One use of the memory behind a pointer, or of a handle.
struct Access {
  const clang::Expr *At = nullptr;
  /// Its Source is the pointer's own expression, without offsets.
  Argument Pointer;
  /// Null if unknown.
  const Polynomial *Bytes = nullptr;
  bool Writes = false;
  bool IsVolatile = false;
  Actor By = Actor::Host;
  /// For a pointer that may not be null: tells it from the others of its call.
  std::optional<unsigned> RequiredAs;
  KernelRoute Route;
};

/// Any call of a function that has a model, before its other events.
struct ApiCall {
  const models::Function &Known;
  const Invocation &Call;
  /// Its status, or whatever else it returns.
  Value Result;
};

/// An allocator has made a resource, and is about to hand it over.
struct Allocation {
  const clang::Expr &Site;
  const Symbol &Made;
  /// Either may be null.
  const Argument *Receiver, *Size;
};

/// An allocator is given a pointer where its address is due.
struct StrayResult {
  const clang::Expr &Site;
  const Argument &Receiver;
};

/// How a release suits what it is given.
enum class Fit : uint8_t {
  Right,
  Nothing, ///< It is given null, or an expression that did not parse.
  AlreadyGone,
  Shifted, ///< The pointer has an offset, which may still be zero.
  OtherAllocator,
  OtherSide,
  Variable,
  DeviceVariable,
  Container,
  New,
};

struct Release {
  /// Null where a smart pointer ends.
  const clang::Expr *Site = nullptr;
  clang::SourceLocation At;
  Argument Pointer;
  llvm::StringRef Releaser;
  bool IsCuda = false;
  const Symbol *Status = nullptr;
  Fit Fits = Fit::Right;
  bool IsBySmartPointer = false;
};

/// A copy says on which side each of its pointers is.
struct Direction {
  struct End {
    Argument Pointer;
    bool TakenAsDevice = false;
    /// Where the pointer is, if only one answer fits a copy.
    std::optional<bool> IsOnDevice;

    bool isWrong() const { return IsOnDevice == !TakenAsDevice; }
  };
  const clang::Expr &Site;
  End From, To;
  /// Null if the function's name gives the direction.
  const Argument *Kind = nullptr;

  bool isOntoItself() const {
    return From.Pointer.Is.root() && From.Pointer.Is == To.Pointer.Is;
  }
};

struct Buffer {
  /// As written, and with the pointer's own expression as its source.
  Argument Given, Named;
  models::Side Where;
  bool Writes;
  std::optional<Argument> Size;
  /// The bytes from the first that is touched to the last.
  const Polynomial *Extent = nullptr;
  bool Overruns = false;
  /// Set if its rows have no padding, but it is given an allocator's pitch.
  const Argument *ForeignPitch = nullptr;
};

/// A copy, a fill or a library's routine, after the accesses to its buffers.
struct Transfer {
  const models::Function &Known;
  const Invocation &Call;
  llvm::ArrayRef<Buffer> Buffers;
};

/// Null where unknown.
using Dimensions = std::array<const Polynomial *, 3>;

struct LaunchShape {
  Dimensions Grid{}, Block{};
  const Polynomial *SharedBytes = nullptr;
  const Symbol *Stream = nullptr;
};

struct KernelLaunch {
  const Invocation &Call;
  const LaunchShape &Shape;
};

struct Enqueue {
  const Work &Queued;
};

/// A model asks for the stream that a framework calls current.
struct FrameworkStream {
  const clang::Expr &Site;
  const Symbol *Stream;
};

/// A model tells what a call means for a strided array. See models::Fact.
struct ArrayFact {
  const clang::Expr &Site;
  models::Fact Says;
  llvm::ArrayRef<Argument> About;
};

/// Two ranges that a library needs apart overlap.
struct Overlap {
  const clang::Expr &Site;
  Argument Input, Output;
};

/// Work goes into a graph instead.
struct CapturedWork {
  const Capture &Into;
  const Work &Node;
};

struct DeviceSelection {
  const Polynomial *Device;
};

/// A call that is neither followed nor modelled.
struct UnseenCall {
  const Invocation &Call;
  bool MayReachCuda;
  /// Whether it may write to the device memory that it can find.
  bool MayWriteDevice;
};

/// A call has given a device address for memory that exists already.
struct Loan {
  const models::Function &Known;
  const Invocation &Call;
  Value Address;
};

/// Another thread gets a pointer, or an object that holds pointers.
struct HandOver {
  const clang::Expr &Site;
  Argument Pointer;
};

} // namespace cudatidy::flow

#endif
