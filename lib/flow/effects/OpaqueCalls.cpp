// Calls that are neither followed nor modelled. Such a function borrows the
// pointers that it is given, unless there is evidence that it keeps them.

#include "facts/Call.h"
#include "facts/Linked.h"
#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/effects/Captures.h"
#include "flow/effects/Devices.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "models/Names.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

void expose(Machine &M, const Place *Object, const void *Site) {
  for (const Binding &Captured : bindingsAround(M.Now, Object))
    if (const Symbol *Root = Captured.Holds.root(); Root && Root->isLocal())
      M.edit(Root).IsExposed = true;
  M.escapeContents(Object);
  for (const Binding &Captured : bindingsAround(M.Now, Object))
    if (Captured.Holds.Pointer && Captured.Holds.root()->isLocal())
      M.clobber(Captured.Holds.Pointer, Site);
}

static bool isCallable(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return Type->isFunctionPointerType() || Type->isFunctionType();
  return Class->isLambda() ||
         !Class
              ->lookup(
                  Class->getASTContext().DeclarationNames.getCXXOperatorName(
                      OO_Call))
              .empty();
}

/// CUDA's handles and descriptors keep none of their caller's buffers alive.
static bool isCudaType(const RecordDecl &Record, const facts::Unit &Unit) {
  return !Unit.isProjectCode(Record) &&
         Record.getName().starts_with_insensitive("cu");
}

/// The type of the object that an argument lets the callee reach.
static QualType reachedBy(const Invocation &Call, size_t Index) {
  const Argument &Given = Call.Arguments[Index];
  QualType Type = Given.Source->getType();
  if (Call.Callee && Index < Call.Callee->getNumParams())
    Type = Call.Callee->getParamDecl(Index)->getType();
  if (Given.ByAddress)
    return Type->isReferenceType() || !Call.Callee ? Type.getNonReferenceType()
                                                   : Type.withConst();
  return Type->isDependentType() ? Type : facts::elementOf(Type);
}

namespace {

class OpaqueCall {
public:
  OpaqueCall(Machine &M, const Invocation &Call)
      : M(M), Call(Call),
        Seen(Call.IsVirtual ? nullptr : M.Whole.Calls.of(Call.Callee)),
        IsSystem(Call.Callee && (!M.Whole.Unit.isProjectCode(*Call.Callee) ||
                                 Call.Callee->getBuiltinID())),
        IsStandard(IsSystem && models::isStandard(*Call.Callee)) {}

  Value apply(bool KnowsCuda);

private:
  bool checksStatus();
  bool asksAboutPointer() const;
  bool takesOwnership() const;
  bool mayWait() const;
  bool changesSelf() const;
  const Place *holder() const;
  void change(const Place *At, const void *Site);
  void pass(size_t Index, bool Takes);
  void touchGlobals();
  Value result();
  const Argument *askedSize() const;
  Value sized(Value Pointer);

  Machine &M;
  const Invocation &Call;
  /// What the callee does, if it has a body that was not worth following.
  const facts::FunctionTraits *Seen;
  bool IsSystem, IsStandard;
};

} // namespace

// An error-check macro whose header is missing looks like such a call.
bool OpaqueCall::checksStatus() {
  const Symbol *Status =
      Call.Arguments.empty() ? nullptr : Call.Arguments.front().Is.root();
  if (!Status || Status->Is != Symbol::Kind::Status || Call.Into)
    return false;
  if (!Call.Callee || Call.Callee->isImplicit() ||
      Call.Callee->getReturnType()->isVoidType())
    if (Constraints Succeeded = M.Now.Facts;
        Succeeded.assume(M.Values, M.Values.number(Status), false))
      M.Now.Facts = Succeeded;
  return true;
}

