// Macros by which a build turns a file's CUDA code on, such as `USE_CUDA`.

#ifndef CUDA_TIDY_FRONTEND_BUILDSWITCHES_H
#define CUDA_TIDY_FRONTEND_BUILDSWITCHES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy::frontend {

/// The macros without which none of Text's kernels and launches is compiled. If
/// it has none, the same for its uses of CUDA's API. Text ends in a null byte.
std::vector<std::string> switchesAroundCuda(llvm::StringRef Text);

/// Whether a macro is named like `USE_CUDA`, the switch of a whole project.
bool turnsCudaOn(llvm::StringRef Name);

} // namespace cudatidy::frontend

#endif
