#include "kernel/summary/SummaryWalk.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr unsigned MaxCallDepth = 16;

static bool mayBePointer(const Expr &E) {
  return isPointer(E.getType()) || isArray(E.getType()) || E.isTypeDependent();
}

Origins SummaryWalk::value(const Expr &Wrapped) {
  const Expr &E = unwrap(Wrapped);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return choose(*Choice, false);
  if (std::optional<Places> Objects = named(E)) {
    if (isArray(E.getType()))
      return addressOf(*Objects);
    touch(*Objects, Use::Read, E);
    return Memory.load(*Objects);
  }
  if (std::optional<DeviceCall> Call = asDeviceCall(Unit, E))
    return call(*Call);
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return valueOfCast(*Cast);
  if (const auto Binary = asBinary(E))
    return valueOfOperator(*Binary);
  if (const auto Unary = asUnary(E); Unary && Unary->Is == UO_AddrOf)
    return addressOf(place(*Unary->Operand));
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E))
    return value(*Temporary->getSubExpr());
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return construct(*Construction);
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return valueOfList(*List);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return valueOfLambda(*Lambda);
  if (isa<CXXThisExpr>(E))
    return addressOf(self());
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, PseudoObjectExpr>(E))
    return {};
  for (const Stmt *Child : E.children()) {
    // What an unknown construct does with an object is not known.
    const auto *Operand = dyn_cast_or_null<Expr>(Child);
    if (Operand && !isa<RecoveryExpr>(E))
      value(*Operand);
    else
      walk(Child);
  }
  return {};
}

Origins SummaryWalk::valueOfCast(const CastExpr &Cast) {
  if (Cast.getCastKind() != CK_ToVoid)
    return value(*Cast.getSubExpr());
  place(*Cast.getSubExpr());
  return {};
}

Origins SummaryWalk::valueOfOperator(const BinaryOperation &Operator) {
  const Expr &Left = *Operator.Left, &Right = *Operator.Right;
  Origins First = value(Left);
  llvm::SaveAndRestore Guarded(
      IsOptional, IsOptional || (BinaryOperator::isLogicalOp(Operator.Is) &&
                                 testsSwitch(Left, true)));
  Origins Second = value(Right);
  if (BinaryOperator::isCommaOp(Operator.Is))
    return Second;
  if (!BinaryOperator::isAdditiveOp(Operator.Is) ||
      (!mayBePointer(Left) && !mayBePointer(Right)) ||
      (isPointer(Left.getType()) && isPointer(Right.getType())))
    return {};
  return mayBePointer(Left) ? advance(First, Right) : advance(Second, Left);
}

Origins SummaryWalk::choose(const ConditionalOperator &Choice, bool AsAddress) {
  auto Arm = [&](bool Which) {
    const Expr &E = Which ? *Choice.getTrueExpr() : *Choice.getFalseExpr();
    return AsAddress ? addressOf(place(E)) : value(E);
  };
  if (auto Fixed = Unit.constantOf(*Choice.getCond()))
    return Arm(*Fixed != 0);
  value(*Choice.getCond());
  llvm::SaveAndRestore Deeper(BranchDepth, BranchDepth + 1);
  llvm::SaveAndRestore Guarded(
      IsOptional, IsOptional || testsSwitch(*Choice.getCond(), true));
  Origins Either = Arm(true);
  include(Either, {}, Arm(false));
  return Either;
}

Origins SummaryWalk::valueOfList(const InitListExpr &List) {
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  Origins Whole;
  ArrayRef<Expr *> Parts = List.inits();
  size_t Unnamed = Parts.size();
  if (Record && List.isSemanticForm() && !List.isTransparent()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    Unnamed = std::min<size_t>(Unnamed, Class ? Class->getNumBases() : 0);
    for (auto [Field, Part] :
         llvm::zip(Record->fields(), Parts.drop_front(Unnamed)))
      if (Part)
        include(Whole, {Field}, bind(Field->getType(), *Part));
  }
  for (const Expr *Part : Parts.take_front(Unnamed))
    if (Part)
      include(Whole, {}, value(*Part));
  return Whole;
}

