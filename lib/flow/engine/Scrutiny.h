// Records which statuses and new pointers the program looks at.
//
// This holds for all paths together: a test that only some paths make, as in
// `if (first || second)`, shows that the author thought of failure.

#ifndef CUDA_TIDY_FLOW_ENGINE_SCRUTINY_H
#define CUDA_TIDY_FLOW_ENGINE_SCRUTINY_H

#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// The program looks at a value, which may be a status.
void examine(Value V);

/// The number that is zero when \p V is null or false.
const Polynomial *testOf(Machine &M, Value V);

} // namespace cudatidy::flow

#endif
