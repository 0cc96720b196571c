// The structs that describe a texture or a 3D copy, where a function fills them
// in against CUDA's rules.

#ifndef CUDA_TIDY_FACTS_DESCRIPTORS_H
#define CUDA_TIDY_FACTS_DESCRIPTORS_H

#include "facts/Unit.h"

namespace cudatidy::facts {

struct BadDescriptor {
  enum class Kind : uint8_t { NotCleared, ViewOfNoArray, MipmapNotNormalized };
  Kind Is;
  /// The argument, and the declaration or assignment that makes it wrong.
  clang::SourceLocation At, CauseAt;
  llvm::StringRef Name;
  /// For one that is not cleared: a member that nothing sets.
  llvm::StringRef Unset;
};

std::vector<BadDescriptor> findBadDescriptors(const Unit &Code);

} // namespace cudatidy::facts

#endif
