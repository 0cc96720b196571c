#include "kernel/trace/Tracer.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr int64_t FloatingLiteralFunction = -1000;

// A launch in a template may spell out some of the kernel's template arguments.
static std::optional<int64_t> spelledArgument(const facts::Unit &Unit,
                                              const Launch *From,
                                              const ValueDecl &Parameter) {
  const auto *Call = From ? dyn_cast<CUDAKernelCallExpr>(From->Site) : nullptr;
  const auto *Name =
      Call ? dyn_cast<OverloadExpr>(Call->getCallee()->IgnoreParenImpCasts())
           : nullptr;
  const FunctionDecl *Kernel = Name ? From->Kernel->getDefinition() : nullptr;
  const TemplateParameterList *Parameters =
      Kernel ? Kernel->getDescribedTemplateParams() : nullptr;
  if (!Parameters)
    return std::nullopt;
  for (auto [Own, Given] : llvm::zip(*Parameters, Name->template_arguments()))
    if (Own == &Parameter &&
        Given.getArgument().getKind() == TemplateArgument::Expression)
      return Unit.constantOf(*Given.getArgument().getAsExpr());
  return std::nullopt;
}

std::optional<Value> Tracer::fixedValue(const Expr &E) {
  if (const auto *Literal = dyn_cast<IntegerLiteral>(&E))
    return Make.constant(static_cast<int64_t>(
        Literal->getValue().zextOrTrunc(64).getZExtValue()));
  if (const auto *Literal = dyn_cast<FloatingLiteral>(&E))
    return Make.data(FloatingLiteralFunction,
                     Make.constant(llvm::bit_cast<int32_t>(static_cast<float>(
                         Literal->getValueAsApproximateDouble()))),
                     nullptr, Layout.rangeOf({}));
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr>(E))
    return Make.constant(0);
  if (const std::optional<BuiltinComponent> Builtin = builtinComponent(E))
    return builtin(Builtin->Variable, Builtin->Axis);

  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Member = dyn_cast<MemberExpr>(&E);
  const ValueDecl *Named = Name     ? Name->getDecl()
                           : Member ? Member->getMemberDecl()
                                    : nullptr;
  if (isa_and_nonnull<NonTypeTemplateParmDecl>(Named)) {
    Scalar &Chosen = Statics[Named];
    const bool IsFlag = Named->getType()->isBooleanType();
    if (const std::optional<int64_t> Given =
            spelledArgument(Unit, Under.From, *Named))
      return Make.constant(*Given);
    if (!Chosen.Number)
      Chosen.Number =
          Under.TemplateValue != 0 && !IsFlag
              ? Make.constant(Under.TemplateValue)
              : Make.variable(FromOpaque, IsFlag ? Range::truth() : HostRange);
    return Chosen;
  }
  if (Named && !Current->Addresses.contains(Named) &&
      (isa<EnumConstantDecl>(Named) || E.getType().isConstQualified()))
    if (const std::optional<int64_t> Fixed = Unit.constantOf(E))
      return Make.constant(*Fixed);
  // A template's static constant has an initialiser, but no value yet.
  if (const auto *Static = dyn_cast_or_null<VarDecl>(Named);
      Static && !Static->hasLocalStorage() && Static->getInit() &&
      Static->getType().isConstQualified() &&
      Static->getType()->isIntegerType() &&
      Static->getInit()->isValueDependent())
    return value(*Static->getInit());
  return std::nullopt;
}

