// What the engine asks about all that is neither C++ nor the program's memory.

#ifndef CUDA_TIDY_FLOW_ENGINE_SURROUNDINGS_H
#define CUDA_TIDY_FLOW_ENGINE_SURROUNDINGS_H

#include "facts/CallGraph.h"
#include "flow/engine/State.h"

namespace cudatidy::flow {

/// It owns the meaning of State::Pending and Resource::Placed.
class Surroundings {
public:
  virtual ~Surroundings() = default;

  // Kinds of memory.

  /// Whether such a resource is worth keeping paths apart for.
  virtual bool isScarce(const Origin &From) const = 0;
  /// Whether a later call has made it another kind than it was allocated as.
  virtual bool isConverted(const Resource &Known) const = 0;
  /// Whether the program cannot itself read what is in an object.
  virtual bool isOutOfReach(const Symbol *Root) const = 0;
  /// Whether only the program's own statements change a global.
  virtual bool isOrdinary(const clang::VarDecl &Global) const = 0;
  /// Equal for objects that live in the same kind of memory.
  virtual int64_t kindOf(const Symbol *Root) const = 0;

  // Which calls to follow.

  /// Whether a checker would care what a helper does with an object.
  virtual bool isWatched(const Symbol *Root) const = 0;
  /// Whether it would care about a function whatever that is given.
  virtual bool matters(const facts::FunctionTraits &Callee) const = 0;

  // Work that has been started and may not have finished.

  virtual bool isBusy(const State &In) const = 0;
  /// Whether some of it touches memory that the program can touch as well.
  virtual bool mayRace(const State &In) const = 0;
  virtual void finishWork(State &In) const = 0;

  // Joins.

  virtual bool haveSameBacklog(const State &A, const State &B) const = 0;
  virtual void joinBacklogs(State &Into, const State &Other) const = 0;
  virtual bool arePlacedAlike(const Resource &A, const Resource &B) const = 0;
  virtual const Placement *joinPlacements(const Resource &A,
                                          const Resource &B) const = 0;

  // What happens in the program's memory.

  /// A place with no binding is read, and Loaded stands for what it holds.
  virtual void onFirstLoad(const Place &From, const Symbol &Loaded) = 0;
  virtual void onStore(const Place &Into, Value New) = 0;
  /// A pointer is copied as part of a block of bytes.
  virtual void onRawCopy(const Symbol &Pointer, const Place &Into) = 0;
  virtual void onEscape(const Symbol &Root) = 0;
  /// Unknown code may have changed a place. True if onFirstLoad can still tell
  /// what it holds.
  virtual bool onClobber(const Place &At) = 0;
  virtual void onEnd(const Symbol &Local) = 0;
};

} // namespace cudatidy::flow

#endif
