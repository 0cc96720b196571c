// The project's functions that a framework calls: operators and plug-ins.

#ifndef CUDA_TIDY_FACTS_ENTRYPOINTS_H
#define CUDA_TIDY_FACTS_ENTRYPOINTS_H

#include "facts/Unit.h"

namespace cudatidy::facts {

class EntryPoints {
public:
  explicit EntryPoints(const Unit &Code) : Code(Code) {}

  /// The model of the call that registers a function, or of the method that it
  /// overrides. Null if no framework is seen to call it.
  const models::Model *of(const clang::FunctionDecl &Function) const;

private:
  void findRegistered(const clang::Stmt *Root) const;

  const Unit &Code;
  mutable bool HasSearched = false;
  mutable llvm::DenseMap<const clang::Decl *, const models::Model *> Registered;
};

/// Records in the tree that another file registers the function.
void markAsOperator(clang::Decl &Function);

} // namespace cudatidy::facts

#endif