// What a template leaves open is the same for all threads: a member of one of
// the kernel's arguments, or a constant of a class.
std::optional<Value> Tracer::openValue(const Expr &E) {
  std::pair<const void *, const void *> Key;
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&E)) {
    if (Member->isImplicitAccess() || Member->isArrow())
      return std::nullopt;
    const Scalar Address = place(*Member->getBase());
    const Formula Object =
        Address.isLocal() ? Now.load({Address.Object, 0}).Number : nullptr;
    if (!isOpaque(Object))
      return Value();
    Key = {Object, Member->getMember().getAsOpaquePtr()};
  } else if (const auto *Name = dyn_cast<DependentScopeDeclRefExpr>(&E)) {
    Key = {Name->getQualifier().getCanonical().getAsVoidPointer(),
           Name->getDeclName().getAsOpaquePtr()};
  } else {
    return std::nullopt;
  }
  Formula &Known = OpenValues[Key];
  if (!Known) {
    Known = Make.variable(FromOpaque, HostRange);
    std::string Name;
    llvm::raw_string_ostream Text(Name);
    E.printPretty(Text, nullptr, Unit.context().getPrintingPolicy());
    Out.Arguments.emplace_back(Known, Name);
  }
  return Known;
}

Value Tracer::value(const Expr &Wrapped) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!spend())
    return {};
  const Expr &E = unwrap(Wrapped);
  if (const auto *Cast = dyn_cast<CastExpr>(&E);
      Cast && (!Cast->isGLValue() || Cast->getCastKind() == CK_NoOp))
    return valueOfCast(*Cast);
  if (std::optional<Value> Fixed = fixedValue(E))
    return *Fixed;
  if (std::optional<Update> Updated = update(E))
    return Updated->Result;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return valueOfChoice(*Choice, false);
  if (const std::optional<Scalar> Address = named(E)) {
    const QualType Type = typeOf(E);
    return Type->isArrayType() ? *Address
                               : load(*Address, Type, E.getBeginLoc());
  }
  // A limit or divisor that did not parse may well be the size of the block.
  if (const auto *Test = dyn_cast<BinaryOperator>(&E);
      Test && Test->getRHS()->containsErrors() &&
      (Test->isRelationalOp() ||
       llvm::is_contained({BO_Div, BO_Shr}, Test->getOpcode()))) {
    valueOfOther(E);
    return guessFromText(E.getBeginLoc(), E.getEndLoc());
  }
  if (const auto Binary = asBinary(E))
    return valueOfBinary(*Binary);
  if (const auto Unary = asUnary(E))
    return valueOfUnary(*Unary);
  if (std::optional<DeviceCall> Call = asDeviceCall(Unit, E))
    return call(*Call);
  return valueOfOther(E);
}

Value Tracer::valueOfOther(const Expr &E) {
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E))
    return value(*Temporary->getSubExpr());
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return construct(*Construction);
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return valueOfList(*List);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return valueOfLambda(*Lambda);
  if (isa<CXXThisExpr>(E))
    return self();
  if (std::optional<Value> Open = openValue(E))
    return *Open;
  if (const std::optional<int64_t> Fixed = Unit.constantOf(E))
    return Make.constant(*Fixed);
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(E))
    return {};
  for (const Stmt *Child : E.children()) {
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
      place(*Operand);
    else
      run(Child);
  }
  if (!isa<RecoveryExpr>(E))
    return {};
  emit(Event::Kind::Wait, E.getExprLoc());
  return guessFromText(E.getBeginLoc(), E.getEndLoc());
}

Value Tracer::bind(QualType To, const Expr &E) {
  return isReference(To) ? place(E) : value(E);
}

Formula Tracer::test(const Expr &E) {
  return truth(value(E).scalar(), E.getType());
}

Scalar Tracer::place(const Expr &Wrapped) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!spend())
    return {};
  const Expr &E = unwrap(Wrapped);
  if (std::optional<Value> Fixed = fixedValue(E))
    return temporary(*Fixed);
  if (std::optional<Update> Updated = update(E))
    return Updated->Target;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E);
      Choice && Choice->isGLValue())
    return valueOfChoice(*Choice, true).scalar();
  if (const std::optional<Scalar> Address = named(E))
    return *Address;
  return temporary(value(E));
}