Origins SummaryWalk::valueOfLambda(const LambdaExpr &Lambda) {
  Origins Closure;
  for (auto [Field, Captured] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    if (Captured)
      include(Closure, {Field}, bind(Field->getType(), *Captured));
  return Closure;
}

Origins SummaryWalk::construct(const CXXConstructExpr &Construction) {
  const CXXConstructorDecl *Constructor = Construction.getConstructor();
  const ArrayRef Arguments(Construction.getArgs(), Construction.getNumArgs());
  const FunctionDecl *Definition = Unit.definition(Constructor);
  if (Constructor->isCopyOrMoveConstructor() && !Arguments.empty() &&
      (!Definition || Definition->isDefaulted()))
    return value(*Arguments.front());
  if (Definition) {
    const Places Object{Memory.create({}, BranchDepth, false)};
    enter(*Definition, Object, Arguments);
    return Memory.load(Object);
  }
  callLibrary(
      {.Whole = &Construction, .Callee = Constructor, .Arguments = Arguments},
      {});
  return {};
}

Origins SummaryWalk::bind(QualType To, const Expr &E) {
  return isReference(To) ? addressOf(place(E)) : value(E);
}

Places SummaryWalk::place(const Expr &Wrapped) {
  const Expr &E = unwrap(Wrapped);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return pointeesOf(choose(*Choice, true));
  if (std::optional<Places> Objects = named(E))
    return *Objects;
  Origins Value = value(E);
  if (Value.empty())
    return {};
  return {Memory.create(std::move(Value), BranchDepth, false)};
}

// Evaluates nothing unless the expression names an object.
std::optional<Places> SummaryWalk::named(const Expr &E) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return variable(*Name->getDecl());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E)) {
    const bool IsSwapped = !mayBePointer(*Element->getLHS());
    const Expr &Index = IsSwapped ? *Element->getLHS() : *Element->getRHS();
    value(Index);
    return pointeesOf(advance(
        value(IsSwapped ? *Element->getRHS() : *Element->getLHS()), Index));
  }
  auto ObjectOf = [&](const auto &Member) {
    return Member.isArrow() ? pointeesOf(value(*Member.getBase()))
                            : place(*Member.getBase());
  };
  if (const auto *Member = dyn_cast<MemberExpr>(&E)) {
    const Places Objects = ObjectOf(*Member);
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return Field ? member(Objects, *Field) : Places();
  }
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&E)) {
    // The member is not known, so this may be an array that is never read.
    if (!Member->isImplicitAccess())
      ObjectOf(*Member);
    return Places();
  }
  if (const auto Unary = asUnary(E)) {
    if (Unary->Is == UO_Deref)
      return pointeesOf(value(*Unary->Operand));
    if (!Unary->changesOperand())
      return std::nullopt;
    Places Target = place(*Unary->Operand);
    touch(Target, Use::Update, *Unary->Operand);
    return Target;
  }
  if (const auto Binary = asBinary(E)) {
    if (Binary->Is == BO_Assign)
      return assign(*Binary->Left, *Binary->Right);
    if (!BinaryOperator::isCompoundAssignmentOp(Binary->Is))
      return std::nullopt;
    value(*Binary->Right);
    Places Target = place(*Binary->Left);
    touch(Target, Use::Update, *Binary->Left);
    Memory.store(Target, advance(Memory.load(Target), *Binary->Right),
                 BranchDepth);
    Memory.addMakeup(Target, makeupOf(E));
    return Target;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return Cast->isGLValue() ? std::optional(place(*Cast->getSubExpr()))
                             : std::nullopt;
  if (auto Call = asDeviceCall(Unit, E); Call && Call->returnsReference())
    return pointeesOf(call(*Call));
  return std::nullopt;
}

Places SummaryWalk::assign(const Expr &Target, const Expr &Source) {
  const Origins Value = value(Source);
  Places Objects = place(Target);
  touch(Objects, Use::Write, Target);
  Memory.store(Objects, Value, BranchDepth);
  Memory.addMakeup(Objects, makeupOf(Source));
  return Objects;
}

Places SummaryWalk::member(const Places &Objects, const FieldDecl &Field) {
  Places Members = memberOf(Objects, Field);
  return isReference(Field.getType()) ? pointeesOf(Memory.load(Members))
                                      : Members;
}

Places SummaryWalk::self() {
  const FieldDecl *Captured = captureOf(*Current->Function, nullptr);
  if (!Captured)
    return Current->This;
  Places Held = memberOf(Current->This, *Captured);
  return Captured->getType()->isPointerType() ? pointeesOf(Memory.load(Held))
                                              : Held;
}

static bool livesOnDevice(const VarDecl &Variable) {
  // Clang drops __managed__, so any other variable that device code can change
  // must be one of those.
  return Variable.isFileVarDecl() && !Variable.hasAttr<CUDASharedAttr>() &&
         !Variable.getType().isConstQualified();
}

