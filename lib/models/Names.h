// What can be told from the name of a function alone.

#ifndef CUDA_TIDY_MODELS_NAMES_H
#define CUDA_TIDY_MODELS_NAMES_H

#include "models/Function.h"
#include <optional>

namespace cudatidy::models {

/// The part of CUDA whose prefix the name has. A project may use it too.
std::optional<Library> libraryByPrefix(llvm::StringRef Name);

/// Whether a word of the name, such as "free" or "push", says that the function
/// keeps or releases what it is given.
bool nameSuggestsOwnership(llvm::StringRef Name);

/// The same for the words that say that it releases them.
bool nameSuggestsRelease(llvm::StringRef Name);

bool nameSuggestsAllocation(llvm::StringRef Name);

} // namespace cudatidy::models

#endif
