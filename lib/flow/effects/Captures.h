// Stream capture: work goes into a graph, and a launch of that replays it.

#ifndef CUDA_TIDY_FLOW_EFFECTS_CAPTURES_H
#define CUDA_TIDY_FLOW_EFFECTS_CAPTURES_H

#include "flow/effects/Runtime.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// The open capture that a stream may belong to.
const Capture *captureOf(const Machine &M, const Symbol *Stream);
/// The same, but only if the path shows that it does.
const Capture *sureCaptureOf(const Machine &M, const Symbol *Stream);
/// The ended capture that a graph or an executable graph holds.
const Capture *captureIn(const Machine &M, const Symbol *Graph);

/// Whether the thread may allocate, release and wait during \p Open.
bool isRelaxed(const Machine &M, const Capture &Open);

// Each is false if no capture takes the call, which then has its usual effect.
bool captureWork(Machine &M, const Work &Queued);
bool captureRecord(Machine &M, const Symbol *Event, const Symbol *Stream);
bool captureWait(Machine &M, const Symbol *Stream, const Symbol *Event);

/// Code that we cannot see may have added to the open captures.
void blurCaptures(Machine &M);

/// The calls that begin, ask about or replay a capture.
void actOnCapture(Machine &M, const models::Function &Known,
                  const Invocation &Call);

/// Hands out the graph.
void endCapture(Machine &M, const models::Function &Known,
                const Invocation &Call, Value Status);

/// An executable graph is made of a graph.
void instantiate(Machine &M, const Symbol *Graph, const Symbol *Executable);

} // namespace cudatidy::flow

#endif
