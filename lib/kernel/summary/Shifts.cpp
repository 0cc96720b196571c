#include "kernel/summary/SummaryWalk.h"

using namespace clang;

namespace cudatidy::kernel {

IndexMakeup SummaryWalk::makeupOf(const Expr &Wrapped) {
  constexpr IndexMakeup Unseen{.HasArgument = true, .HasShift = true};
  const Expr &E = *unwrap(Wrapped).IgnoreParenCasts();
  if (std::optional<BuiltinComponent> Builtin = builtinComponent(E))
    return {.HasThread = Builtin->Variable == BuiltinVariable::ThreadIndex ||
                         Builtin->Variable == BuiltinVariable::BlockIndex};
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    auto Local = Current->Variables.find(Name->getDecl());
    if (Local != Current->Variables.end())
      return Memory.makeupOf(Local->second);
    return Unit.constantOf(E) || isa<FunctionDecl>(Name->getDecl())
               ? IndexMakeup()
               : Unseen;
  }
  if (isa<ArraySubscriptExpr, MemberExpr>(E))
    return Unseen;
  if (isa<UnaryExprOrTypeTraitExpr>(E) || isPointer(E.getType()))
    return {};

  // A call without arguments is most likely a helper for the thread's index.
  if (const auto *Call = dyn_cast<CallExpr>(&E);
      Call && Call->getNumArgs() == 0)
    return {.HasThread = true};

  IndexMakeup Whole, OfThread;
  for (const Stmt *Child : E.children()) {
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child)) {
      const IndexMakeup Part = makeupOf(*Operand);
      Whole |= Part;
      if (Part.HasThread)
        OfThread |= Part;
    }
  }
  // In `row * width` the width shifts nothing.
  const auto Product = asBinary(E);
  return Product && BinaryOperator::isMultiplicativeOp(Product->Is) &&
                 Whole.HasThread
             ? OfThread
             : Whole;
}

Origins SummaryWalk::advance(Origins Pointer, const Expr &By) {
  if (!Pointer.empty() && makeupOf(By).HasShift)
    for (Origin &Each : Pointer)
      Each.From.IsShifted = true;
  return Pointer;
}

} // namespace cudatidy::kernel
