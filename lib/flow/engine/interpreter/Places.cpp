// The places that expressions name, and reads and writes of them.

#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudatidy::flow {

void Interpreter::touch(const Expr &E, const Place *At, bool Writes) {
  if (!M.Now.isRunning() || (At->Root->isLocal() && !M.Around.isBusy(M.Now)))
    return;
  if (const Symbol *Root = At->Root;
      Root->Is == Symbol::Kind::Opaque && !Root->IsMadeUp) {
    const std::optional<bool> IsSet =
        M.Now.Facts.truthOf(M.Values, M.Values.number(Root));
    if (!IsSet) {
      Trusted.insert(Root);
    } else if (!*IsSet) {
      M.Now.Going.Is = Jump::Kind::End;
      return;
    }
  }
  Outside.touch(E, {pointerBehind(&E), M.Values.pointerTo(At)}, Writes,
                E.getType().isVolatileQualified());
}

Value Interpreter::read(const Expr &E, const Place *From) {
  const QualType Type = facts::typeOf(E);
  if (isAggregate(Type) || Type->isFunctionType())
    return M.Values.pointerTo(From);
  // A member of an unknown type may be an array, whose name reads nothing.
  if (!isa<CXXDependentScopeMemberExpr>(E))
    touch(E, From, false);
  // The fault is reported, so what the value would lead to is not.
  if (Type->isPointerType() && M.Around.isOutOfReach(From->Root)) {
    M.escape(M.load(From, Type));
    return M.fresh(&E, Type);
  }
  return Type.isVolatileQualified() ? M.fresh(&E, Type) : M.load(From, Type);
}

const Place *Interpreter::placeOfName(const Expr &E, const ValueDecl &Named) {
  if (const Place *Alias = M.Current->Aliases.lookup(&Named))
    return Alias;
  if (const auto *Part = dyn_cast<BindingDecl>(&Named)) {
    const VarDecl *Holder = Part->getHoldingVar();
    const Expr *Meaning = Holder ? Holder->getInit() : Part->getBinding();
    // A library's `get` only names a part, so it may run at every use.
    return Meaning && (!Holder || M.Whole.Unit.modelOf(unwrap(*Meaning)))
               ? place(*Meaning)
               : M.target({}, Part);
  }
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable) {
    Symbol *Made = M.Values.symbol(
        isa<FunctionDecl>(Named) ? Symbol::Kind::Static : Symbol::Kind::Opaque,
        Named.getCanonicalDecl(), nullptr, 0, {1, Range::Max});
    Made->Declaration = &Named;
    return M.Values.place(Made);
  }
  const QualType Type = Variable->getType();
  if (Variable->isNRVOVariable() && Type->isRecordType() &&
      Variable->getDeclContext() == M.Current->Function)
    return M.Current->Result;
  const Place *At = M.variable(*Variable);
  if (Type->isReferenceType())
    return M.target(M.load(At, M.Ast.VoidPtrTy), &E);
  if (Variable->hasGlobalStorage() && Type.isConstQualified() &&
      Outside.isPlainValue(Type) && M.Now.bindingsOf(At->Root).empty())
    initialize(At, Type, Variable->getAnyInitializer());
  return At;
}

const Place *Interpreter::objectOf(const Expr &Base, bool IsArrow) {
  return IsArrow ? M.target(value(Base), &Base) : place(Base);
}

const Place *Interpreter::placeOfMember(const MemberExpr &Member) {
  const Place *Object = objectOf(*Member.getBase(), Member.isArrow());
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return placeOfName(Member, *Member.getMemberDecl());
  if (!M.Whole.Unit.isProjectCode(*Field))
    Outside.nameMember(Member, Object);
  // The members of a union are one place.
  if (Field->getParent()->isUnion())
    return M.Values.member(Object, *Field->getParent()->field_begin());
  const Place *At = M.Values.member(Object, Field);
  return Field->getType()->isReferenceType()
             ? M.target(M.load(At, M.Ast.VoidPtrTy), &Member)
             : At;
}

