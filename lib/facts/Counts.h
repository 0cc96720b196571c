// Which variables and macros count elements rather than bytes.

#ifndef CUDA_TIDY_FACTS_COUNTS_H
#define CUDA_TIDY_FACTS_COUNTS_H

#include "facts/Unit.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::facts {

/// A name counts elements if, anywhere in the unit, it is multiplied by the
/// size of a type wider than a byte, gives the length of an array of such a
/// type, bounds an index into one, or is passed for a parameter that does.
class Counts {
public:
  explicit Counts(const Unit &Code);

  /// For a variable, a member, or a literal that a macro expands to.
  bool countsElements(const clang::Expr &E) const {
    return Known.contains(keyOf(E));
  }

private:
  const void *keyOf(const clang::Expr &E) const;
  void addFactors(const clang::Expr *E);
  void addLengths(const clang::Decl &D);
  bool isWide(clang::QualType T) const;
  void scan(const clang::FunctionDecl &F);

  const clang::ASTContext &Context;
  llvm::DenseSet<const void *> Known;
  std::vector<std::pair<const clang::Decl *, const clang::Expr *>> Arguments;
};

} // namespace cudatidy::facts

#endif
