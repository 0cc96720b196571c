// Evaluates a call's callee and arguments, and chooses who carries it out.

#include "flow/engine/Scrutiny.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "flow/engine/interpreter/Repeats.h"

using namespace clang;

namespace cudatidy::flow {

const FunctionDecl *Interpreter::resolveCallee(const facts::Call &Viewed) {
  if (Viewed.Callee)
    return Viewed.Callee;
  const Expr &Callee = *Viewed.CalleeExpr;
  if (const FunctionDecl *Only = facts::soleCandidate(Callee))
    return Viewed.Arguments.size() >= Only->getMinRequiredArguments() &&
                   (Viewed.Arguments.size() <= Only->getNumParams() ||
                    Only->isVariadic()) &&
                   !Only->isInvalidDecl()
               ? Only
               : nullptr;
  if (isa<OverloadExpr, CXXDependentScopeMemberExpr>(Callee))
    return nullptr;
  const Value Pointer = value(Callee);
  const Symbol *Root = Pointer.root();
  if (Root && Root->Is == Symbol::Kind::Static)
    return dyn_cast_or_null<FunctionDecl>(Root->Declaration);
  M.escape(Pointer);
  return nullptr;
}

static QualType dynamicTypeOf(const Machine &M, const Place *Object) {
  if (Object->Field)
    return Object->Field->getType();
  if (const VarDecl *Variable = Object->Root->variable();
      Variable && !Object->Parent)
    return Variable->getType();
  const Origin *From = Object->Root->Made;
  return From && !Object->Parent ? From->Type : QualType();
}

void Interpreter::evaluateSelf(const facts::Call &Viewed, Invocation &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  const Expr *Base = nullptr;
  bool IsArrow = false, IsMember = true;
  auto Take = [&](const auto *Member) {
    Base = Member->isImplicitAccess() ? nullptr : Member->getBase();
    IsArrow = Member->isArrow();
  };
  if (isa<CXXOperatorCallExpr>(Viewed.Whole) && Method)
    Base = Viewed.Arguments.front();
  else if (const auto *Member = dyn_cast<MemberExpr>(Viewed.CalleeExpr);
           Member && Method)
    std::tie(Base, IsArrow) = std::pair(Member->getBase(), Member->isArrow());
  else if (const auto *Member =
               dyn_cast<UnresolvedMemberExpr>(Viewed.CalleeExpr))
    Take(Member);
  else if (const auto *Member =
               dyn_cast<CXXDependentScopeMemberExpr>(Viewed.CalleeExpr))
    Take(Member);
  else
    IsMember = false;
  const Place *Object = Base ? objectOf(*Base, IsArrow) : M.Current->This;
  if (!IsMember || !Object || (Method && Method->isStatic()))
    return;
  Call.Self = {Base, M.Values.pointerTo(Object), true};
  if (Base) {
    const QualType Written = Base->IgnoreParenImpCasts()->getType();
    Call.SelfType = IsArrow && Written->isPointerType()
                        ? Written->getPointeeType()
                        : Written;
  }
  const auto *Member = dyn_cast<MemberExpr>(Viewed.CalleeExpr);
  if (!Method || !Method->isVirtual() || (Member && Member->hasQualifier()))
    return;
  const QualType Type = dynamicTypeOf(M, Object);
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  if (const CXXMethodDecl *Override =
          Class && Class->hasDefinition()
              ? Method->getCorrespondingMethodInClass(Class, true)
              : nullptr)
    Call.Callee = Override;
  else
    Call.IsVirtual = !Method->hasAttr<FinalAttr>() &&
                     !Method->getParent()->isEffectivelyFinal();
}

void Interpreter::evaluateArguments(ArrayRef<const Expr *> Given,
                                    Invocation &Call,
                                    const models::Function *Known) {
  for (const Expr *Source : Given) {
    const size_t Index = Call.Arguments.size();
    const QualType Type = Source->getType();
    if (Type.isNull()) {
      Call.Arguments.push_back({Call.Site, giveUpOn(*Source)});
      continue;
    }
    const bool HasParameter =
        Call.Callee && Index < Call.Callee->getNumParams();
    const bool NamesSymbol = Known && Source->isGLValue() &&
                             llvm::any_of(Known->Operands, [&](auto &Each) {
                               return Each.At == static_cast<int>(Index) &&
                                      Each.Where == models::Side::Symbol;
                             });
    // A callee that we do not know may take a pointer by reference.
    const bool MayBeSet = !Call.Callee && !Known && Source->isLValue() &&
                          Type->isPointerType() &&
                          !isa<CUDAKernelCallExpr>(Call.Site);
    if (Type->isRecordType() && !isAggregate(Type)) {
      // No header declares its type, so nothing is known of its value.
      M.escape(value(*Source));
      Call.Arguments.push_back({Source, M.fresh(Source, Type)});
    } else if (Type->isRecordType() || NamesSymbol ||
               (HasParameter && Call.Callee->getParamDecl(Index)
                                    ->getType()
                                    ->isReferenceType())) {
      Call.Arguments.push_back(
          {Source, M.Values.pointerTo(place(*Source)), true});
    } else if (MayBeSet) {
      const Place *At = place(*Source);
      Call.Arguments.push_back({Source, read(*Source, At)});
      if (const Value Old = Call.Arguments.back().Is;
          Old.isUndefined() || Old.isZero())
        M.store(At, M.fresh(Source, Type));
    } else {
      Call.Arguments.push_back({Source, value(*Source)});
    }
  }
}

/// A call in a template gets its default arguments only when it is resolved.
static SmallVector<const Expr *> missingDefaults(const FunctionDecl &Callee,
                                                 size_t Given) {
  SmallVector<const Expr *> Defaults;
  for (; Given < Callee.getNumParams(); ++Given) {
    const Expr *Default = Callee.getParamDecl(Given)->getInit();
    if (!Default)
      break;
    Defaults.push_back(Default);
  }
  return Defaults;
}

Value Interpreter::call(const facts::Call &Viewed, const Place *Into) {
  const Expr &E = *Viewed.Whole;
  const models::Function *Known = M.Whole.Unit.describe(E);
  if (Viewed.Callee && Viewed.Callee->getBuiltinID() &&
      M.Ast.BuiltinInfo.isUnevaluated(Viewed.Callee->getBuiltinID()))
    return M.fresh(&E);
  Invocation Call{.Site = &E,
                  .Callee = Known ? Viewed.Callee : resolveCallee(Viewed),
                  .Into = Into};
  if (!Known && Call.Callee)
    Known = M.Whole.Unit.api().describe(*Call.Callee);
  evaluateSelf(Viewed, Call);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  evaluateArguments(
      Viewed.Arguments.drop_front(isa<CXXOperatorCallExpr>(E) && Method), Call,
      Known);
  if (!Known && M.Whole.Calls.of(Call.Callee))
    evaluateArguments(missingDefaults(*Call.Callee, Call.Arguments.size()),
                      Call);
  if (!M.Now.isRunning())
    return M.Values.zero();
  if (Known)
    return Outside.callKnown(*Known, Call);

  const bool Assigns = Method && Call.Self.Source &&
                       Call.Arguments.size() == 1 &&
                       (Method->isCopyAssignmentOperator() ||
                        Method->isMoveAssignmentOperator());
  if (Assigns && Method->isTrivial()) {
    const Argument &From = Call.Arguments.front();
    const Place *Object = M.target(Call.Self.Is, &E);
    touch(*From.Source, M.target(From.Is, From.Source), false);
    touch(*Call.Self.Source, Object, true);
    // What the old value owned leaks, but the copy is the one cause of both.
    if (Method->getParent()->hasUserDeclaredDestructor())
      M.escapeContents(Object);
    M.copy(Object, M.target(From.Is, From.Source), From.Source->getType());
    if (Method->getParent()->hasUserDeclaredDestructor())
      M.noteOwnerCopied(E, Object);
    return Call.Self.Is;
  }
  if (const std::optional<Value> Result = Outside.callModel(Call))
    return *Result;
  if (Call.Callee && !M.Whole.Unit.definition(Call.Callee) &&
      (!M.Whole.Unit.isProjectCode(*Call.Callee) ||
       Call.Callee->getBuiltinID())) {
    if (const std::optional<Value> Result = Outside.callLibrary(Call))
      return *Result;
    if (Expr::EvalResult Constant;
        Call.Callee->isConstexpr() && Call.Arguments.empty() &&
        !E.isValueDependent() && E.EvaluateAsInt(Constant, M.Ast))
      return M.Values.number(
          Constant.Val.getInt().extOrTrunc(64).getSExtValue());
  }
  return invoke(Call);
}

Value Interpreter::invoke(const Invocation &Call) {
  if (Call.IsVirtual || !M.Whole.Calls.of(Call.Callee))
    return Outside.callOpaque(Call);
  const Place *Result = Call.Into;
  if (!Result) {
    // The result stays bound to the end of the expression, so it is not lost.
    Result = M.Values.place(
        M.Values.symbol(Symbol::Kind::Temporary, M.Where, Call.key(), 2));
    M.Temporaries.emplace_back(Result, QualType());
  }
  return choose(Call.key(), [&] {
    auto Unfollowed = [&] {
      M.Reached.PassedBy.insert(Call.Callee);
      const Value Unknown = Outside.callOpaque(Call);
      return Paths{{M.Now, Unknown}};
    };
    if (!isWorthFollowing(Call))
      return Unfollowed();
    Repeat Again(M, Call, Steps);
    if (const std::optional<Value> Same = Again.recall())
      return Paths{{M.Now, *Same}};
    if (Again.isSpent())
      return Unfollowed();
    States Ends = follow(Call, Result);
    Again.remember(Ends, Result, Steps);
    Paths Found;
    for (State &End : Ends) {
      const Binding *Returned = Call.Into ? nullptr : End.binding(Result);
      Value Given = Returned ? Returned->Holds : M.fresh(Call.key());
      // In a template, a call that gives a reference is not read afterwards.
      if (Call.Site && Call.Site->isTypeDependent() &&
          Call.Callee->getReturnType()->isReferenceType())
        Given = M.fresh(Call.key());
      Found.push_back({std::move(End), Given});
    }
    return Found;
  });
}

Value Interpreter::runConfigured(const CUDAKernelCallExpr &Configured) {
  const facts::Call Viewed = *facts::asCall(Configured);
  Invocation Call{.Site = &Configured, .Callee = resolveCallee(Viewed)};
  Invocation Configuration{.Site = &Configured};
  evaluateArguments(facts::configurationOf(Configured), Configuration);
  evaluateArguments(Viewed.Arguments, Call);
  if (M.Now.isRunning())
    Outside.callConfigured(Call, Configuration);
  return M.Values.zero();
}

} // namespace cudatidy::flow
