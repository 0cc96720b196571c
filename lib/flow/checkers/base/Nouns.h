// What a message calls a call or a resource.

#ifndef CUDA_TIDY_FLOW_CHECKERS_BASE_NOUNS_H
#define CUDA_TIDY_FLOW_CHECKERS_BASE_NOUNS_H

#include "flow/engine/State.h"

namespace cudatidy::flow {

/// "kernel 'scale'" for a launch, and the function's name for another call.
std::string nameOfCall(const clang::Expr &Call);

/// "device memory", "stream", "cuBLAS handle" and so on.
std::string nounOf(const Origin &From);

} // namespace cudatidy::flow

#endif