/// Of a lone `void *`, a function can tell little but where it lives.
bool OpaqueCall::asksAboutPointer() const {
  return Call.Callee && !IsSystem && Call.Site != M.Statement &&
         Call.Arguments.size() == 1 && Call.Callee->getNumParams() == 1 &&
         Call.Callee->getParamDecl(0)->getType()->isVoidPointerType() &&
         Call.Callee->getReturnType()->isIntegralOrEnumerationType();
}

bool OpaqueCall::takesOwnership() const {
  if (!Call.Callee || Call.Callee->isImplicit() || Seen || IsStandard ||
      Call.Callee->getReturnType()->isPointerType())
    return true;
  return M.Whole.Unit.api().takesOwnership(
             Call.Callee->getQualifiedNameAsString()) ||
         llvm::any_of(Call.Arguments, [](const Argument &Given) {
           return isCallable(Given.Source->getType()) && !Given.Is.isZero();
         });
}

bool OpaqueCall::mayWait() const {
  if (Seen)
    return Seen->has(facts::UsesCuda) || Seen->has(facts::CallsOpaque);
  // One that takes a format and what to put into it is a logger.
  if (Call.Callee && Call.Callee->isVariadic() && !Call.Callee->param_empty())
    if (const QualType Last =
            facts::elementOf(Call.Callee->parameters().back()->getType());
        !Last.isNull() && Last->isCharType() && Last.isConstQualified())
      return false;
  if (IsStandard)
    return Call.Self.Source &&
           (isCallable(Call.SelfType) ||
            models::classify(Call.SelfType) == models::Class::Thread);
  return !IsSystem || Call.Callee->getDeclContext()
                          ->getEnclosingNamespaceContext()
                          ->isNamespace();
}

bool OpaqueCall::changesSelf() const {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  return !Call.Self.Is.isUndefined() && (!Method || !Method->isConst());
}

/// The object that may keep the pointers for as long as it lives itself.
const Place *OpaqueCall::holder() const {
  if (Call.Into)
    return Call.Into;
  if (changesSelf())
    return M.Values.target(Call.Self.Is);
  if (Call.Arguments.size() < 2)
    return nullptr;
  const QualType First = reachedBy(Call, 0);
  const RecordDecl *Record =
      First.isNull() ? nullptr : First->getAsRecordDecl();
  const Origin *From = M.originOf(Call.Arguments[0].Is.root());
  return Record && !First.isConstQualified() && !(From && From->isCuda()) &&
                 !isCudaType(*Record, M.Whole.Unit)
             ? M.Values.target(Call.Arguments[0].Is)
             : nullptr;
}

void OpaqueCall::change(const Place *At, const void *Site) {
  const Frame &Outermost = M.outermost();
  if (!IsSystem && !At->Parent && !At->Root->isObject() &&
      (At == Outermost.This ||
       isa_and_present<ParmVarDecl>(At->Root->Declaration)) &&
      (!Seen || Seen->has(facts::UsesCuda) || Seen->has(facts::CallsOpaque)))
    runtimeOf(M).Seen.Delegates = true;
  // A container that the library changes may move its elements out.
  if (const MemberOrGlobal Home = memberAt(*At))
    runtimeOf(M).Seen.Members.of({Home.Declaration, 1}).Escapes |= !IsStandard;
  M.clobber(At, Site);
}

/// The size in bytes, if this is an allocator that we cannot see.
const Argument *OpaqueCall::askedSize() const {
  if (Seen || !Call.Callee || !Call.Callee->getIdentifier() ||
      !models::nameSuggestsAllocation(Call.Callee->getName()))
    return nullptr;
  // A second number may be a count of such pieces.
  auto IsNumber = [](const Argument &Given) {
    const QualType Type = Given.Source->IgnoreImpCasts()->getType();
    return !Given.Source->isDefaultArgument() &&
           Given.Is.constant().value_or(1) > 0 && Type->isIntegerType() &&
           !Type->isEnumeralType() && !Type->isBooleanType();
  };
  const Argument *Size = llvm::find_if(Call.Arguments, IsNumber);
  return llvm::count_if(Call.Arguments, IsNumber) == 1 && Size->Is.isBytes()
             ? Size
             : nullptr;
}

