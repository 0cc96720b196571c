// The rows of the API table, and the vocabulary that they are written in.

#ifndef CUDA_TIDY_API_TABLE_H
#define CUDA_TIDY_API_TABLE_H

#include "api/Function.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy::api {

struct ResourceType {
  Resource Kind;
  llvm::StringRef Noun;
  /// Separated by spaces, the usual one first.
  llvm::StringRef ReleasedBy;
};

/// Makes a function the allocator of a resource.
void setAllocated(Function &Allocator, const ResourceType &Type);

class Table {
public:
  using Operands = llvm::ArrayRef<Operand>;

  static const Table &get();

  /// Takes a normalised name.
  const Function *find(llvm::StringRef Name, unsigned ArgumentCount) const;

  /// By name. The key "name/4" is the row for calls with four arguments.
  const llvm::StringMap<Function> &rows() const { return Rows; }

  Function &add(llvm::StringRef Key, Action Does, Operands Roles = {});
  Function &queued(llvm::StringRef Key, Action Does, Operands Roles);
  Function &blocking(llvm::StringRef Key, Action Does, Operands Roles);
  Function &allocator(llvm::StringRef Key, const ResourceType &Type,
                      Operands Roles);
  /// A function that releases its first argument.
  Function &release(llvm::StringRef Key, Resource Kind);
  /// Rows for functions, separated by spaces, that create a handle through
  /// their first argument, and for those that release it.
  void handle(llvm::StringRef Noun, llvm::StringRef CreatedBy,
              llvm::StringRef ReleasedBy, Resource Kind = Resource::Handle);

private:
  Table();

  llvm::StringMap<Function> Rows;
};

void addMemoryRows(Table &T);
void addTransferRows(Table &T);
void addExecutionRows(Table &T);
void addLibraryRows(Table &T);
void addHostRows(Table &T);

namespace rows {

using enum Action;
using enum Side;

constexpr ResourceType DeviceMemory = {
    Resource::DeviceMemory, "device memory",
    "cudaFree cudaFreeAsync cuMemFree cuMemFreeAsync"};
constexpr ResourceType PinnedMemory = {Resource::PinnedMemory, "pinned memory",
                                       "cudaFreeHost cuMemFreeHost"};
constexpr ResourceType ManagedMemory = {Resource::ManagedMemory,
                                        "managed memory", "cudaFree cuMemFree"};

constexpr Operand allocates(Position At, Size Extent = {}) {
  return {Role::Allocates, At, Either, Extent};
}
constexpr Operand reads(Position At, Side Where, Size Extent = {}) {
  return {Role::Reads, At, Where, Extent};
}
constexpr Operand writes(Position At, Side Where, Size Extent = {}) {
  return {Role::Writes, At, Where, Extent};
}
constexpr Operand uses(Position At, Side Where = Either, Size Extent = {}) {
  return {Role::Uses, At, Where, Extent};
}
constexpr Operand releases(Position At) { return {Role::Releases, At}; }
constexpr Operand stream(Position At) { return {Role::Stream, At}; }
constexpr Operand event(Position At) { return {Role::Event, At}; }
constexpr Operand library(Position At) { return {Role::LibraryHandle, At}; }
constexpr Operand kind(Position At) { return {Role::CopyKind, At}; }
constexpr Operand flagsIn(Position At) { return {Role::Flags, At}; }
constexpr Operand offset(Position At) { return {Role::Offset, At}; }
constexpr Operand output(Position At) { return {Role::Output, At}; }
constexpr Operand kernel(Position At) { return {Role::Kernel, At}; }
constexpr Operand grid(Position At) { return {Role::Grid, At}; }
constexpr Operand block(Position At) { return {Role::Block, At}; }
constexpr Operand shared(Position At) { return {Role::SharedBytes, At}; }
constexpr Operand arguments(Position At) { return {Role::KernelArguments, At}; }
constexpr Operand config(Position At) { return {Role::LaunchConfig, At}; }

} // namespace rows
} // namespace cudatidy::api

#endif
