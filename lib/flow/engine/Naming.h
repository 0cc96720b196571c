// Names for expressions, places and sizes, as a message shows them.

#ifndef CUDA_TIDY_FLOW_ENGINE_NAMING_H
#define CUDA_TIDY_FLOW_ENGINE_NAMING_H

#include "flow/engine/State.h"

namespace cudatidy::flow {

/// An expression as its author would say it, without casts.
std::string spell(const clang::Expr *E, const clang::ASTContext &Ast);

std::string spell(clang::QualType T, const clang::ASTContext &Ast);

/// Where code stands in its file; invalid in the body of a macro.
clang::CharSourceRange fileRangeOf(const clang::Stmt &Code,
                                   const clang::ASTContext &Ast);

/// The text of that range.
llvm::StringRef sourceText(const clang::Stmt &Code,
                           const clang::ASTContext &Ast);

/// The pointer in a pointer's expression: `p` in `&p[i]` and in `p + n`.
const clang::Expr *pointerIn(const clang::Expr *E);

/// The pointer that an lvalue is reached through: `p` in `p[i].x`.
const clang::Expr *pointerBehind(const clang::Expr *E);

/// What an out-parameter receives: `p` in `(void **)&p`.
std::string spellTarget(const clang::Expr *E, const clang::ASTContext &Ast);

/// The variable that first held a resource, or else the call that gave it.
inline std::string nameOf(const Origin &From) {
  return From.Name.empty() ? From.CallName : From.Name;
}

/// Empty for a temporary.
std::string nameOf(const Place &At);

/// "n" or "extents[2]"; empty if no variable has held the number.
std::string nameOf(const Symbol &Number);

/// Empty if it holds a number that has no name.
std::string nameOf(const Polynomial &P);

} // namespace cudatidy::flow

#endif
