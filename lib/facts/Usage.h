// How often the program runs a function, as far as its call sites show.

#ifndef CUDA_TIDY_FACTS_USAGE_H
#define CUDA_TIDY_FACTS_USAGE_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy::facts {

class Unit;

class Usage {
public:
  explicit Usage(const Unit &Code);

  /// Whether it is called, but only under `if (false)` or the like.
  bool isSwitchedOff(const clang::FunctionDecl &Function) const;

  /// Whether it is main or a test, or only those call it, and in no loop.
  bool runsOnce(const clang::FunctionDecl &Function, unsigned Depth = 0) const;

private:
  struct Use {
    const clang::FunctionDecl *Caller;
    bool IsInLoop, IsSwitchedOff;
  };

  /// The instances of a template count as one.
  llvm::DenseMap<const clang::FunctionDecl *, llvm::SmallVector<Use, 1>> Uses;
};

} // namespace cudatidy::facts

#endif
