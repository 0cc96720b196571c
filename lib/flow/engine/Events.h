// The events that the engine raises. Each comes before the state shows it.

#ifndef CUDA_TIDY_FLOW_ENGINE_EVENTS_H
#define CUDA_TIDY_FLOW_ENGINE_EVENTS_H

#include "flow/engine/Invocation.h"
#include "flow/engine/State.h"

namespace cudatidy::flow {

/// Nothing refers any more to a resource that this code had to release.
struct Loss {
  const Resource &Lost;
  clang::SourceLocation At;
  /// Tells the end of a scope from an assignment.
  bool IsEndOfScope;
  /// The allocations that something still refers to.
  const llvm::DenseSet<const Symbol *> &Reachable;
};

/// A variable or a temporary ends.
struct ObjectEnd {
  const Symbol &Object;
};

/// A full expression is about to be evaluated on one path.
struct ExpressionStart {
  clang::SourceLocation At;
};

/// A number of bytes has been worked out from one that may not have fitted its
/// type.
struct ByteCount {
  Value Is;
};

/// The path forks on a number.
struct Fork {
  const Polynomial *Test;
};

/// Code that we cannot see is given a value, and the next fork may be on what
/// it made of it.
struct UnseenTest {
  Value Given;
};

struct ConstructorEnd {
  const Place *Object;
};

struct ProcessEnd {
  clang::SourceLocation At;
  Value Code;
};

/// Every path of the outermost function has been followed.
struct RunEnd {};

} // namespace cudatidy::flow

#endif