static int64_t offsetOfBase(const Types &Layout, const CastExpr &Cast) {
  if (Cast.getCastKind() != CK_DerivedToBase &&
      Cast.getCastKind() != CK_UncheckedDerivedToBase)
    return 0;
  const CXXRecordDecl *Derived = Cast.getSubExpr()->getBestDynamicClassType();
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Step : Cast.path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    Offset += Layout.offsetOf(Base, std::exchange(Derived, Base));
  }
  return Offset;
}

// Evaluates nothing unless the expression names an object.
std::optional<Scalar> Tracer::named(const Expr &E) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return variable(*Name->getDecl());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E)) {
    const Expr &Base = *Element->getLHS(), &Index = *Element->getRHS();
    const Scalar Pointer = adopt(value(Base).scalar(), Base);
    return combine(BO_Add, Pointer, typeOf(unwrap(Base)), value(Index).scalar(),
                   Index.getType());
  }
  if (const auto *Member = dyn_cast<MemberExpr>(&E)) {
    const Scalar Object = Member->isArrow() ? value(*Member->getBase()).scalar()
                                            : place(*Member->getBase());
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return Field ? member(Object, *Field) : Scalar();
  }
  if (const auto Unary = asUnary(E); Unary && Unary->Is == UO_Deref)
    return value(*Unary->Operand).scalar();
  if (const auto *Cast = dyn_cast<CastExpr>(&E); Cast && Cast->isGLValue())
    return offset(place(*Cast->getSubExpr()),
                  Make.constant(offsetOfBase(Layout, *Cast)));
  if (auto Call = asDeviceCall(Unit, E); Call && Call->returnsReference())
    return call(*Call).scalar();
  return std::nullopt;
}

std::optional<Tracer::Update> Tracer::update(const Expr &E) {
  const auto Unary = asUnary(E);
  const auto Binary = asBinary(E);
  if (!(Unary && Unary->changesOperand()) &&
      !(Binary && BinaryOperator::isAssignmentOp(Binary->Is)))
    return std::nullopt;
  const Expr &Changed = unwrap(Unary ? *Unary->Operand : *Binary->Left);
  const QualType Type = typeOf(Changed);
  const SourceLocation At = Changed.getBeginLoc();
  const Value Operand = Unary ? Make.constant(1) : value(*Binary->Right);
  const Scalar Target = place(Changed);
  if (Binary && Binary->Is == BO_Assign) {
    store(Target, Type, Operand, At);
    return Update{Target, Operand};
  }

  const Scalar Old = load(Target, Type, At).scalar();
  const auto *Compound = dyn_cast<CompoundAssignOperator>(&E);
  const QualType Within = Compound && !E.isTypeDependent() && !Old.Object
                              ? Compound->getComputationLHSType()
                              : Type;
  const BinaryOperatorKind Is =
      Binary ? BinaryOperator::getOpForCompoundAssignment(Binary->Is)
      : UnaryOperator::isIncrementOp(Unary->Is) ? BO_Add
                                                : BO_Sub;
  const Scalar New =
      convert(combine(Is, convert(Old, Type, Within), Within, Operand.scalar(),
                      Binary ? Binary->Right->getType() : Unit.context().IntTy),
              Within, Type);
  store(Target, Type, New, At);
  return Update{Target,
                Unary && UnaryOperator::isPostfix(Unary->Is) ? Old : New};
}

Value Tracer::valueOfBinary(const BinaryOperation &Operator) {
  const Expr &Left = *Operator.Left, &Right = *Operator.Right;
  if (BinaryOperator::isLogicalOp(Operator.Is)) {
    const bool IsAnd = Operator.Is == BO_LAnd;
    const Formula First = test(Left);
    Formula Second = First;
    branch(
        IsAnd ? First : Make.negate(First), Left.getExprLoc(),
        [&] { Second = test(Right); }, [] {});
    return Make.apply(IsAnd ? Op::And : Op::Or, First, Second);
  }
  const Value First = value(Left);
  Value Second = value(Right);
  if (BinaryOperator::isCommaOp(Operator.Is))
    return Second;
  const Scalar Result =
      combine(Operator.Is, First.scalar(), typeOf(unwrap(Left)),
              Second.scalar(), typeOf(unwrap(Right)));
  if (Result.Object == 0 &&
      llvm::is_contained({BO_Add, BO_Mul, BO_Shl}, Operator.Is))
    noteArithmetic(Result.Number, Left, Right);
  return Result;
}

