#include "kernel/DeviceCall.h"
#include "facts/Call.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::kernel {

QualType DeviceCall::parameterType(unsigned Position) const {
  return Callee && Position < Callee->getNumParams()
             ? Callee->getParamDecl(Position)->getType()
             : QualType();
}

bool DeviceCall::returnsReference() const {
  return Callee && isReference(Callee->getReturnType());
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
  if (!Viewed || asBinary(E) || asUnary(E))
    return std::nullopt;
  DeviceCall Call;
  Call.Whole = &E;
  Call.Arguments = Viewed->Arguments;
  Call.Name = Viewed->Name;
  Call.Callee = Viewed->Callee;
  if (!Call.Callee)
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

static const CXXOperatorCallExpr *asUnresolvedOperator(const Expr &E) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&E);
  return Call && !Call->getDirectCallee() &&
                 !llvm::is_contained(
                     {OO_Call, OO_Subscript, OO_Arrow, OO_Coawait},
                     Call->getOperator())
             ? Call
             : nullptr;
}

std::optional<BinaryOperation> asBinary(const Expr &E) {
  if (const auto *Plain = dyn_cast<BinaryOperator>(&E))
    return BinaryOperation{Plain->getOpcode(), Plain->getLHS(),
                           Plain->getRHS()};
  const CXXOperatorCallExpr *Call = asUnresolvedOperator(E);
  if (!Call || Call->getNumArgs() != 2 || asUnary(E))
    return std::nullopt;
  return BinaryOperation{
      BinaryOperator::getOverloadedOpcode(Call->getOperator()), Call->getArg(0),
      Call->getArg(1)};
}

std::optional<UnaryOperation> asUnary(const Expr &E) {
  if (const auto *Plain = dyn_cast<UnaryOperator>(&E))
    return UnaryOperation{Plain->getOpcode(), Plain->getSubExpr()};
  const CXXOperatorCallExpr *Call = asUnresolvedOperator(E);
  if (!Call)
    return std::nullopt;
  const OverloadedOperatorKind Is = Call->getOperator();
  const bool IsPostfix =
      Call->getNumArgs() == 2 && (Is == OO_PlusPlus || Is == OO_MinusMinus);
  if (Call->getNumArgs() != 1 && !IsPostfix)
    return std::nullopt;
  return UnaryOperation{UnaryOperator::getOverloadedOpcode(Is, IsPostfix),
                        Call->getArg(0)};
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

const FieldDecl *captureOf(const FunctionDecl &Function,
                           const ValueDecl *Variable) {
  if (!isLambdaCallOperator(&Function))
    return nullptr;
  const CXXRecordDecl *Closure = cast<CXXMethodDecl>(Function).getParent();
  for (auto [Field, Capture] :
       llvm::zip(Closure->fields(), Closure->captures()))
    if (Variable
            ? Capture.capturesVariable() && Capture.getCapturedVar() == Variable
            : Capture.capturesThis())
      return Field;
  return nullptr;
}

std::optional<BuiltinVariable> builtinVariable(const ValueDecl &Variable) {
  const auto *Global = dyn_cast<VarDecl>(&Variable);
  return Global && Global->isFileVarDecl() && Global->getIdentifier()
             ? builtinVariableNamed(Global->getName())
             : std::nullopt;
}

std::optional<BuiltinComponent> builtinComponent(const Expr &E) {
  const auto *Pseudo = dyn_cast<PseudoObjectExpr>(&E);
  const auto *Property = dyn_cast<MSPropertyRefExpr>(
      Pseudo ? Pseudo->getSyntacticForm()->IgnoreParens() : &E);
  if (!Property)
    return std::nullopt;
  const Expr *Base = Property->getBaseExpr();
  if (const auto *Bound = dyn_cast<OpaqueValueExpr>(Base))
    Base = Bound->getSourceExpr();
  const auto *Name =
      Base ? dyn_cast<DeclRefExpr>(Base->IgnoreParenImpCasts()) : nullptr;
  const std::optional<BuiltinVariable> Variable =
      Name ? builtinVariable(*Name->getDecl()) : std::nullopt;
  const size_t Axis =
      StringRef("xyz").find(Property->getPropertyDecl()->getName());
  if (!Variable || Axis == StringRef::npos)
    return std::nullopt;
  return BuiltinComponent{*Variable, static_cast<unsigned>(Axis)};
}

} // namespace cudatidy::kernel
