// Finds the project's header that a file opens with. Files tend to reach the
// same one, each through a header of its own.

#ifndef CUDA_TIDY_FRONTEND_COMMONHEADER_H
#define CUDA_TIDY_FRONTEND_COMMONHEADER_H

#include "frontend/HeaderGraph.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy::frontend {

/// Sets HeaderGraph::Common, if that header means the same when it is read
/// first, and does nothing when it is read again.
std::unique_ptr<clang::PPCallbacks>
watchForCommonHeader(clang::Preprocessor &PP, llvm::StringRef MainFile,
                     HeaderGraph &Graph);

} // namespace cudatidy::frontend

#endif