Places SummaryWalk::variable(const ValueDecl &Variable) {
  if (auto Found = Current->Variables.find(&Variable);
      Found != Current->Variables.end())
    return isReference(Variable.getType())
               ? pointeesOf(Memory.load({Found->second}))
               : Places{Found->second};
  if (const FieldDecl *Captured = captureOf(*Current->Function, &Variable))
    return member(Current->This, *Captured);
  const auto *Global = dyn_cast<VarDecl>(Variable.getCanonicalDecl());
  if (!Global || !livesOnDevice(*Global) || !Unit.isProjectCode(*Global))
    return {};
  if (llvm::none_of(Result.Globals, [&](const Summary::Global &Named) {
        return Named.Variable == Global;
      }))
    Result.Globals.push_back({Global, false});
  return {{Place::Root::Global, 0, Global}};
}

Origins SummaryWalk::call(const DeviceCall &Call) {
  if (Call.isPlainAssignment() && !Call.ObjectIsPointer)
    return addressOf(assign(*Call.Object, *Call.Arguments.front()));
  Places Object;
  if (Call.Object)
    Object = Call.ObjectIsPointer ? pointeesOf(value(*Call.Object))
                                  : place(*Call.Object);
  return Call.Definition ? enter(*Call.Definition, Object, Call.Arguments)
                         : callLibrary(Call, Object);
}

Origins SummaryWalk::callLibrary(const DeviceCall &Call, const Places &Object) {
  if (Call.Does.Is == Intrinsic::Kind::Identity && !Call.Arguments.empty())
    return Call.returnsReference() ? addressOf(place(*Call.Arguments.front()))
                                   : value(*Call.Arguments.front());
  // An operator of a library's number type, such as __half.
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  const bool Assigns = Operator && Operator->isAssignmentOp();
  const Use Change = Operator && Operator->getOperator() == OO_Equal
                         ? Use::Write
                         : Use::Update;
  if (Call.Object &&
      (Operator || isa_and_nonnull<CXXConversionDecl>(Call.Callee)))
    touch(Object, Assigns ? Change : Use::Read, *Call.Object);

  for (auto [Position, Argument] : llvm::enumerate(Call.Arguments)) {
    const QualType Type = Call.parameterType(Position);
    if (Assigns && Position == 0 && !Call.Object) {
      touch(place(*Argument), Change, *Argument);
      continue;
    }
    if (isReference(Type) && !Type.getNonReferenceType().isConstQualified()) {
      place(*Argument);
      continue;
    }
    const Places Pointees = pointeesOf(value(*Argument));
    if (Call.Does.Is == Intrinsic::Kind::Atomic && Call.Does.writes(Position)) {
      touch(Pointees, Use::Atomic, *Argument);
      continue;
    }
    if (Call.Does.reads(Position))
      touch(Pointees, Use::Read, *Argument);
    if (Call.Does.writes(Position))
      touch(Pointees, Use::Write, *Argument);
  }
  return {};
}

Origins SummaryWalk::enter(const FunctionDecl &Callee, Places This,
                           ArrayRef<const Expr *> Arguments) {
  std::vector<Origins> Values;
  std::vector<IndexMakeup> Makeups;
  for (auto [Parameter, Argument] : llvm::zip(Callee.parameters(), Arguments)) {
    Values.push_back(bind(Parameter->getType(), *Argument));
    Makeups.push_back(makeupOf(*Argument));
  }
  for (const Frame *Active = Current; Active; Active = Active->Caller)
    if (Active->Function == &Callee)
      return {};
  // A table of constants can be huge, and gets nothing of the kernel's.
  const bool IsLookUp =
      Callee.isConstexpr() && This.empty() &&
      llvm::all_of(Values, [](const Origins &Each) { return Each.empty(); });
  if (IsLookUp || CallDepth >= MaxCallDepth || CallsLeft == 0)
    return {};
  --CallsLeft;

  Frame Inner{&Callee, Current, std::move(This)};
  llvm::SaveAndRestore Inside(Current, &Inner);
  llvm::SaveAndRestore Deeper(CallDepth, CallDepth + 1);
  llvm::SaveAndRestore AfterReturn(IsOptional);
  for (auto [Parameter, Value, Makeup] :
       llvm::zip(Callee.parameters(), Values, Makeups))
    declare(*Parameter, Value, Makeup);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee)) {
    for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
      const FieldDecl *Field = Initializer->getMember();
      const Origins Value =
          bind(Field ? Field->getType() : QualType(), *Initializer->getInit());
      // One level down, so that one base does not wipe out another.
      Memory.store(Field ? memberOf(Inner.This, *Field) : Inner.This, Value,
                   BranchDepth + 1);
    }
  }
  walk(Callee.getBody());
  return Inner.Returned;
}

} // namespace cudatidy::kernel
