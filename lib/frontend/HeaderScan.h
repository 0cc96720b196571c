// Preprocesses a file to learn its system headers, of which it reads only the
// directives.

#ifndef CUDA_TIDY_FRONTEND_HEADERSCAN_H
#define CUDA_TIDY_FRONTEND_HEADERSCAN_H

#include "frontend/Command.h"
#include "frontend/Compilation.h"
#include "frontend/HeaderGraph.h"

namespace cudatidy::frontend {

HeaderGraph scanHeaders(Compilation &Unit, const Command &What);

} // namespace cudatidy::frontend

#endif
