// Which queued work is ordered with which, and with the host.
//
// The rules are those of the CUDA Runtime API's "Stream synchronization
// behavior". Where a stream's identity or flags are unknown, order is assumed.

#ifndef CUDA_TIDY_FLOW_EFFECTS_STREAMS_H
#define CUDA_TIDY_FLOW_EFFECTS_STREAMS_H

#include "flow/effects/Runtime.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

namespace part {
/// The settings of a library's handle.
inline constexpr llvm::StringLiteral Stream = "<stream>",
                                     PointerMode = "<pointer mode>";
} // namespace part

const Symbol *streamOf(Machine &M, Value Stream, const clang::Expr &Site);
/// The same for listeners; null where the value has no one name.
const Symbol *streamIn(const Machine &M, Value Stream);

inline bool isDefaultStream(const Symbol *Stream) {
  return Stream->Is == Symbol::Kind::Static;
}
/// The default stream that is ordered with every blocking stream.
const Symbol *legacyStream(const Machine &M);
/// Nothing unless the stream's making is in view.
std::optional<bool> isBlocking(const Machine &M, const Symbol *Stream);

/// For streams and events.
bool mayBeSameHandle(const Machine &M, const Symbol *A, const Symbol *B);

/// Whether the next work on \p Stream starts only after \p Earlier.
bool precedes(const Machine &M, const Work &Earlier, const Symbol *Stream);

void enqueue(Machine &M, Work Queued);
void waitForStream(Machine &M, const Symbol *Stream);
void waitForEvent(Machine &M, const Symbol *Event);
void waitForEverything(Machine &M);
/// Without a stream, the event stands for all work.
void recordEvent(Machine &M, const clang::Expr &Site, const Symbol *Event,
                 const Symbol *Stream);
void makeStreamWait(Machine &M, const Symbol *Stream, const Symbol *Event);

} // namespace cudatidy::flow

#endif