Value Tracer::valueOfUnary(const UnaryOperation &Operator) {
  const Expr &Operand = *Operator.Operand;
  const QualType Type = Operand.getType();
  switch (Operator.Is) {
  case UO_AddrOf:
    return place(Operand);
  case UO_LNot:
    return Make.negate(test(Operand));
  case UO_Minus:
  case UO_Not:
    return combine(BO_Sub, {0, Make.constant(Operator.Is == UO_Not ? -1 : 0)},
                   Type, value(Operand).scalar(), Type);
  default:
    return value(Operand);
  }
}

Value Tracer::valueOfCast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  if (Cast.getCastKind() == CK_ToVoid) {
    place(Operand);
    return {};
  }
  Value Result = value(Operand);
  if (const int64_t Offset = offsetOfBase(Layout, Cast))
    return offset(Result.scalar(), Make.constant(Offset));
  if (Cast.getType()->isRecordType() || Cast.getCastKind() == CK_LValueToRValue)
    return Cast.getType()->isPointerType() ? adopt(Result.scalar(), Cast)
                                           : Result;
  if (Cast.getType()->isPointerType() && Operand.isTypeDependent())
    return adopt(Result.scalar(), Cast);
  noteConversion(Result.scalar().Number, Cast);
  return convert(Result.scalar(), Operand.getType(), Cast.getType());
}

Value Tracer::valueOfChoice(const ConditionalOperator &Choice, bool AsAddress) {
  auto Arm = [&](const Expr &E) { return AsAddress ? place(E) : value(E); };
  const Formula Condition = test(*Choice.getCond());
  Value Then, Else;
  branch(
      Condition, Choice.getCond()->getExprLoc(),
      [&] { Then = Arm(*Choice.getTrueExpr()); },
      [&] { Else = Arm(*Choice.getFalseExpr()); });
  return choose(Make, Condition, Then, Else);
}

static void append(Value &Whole, int64_t Offset, const Value &Member) {
  for (const auto &[Within, Part] : Member.Parts)
    Whole.Parts.emplace_back(Offset + Within, Part);
}

Value Tracer::valueOfList(const InitListExpr &List) {
  constexpr size_t MaxElements = 16;
  const QualType Type = List.getType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (List.getNumInits() == 1 && List.getInit(0) &&
      ((!Class && !Type->isArrayType()) ||
       (List.isSemanticForm() && List.isTransparent())))
    return value(*List.getInit(0));

  Value Whole;
  if (Class && Class->hasDefinition() && Class->getNumBases() == 0 &&
      !Class->isUnion() && List.isSemanticForm()) {
    for (auto [Field, Part] : llvm::zip(Class->fields(), List.inits()))
      if (Part)
        append(Whole, Layout.offsetOf(*Field), bind(Field->getType(), *Part));
    return Whole;
  }
  const std::optional<int64_t> Step = Layout.sizeOf(elementOf(Type));
  for (auto [Index, Part] : llvm::enumerate(List.inits())) {
    const Value Element = Part ? value(*Part) : Value();
    if (Step && Index < MaxElements)
      append(Whole, static_cast<int64_t>(Index) * *Step, Element);
  }
  return Whole;
}

Value Tracer::valueOfLambda(const LambdaExpr &Lambda) {
  Value Closure;
  for (auto [Field, Captured] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    if (Captured)
      append(Closure, Layout.offsetOf(*Field),
             bind(Field->getType(), *Captured));
  return Closure;
}

} // namespace cudatidy::kernel