Value Interpreter::stepVariable(const Place *At, facts::Unary Operator) {
  const QualType Type = facts::typeOf(*Operator.Operand);
  const Value Old = M.load(At, Type);
  touch(*Operator.Operand, At, true);
  M.store(
      At,
      update(M, UnaryOperator::isIncrementOp(Operator.Opcode) ? BO_Add : BO_Sub,
             {Old, Type}, {M.Values.number(1), M.Ast.IntTy}));
  return Old;
}

const Place *Interpreter::assign(const Expr &E, facts::Binary Operator) {
  const auto [Opcode, Left, Right] = Operator;
  const QualType Type = facts::typeOf(*Left);
  Value New = value(*Right);
  const Place *Into = place(*Left);
  if (!M.Now.isRunning())
    return Into;
  touch(*Left, Into, true);
  if (Type->isRecordType() && Right->getType()->isRecordType()) {
    M.copy(Into, M.target(New, Right), Type);
  } else if (Type->isRecordType() || Right->getType()->isRecordType()) {
    M.escape(New);
    M.clobber(Into, &E);
  } else {
    if (Opcode != BO_Assign)
      New =
          update(M, BinaryOperator::getOpForCompoundAssignment(Opcode),
                 {M.load(Into, Type), Type}, {New, facts::typeOf(*Right)}, &E);
    // What goes into an array of samples is never worth remembering.
    if (Type->isFloatingType() && Into->IsSymbolic)
      return Into;
    M.store(Into, New);
  }
  return Into;
}

const Place *Interpreter::place(const Expr &Wrapped) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  const Expr &E = unwrap(Wrapped);
  if (!spend() || E.getType().isNull())
    return M.target({}, &E);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&E))
    return placeOfName(E, *Reference->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return placeOfMember(*Member);
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&E)) {
    const Place *Object = Member->isImplicitAccess()
                              ? M.Current->This
                              : objectOf(*Member->getBase(), Member->isArrow());
    const IdentifierInfo *Name = Member->getMember().getAsIdentifierInfo();
    return Object && Name ? M.Values.member(Object, Name->getName())
                          : M.target({}, &E);
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E)) {
    const Expr &Base = *Subscript->getBase();
    const Value Pointer = value(Base);
    return M.target(
        advance(M, Pointer, value(*Subscript->getIdx()), facts::typeOf(E)), &E);
  }
  if (const std::optional<facts::Unary> Operator = facts::asUnary(E)) {
    if (Operator->Opcode == UO_Deref)
      return M.target(value(*Operator->Operand), &E);
    if (UnaryOperator::isPrefix(Operator->Opcode)) {
      const Place *At = place(*Operator->Operand);
      stepVariable(At, *Operator);
      return At;
    }
  } else if (const std::optional<facts::Binary> Operator = facts::asBinary(E)) {
    if (BinaryOperator::isAssignmentOp(Operator->Opcode))
      return assign(E, *Operator);
    if (Operator->Opcode == BO_Comma) {
      value(*Operator->Left);
      return place(*Operator->Right);
    }
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E))
    return materialize(*Temporary->getSubExpr(), Temporary->getExtendingDecl());
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E))
    return materialize(*Literal->getInitializer(), true);
  if (const auto *Text = dyn_cast<clang::StringLiteral>(&E))
    return M.Values.place(M.Values.symbol(
        Symbol::Kind::Static, nullptr, nullptr,
        static_cast<int64_t>(llvm::xxh3_64bits(Text->getBytes())),
        {1, Range::Max}));
  // The name of a variable whose declaration did not parse.
  if (isa<RecoveryExpr>(E) && !facts::asCall(E))
    return M.target(giveUpOn(E), &E);
  if (!E.isGLValue())
    return materialize(E);
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return place(*Cast->getSubExpr());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return place(holds(*Choice->getCond()) ? *Choice->getTrueExpr()
                                           : *Choice->getFalseExpr());
  if (const auto *Configured = dyn_cast<CUDAKernelCallExpr>(&E))
    return M.target(runConfigured(*Configured), &E);
  if (const std::optional<facts::Call> Viewed = facts::asCall(E);
      Viewed && !facts::asBinary(E) && !facts::asUnary(E))
    return M.target(call(*Viewed, nullptr), &E);
  return M.target(
      facts::asBinary(E) || facts::asUnary(E) ? value(E) : giveUpOn(E), &E);
}

} // namespace cudatidy::flow
