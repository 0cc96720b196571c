// The sizes that a function refuses unless they are round. An option loop that
// makes such a test leaves no trace of it on a path.

#ifndef CUDA_TIDY_FACTS_MULTIPLES_H
#define CUDA_TIDY_FACTS_MULTIPLES_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::facts {

class Multiples {
public:
  /// The number of which a local variable must be a multiple, or zero.
  int64_t demandedOf(const clang::VarDecl &Variable);

private:
  llvm::DenseSet<const clang::FunctionDecl *> Scanned;
  llvm::DenseMap<const clang::ValueDecl *, int64_t> Demanded;
};

} // namespace cudatidy::facts

#endif
