// What CUDA still has to do, or remembers, at one point of one path.

#ifndef CUDA_TIDY_FLOW_EFFECTS_BACKLOG_H
#define CUDA_TIDY_FLOW_EFFECTS_BACKLOG_H

#include "flow/effects/SharedList.h"
#include "flow/engine/State.h"

namespace cudatidy::flow {

/// Memory that queued work reads or writes.
struct Touch {
  const Place *At = nullptr;
  /// Null when only the start is known.
  const Polynomial *Bytes = nullptr;
  /// Whether Bytes is only what a kernel's arguments suggest.
  bool IsGuess = false;
  bool Writes = false;
  /// Whether it may begin anywhere after At.
  bool IsShifted = false;
  bool IsAtomic = false;
  const clang::Expr *Source = nullptr;

  bool operator==(const Touch &) const = default;
};

/// Work that the host has queued and not waited for.
struct Work {
  const clang::Expr *Site = nullptr;
  const Symbol *Stream = nullptr;
  /// The streams and events that finish only after it.
  llvm::SmallVector<const Symbol *, 2> LaterStreams, LaterEvents;
  llvm::SmallVector<Touch, 2> Touches;
  bool IsKernel = false;
  const Symbol *RecordsEvent = nullptr;
  /// For a function of the host: the object that it is given.
  const Symbol *CallsBackWith = nullptr;

  bool operator==(const Work &) const = default;
};

/// Work that goes into a graph instead of running.
struct Capture {
  const clang::Expr *Site = nullptr;
  /// The stream that it began on, then those that an event has drawn in.
  llvm::SmallVector<const Symbol *, 2> Streams;
  bool MayBeRelaxed = false;
  llvm::SmallVector<const Symbol *, 2> Events;
  std::vector<Work> Nodes;
  /// The graph, and the executable graphs that are made of it.
  llvm::SmallVector<const Symbol *, 2> Graphs;
  bool IsOpen = true, IsOnEveryPath = true;
  /// Whether Nodes and their order are all that there is.
  bool IsWhollySeen = true;

  bool operator==(const Capture &) const = default;
};

struct Backlog {
  SharedList<Work> Queue;
  SharedList<Capture> Captures;
  /// The status of the latest CUDA call, if that was an allocation.
  const Symbol *LastAllocation = nullptr;
};

inline const Backlog &backlogOf(const State &In) {
  static const Backlog Empty;
  return In.Pending ? *In.Pending : Empty;
}
inline const SharedList<Work> &queueOf(const State &In) {
  return backlogOf(In).Queue;
}
inline const SharedList<Capture> &capturesOf(const State &In) {
  return backlogOf(In).Captures;
}

/// States share a backlog until one of them changes it.
Backlog &editBacklog(State &In);
/// Keeps the work that is queued on both ways.
void joinBacklogs(State &Into, const State &Other);

} // namespace cudatidy::flow

#endif
