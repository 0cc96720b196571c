// One view of calls, whether or not they resolved.

#ifndef CUDA_TIDY_FACTS_CALL_H
#define CUDA_TIDY_FACTS_CALL_H

#include "clang/AST/Expr.h"
#include "clang/AST/ExprCXX.h"
#include <optional>

namespace cudatidy::facts {

struct Call {
  const clang::Expr *Whole = nullptr;
  const clang::Expr *CalleeExpr = nullptr;
  /// Null for indirect calls and for those that did not resolve.
  const clang::FunctionDecl *Callee = nullptr;
  /// Empty for operators and indirect calls.
  llvm::StringRef Name;
  llvm::ArrayRef<const clang::Expr *> Arguments;

  /// Null when the call has no such argument.
  const clang::Expr *argument(int Position) const {
    return Position >= 0 && static_cast<size_t>(Position) < Arguments.size()
               ? Arguments[Position]
               : nullptr;
  }
};

/// Views a CallExpr, or the RecoveryExpr left of a call with an error.
std::optional<Call> asCall(const clang::Expr &E);

/// The only function that an unresolved name can mean, or null. For a template
/// this is its pattern.
const clang::FunctionDecl *soleCandidate(const clang::Expr &Callee);

/// Whether a parse error took an argument from a call, which moves those after
/// it to the wrong positions.
bool hasLostArgument(const clang::Expr &E, const clang::ASTContext &Context);

/// What stands between the angle brackets of a launch, with the defaults.
llvm::ArrayRef<const clang::Expr *>
configurationOf(const clang::CUDAKernelCallExpr &Launch);

} // namespace cudatidy::facts

#endif