Value OpaqueCall::sized(Value Pointer) {
  if (const Argument *Size = askedSize()) {
    M.edit(Pointer.root()).Bytes = Size->Is.Number;
    Pointer.root()->FirstSeenAt = Call.Site->getBeginLoc();
  }
  return Pointer;
}

/// Whether a function uses the memory behind a parameter, and does nothing else
/// with the pointer: it neither tests it nor hands it to code that might.
static bool usesBlindly(const facts::Unit &Unit, const FunctionDecl &Function,
                        size_t Index) {
  if (Index >= Function.getNumParams())
    return false;
  const ParmVarDecl *Pointer = Function.getParamDecl(Index);
  unsigned Mentions = 0, Uses = 0;
  facts::forEachStatement(Function, [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
      Mentions += Name->getDecl() == Pointer;
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S))
      Uses += facts::namedBy(*Element->getBase()) == Pointer;
    else if (const auto *Call = dyn_cast<CallExpr>(&S))
      if (const models::Function *Known = Unit.describe(*Call);
          Known && Known->Does == models::Action::Copy)
        Uses += llvm::count_if(Call->arguments(), [&](const Expr *Given) {
          return facts::namedBy(*Given) == Pointer;
        });
  });
  return Uses != 0 && Uses == Mentions;
}

void OpaqueCall::pass(size_t Index, bool Takes) {
  const Argument &Given = Call.Arguments[Index];
  const Place *At = M.Values.target(Given.Is);
  const QualType Reached = reachedBy(Call, Index);
  const bool IsReadOnly = !Reached.isNull() && Reached.isConstQualified();
  if (!At)
    return;
  if (Given.ByAddress && IsReadOnly)
    examine(valueOf(M, Given));
  if (Origin *From = At->Root->Made;
      From && !Reached.isNull() && Reached->isVoidType() && !IsSystem)
    From->IsTested |= !From->Status;
  // A new pointer is followed into a function unless a budget has run out.
  if (const Origin *New = At->Root->Made;
      Seen && New && !New->isCuda() && New->By == Origin::Source::Allocator &&
      !New->IsTested && !New->IsUsed &&
      usesBlindly(M.Whole.Unit, *Seen->Function, Index))
    access(M, {.At = Call.Site,
               .Pointer = {pointerIn(Given.Source), Given.Is},
               .By = Actor::Transfer});
  if (At->Root->Made && asksAboutPointer()) {
    M.edit(At->Root).IsExposed = true;
    M.raise(UnseenTest{M.Values.pointerTo(At)});
  }
  if (Given.ByAddress && isCallable(Given.Source->getType()))
    return expose(M, At, Given.Source);
  if (Takes) {
    // A member passed by reference has no binding that would lead to its value.
    M.escape(Given.ByAddress && Given.Source->getType()->isPointerType()
                 ? valueOf(M, Given)
                 : Given.Is);
  } else if (const Place *Keeper = holder(); Keeper && Keeper != At) {
    if (Given.ByAddress)
      M.escapeContents(At);
    else if (M.originOf(At->Root))
      M.Now.Store.set({M.Values.shifted(M.Values.member(Keeper, part::Held),
                                        M.Values.number(At->Root->Id)),
                       Given.Is});
  }
  if (Reached.isNull() || IsReadOnly ||
      (IsStandard && Given.ByAddress && Reached->isPointerType()))
    return;
  change(At, Given.Source);
  const bool IsOneObject =
      Given.ByAddress || facts::asUnary(*Given.Source->IgnoreParenCasts());
  if (IsOneObject && Reached->isScalarType())
    M.store(At, Reached->isVoidPointerType()
                    ? sized(M.fresh(Given.Source, Reached))
                    : M.fresh(Given.Source, Reached));
}

