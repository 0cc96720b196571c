// Pointers that nothing has allocated when they are used.

#ifndef CUDA_TIDY_FLOW_CHECKERS_UNSETPOINTERS_H
#define CUDA_TIDY_FLOW_CHECKERS_UNSETPOINTERS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct UnsetPointer {
  enum class State : uint8_t { Null, Uninitialised, SkippedOnThisPath };
  std::string User;
  State Is;
  /// An allocation that went into a copy of the caller's pointer, or else the
  /// pointer's declaration; with the name of that variable.
  clang::SourceLocation AstrayAt, DeclaredAt;
  std::string Variable;
};

struct AllocatesThroughValue {
  std::string Allocator;
};

struct UnsetMember {
  /// One constructor leaves it unset; otherwise, nothing ever allocates it.
  bool IsLeftByConstructor;
  std::string User;
  /// The destructor's release, or else the member's declaration.
  clang::SourceLocation OtherAt;
};

class UnsetPointers : public Checker {
public:
  explicit UnsetPointers(Machine &M);

private:
  void onAccess(const Access &What);
  void onStrayResult(const StrayResult &Stray);
  bool skippedAllocation(const Argument &Pointer) const;
  Finding *reportUnset(const Access &What);

  /// For each use of a pointer: the finding if it was unset on every path so
  /// far, and null once it was not.
  std::map<std::tuple<const void *, const void *, unsigned>, Finding *> Uses;
};

void findUnsetMembers(const CudaProgram &Whole, Findings &Into);

} // namespace cudatidy::flow

#endif
