#include "kernel/DeviceCall.h"
#include "facts/Call.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::kernel {

QualType DeviceCall::parameterType(unsigned Position) const {
  return Callee && Position < Callee->getNumParams()
             ? Callee->getParamDecl(Position)->getType()
             : QualType();
}

bool DeviceCall::isPlainAssignment() const {
  return Callee && Callee->getOverloadedOperator() == OO_Equal && Object &&
         Arguments.size() == 1 && (!Definition || Definition->isDefaulted());
}

template <typename Member>
static bool takeObject(const Expr &Callee, DeviceCall &Call) {
  const auto *Selected = dyn_cast<Member>(&Callee);
  if (!Selected)
    return false;
  if constexpr (!std::is_same_v<Member, MemberExpr>)
    if (Selected->isImplicitAccess())
      return true;
  Call.Object = Selected->getBase();
  Call.ObjectIsPointer = Selected->isArrow();
  return true;
}

std::optional<DeviceCall> asDeviceCall(const facts::Unit &Unit, const Expr &E) {
  std::optional<facts::Call> Viewed = facts::asCall(E);
  if (!Viewed)
    return std::nullopt;
  DeviceCall Call;
  Call.Whole = &E;
  Call.Arguments = Viewed->Arguments;
  Call.Callee = Viewed->Callee;
  // The candidates of an unresolved operator leave out the built-in one.
  if (!Call.Callee && !isa<CXXOperatorCallExpr>(E))
    Call.Callee = facts::soleCandidate(*Viewed->CalleeExpr);
  Call.Definition = Unit.definition(Call.Callee);
  if (!Call.Definition)
    Call.Does = intrinsicNamed(Viewed->Name);

  if (isa<CXXOperatorCallExpr>(E)) {
    if (isa_and_nonnull<CXXMethodDecl>(Call.Callee) && !Call.Arguments.empty())
      Call.Object = Call.Arguments.consume_front();
  } else if (!takeObject<MemberExpr>(*Viewed->CalleeExpr, Call) &&
             !takeObject<UnresolvedMemberExpr>(*Viewed->CalleeExpr, Call)) {
    takeObject<CXXDependentScopeMemberExpr>(*Viewed->CalleeExpr, Call);
  }
  return Call;
}

static const Expr *wrappedBy(const Expr &E) {
  if (const auto *Parens = dyn_cast<ParenExpr>(&E))
    return Parens->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return Full->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bound->getSubExpr();
  if (const auto *Replaced = dyn_cast<SubstNonTypeTemplateParmExpr>(&E))
    return Replaced->getReplacement();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *List = dyn_cast<ParenListExpr>(&E))
    return List->getNumExprs() == 1 ? List->getExpr(0) : nullptr;
  if (const auto *Cast = dyn_cast<CXXUnresolvedConstructExpr>(&E))
    return Cast->getNumArgs() == 1 && Cast->getType()->isPointerType()
               ? Cast->getArg(0)
               : nullptr;
  return nullptr;
}

const Expr &unwrap(const Expr &E) {
  const Expr *Inner = &E;
  while (const Expr *Next = wrappedBy(*Inner))
    Inner = Next;
  return *Inner;
}

std::optional<int64_t> constantOf(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E.isInstantiationDependent() || E.containsErrors() ||
      E.getType().isNull() || !E.EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

} // namespace cudatidy::kernel