void OpaqueCall::touchGlobals() {
  if (Seen && (Seen->has(facts::WritesGlobals) || Seen->has(facts::UsesCuda)))
    M.clobberGlobals(Call.key(), Seen->has(facts::UsesCuda), false);
  // Under a caller in another file, unseen code may call into this one as well.
  if (Seen ? Seen->has(facts::CallsOpaque) : !IsSystem)
    M.clobberGlobals(Call.key(), true,
                     Call.Callee && !facts::isLinked(*M.outermost().Function));
}

// Two calls of a function that can change nothing are taken to agree. That
// keeps `if (useGpu())` around an allocation and around its release in step.
Value OpaqueCall::result() {
  const QualType Type = Call.Site ? Call.Site->getType() : QualType();
  if (!Type.isNull() && Type->isVoidPointerType() && askedSize())
    return sized(M.fresh(Call.key(), Type));
  if (!Call.Callee || Type.isNull() || changesSelf() ||
      !(Type->isArithmeticType() || Type->isEnumeralType() ||
        Call.Self.Source) ||
      Call.Site->isGLValue())
    return M.fresh(Call.key(),
                   Call.Site && Call.Site->isGLValue() ? QualType() : Type);
  const Polynomial *Inputs = M.Values.numberOf(Call.Self.Is);
  for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
    const QualType Reached = reachedBy(Call, Index);
    if (!Reached.isNull() && !Reached.isConstQualified())
      return M.fresh(Call.key(), Type);
    Inputs = M.Values.data(0, Inputs, M.Values.numberOf(Given.Is));
  }
  if (IsSystem && Call.Arguments.empty() && !Call.Self.Source)
    return M.fresh(Call.key(), Type);
  Symbol *Stable =
      M.Values.symbol(Symbol::Kind::Opaque, Call.Callee->getCanonicalDecl(),
                      Inputs, 3, M.rangeOf(Type));
  if (const Place *Object = M.Values.target(Call.Self.Is)) {
    Stable->LoadedFrom = M.Values.member(Object, part::Held);
    Object->Root->IsLoadedFrom = true;
  }
  return M.Values.number(Stable);
}

Value OpaqueCall::apply(bool KnowsCuda) {
  for (const Argument &Given : Call.Arguments) {
    examine(Given.Is);
    if (Call.Site != M.Statement && Given.Is.Number)
      M.raise(UnseenTest{Given.Is});
  }
  if (Call.Callee && Call.Callee->isNoReturn()) {
    M.Now.Going.Is = Jump::Kind::End;
    return M.Values.zero();
  }
  if (checksStatus())
    return M.fresh(Call.key());
  if (Call.Self.Source)
    access(M, {Call.Site,
               {pointerBehind(Call.Self.Source), Call.Self.Is},
               nullptr,
               false});
  if (const Place *Object = M.Values.target(Call.Self.Is);
      Object && changesSelf())
    change(Object, Call.key());
  const bool MayReachCuda =
      mayWait() &&
      (KnowsCuda || llvm::any_of(Call.Arguments, [](const Argument &Given) {
         return isCallable(Given.Source->getType());
       }));
  M.raise(UnseenCall{
      Call, MayReachCuda,
      Seen ? mayWait() : !IsStandard && !(IsSystem && Call.Arguments.empty())});
  const bool Takes = takesOwnership();
  for (size_t Index = 0; Index != Call.Arguments.size(); ++Index)
    pass(Index, Takes);
  if (MayReachCuda) {
    waitForEverything(M);
    forgetDevice(M, Call.key());
    blurCaptures(M);
  }
  touchGlobals();
  return result();
}

Value callOpaque(Machine &M, const Invocation &Call, bool MayWait) {
  return OpaqueCall(M, Call).apply(MayWait);
}

} // namespace cudatidy::flow
