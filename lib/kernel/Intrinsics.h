// What the device-side functions of CUDA and its libraries do, by name.

#ifndef CUDA_TIDY_KERNEL_INTRINSICS_H
#define CUDA_TIDY_KERNEL_INTRINSICS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace cudatidy::kernel {

struct Intrinsic {
  enum class Kind : uint8_t {
    Unknown,
    /// Touches only what Reads and Writes say, and waits for nobody.
    Plain,
    /// Reads and writes one element, indivisibly.
    Atomic,
    /// Reads or writes exactly one element.
    Element,
    /// Gives back its first argument.
    Identity,
    Swap,
    Minimum,
    Maximum,
    Product,
    BlockBarrier,
    /// Orders memory among the threads of a warp.
    WarpBarrier,
    /// Exchanges values within a warp.
    WarpExchange,
    /// Waits for a cooperative group, whose type says how many threads it has.
    GroupBarrier,
    /// Some other way of waiting for threads.
    Wait,
    /// Makes a vector of its arguments.
    Vector,
    /// Ends the thread or the whole kernel.
    Stop,
    ThisBlock,
    ThisGrid,
    Partition,
    GroupRank,
    GroupSize,
    GroupThreadIndex,
    GroupBlockIndex,
    GroupBlockShape,
    TileRank,
    TileCount,
  };
  Kind Is = Kind::Unknown;
  /// Bit N stands for the memory behind argument N.
  uint8_t Reads = 0, Writes = 0;

  bool reads(unsigned Position) const {
    return Position < 8 && (Reads >> Position & 1) != 0;
  }
  bool writes(unsigned Position) const {
    return Position < 8 && (Writes >> Position & 1) != 0;
  }
};

/// Looks up a function or method for which the project has no body.
Intrinsic intrinsicNamed(llvm::StringRef Name);

enum class BuiltinVariable : uint8_t {
  ThreadIndex,
  BlockIndex,
  BlockShape,
  GridShape,
  WarpSize
};
std::optional<BuiltinVariable> builtinVariableNamed(llvm::StringRef Name);

enum class GroupKind : uint8_t { Block, Grid, Tile, Other };
/// Looks up a class of cooperative groups.
std::optional<GroupKind> groupNamed(llvm::StringRef Name);

/// Whether this is the struct that a stream handle points to.
bool isStreamRecordName(llvm::StringRef Name);

/// Whether a piece of inline assembly waits, stops or does neither.
Intrinsic::Kind assemblyKind(llvm::StringRef Text);

} // namespace cudatidy::kernel

#endif
