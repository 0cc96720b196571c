#include "facts/Call.h"
#include "kernel/trace/Tracer.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudatidy::kernel {

using Kind = Intrinsic::Kind;

constexpr unsigned MaxTracedDepth = 12;

Value Tracer::call(const DeviceCall &Call, bool IsLast) {
  if (Call.isPlainAssignment() && !Call.ObjectIsPointer) {
    const Expr &Source = *Call.Arguments.front();
    const QualType Type = Call.Object->getType();
    const Value New = value(Source);
    const Scalar Target = place(*Call.Object);
    const bool IsCopy =
        Unit.context().hasSameUnqualifiedType(Type, Source.getType());
    store(Target, Type, IsCopy ? New : Value(), Call.Object->getBeginLoc());
    return Target;
  }
  if (Call.Definition) {
    if (Call.Definition->isConstexpr() && Call.Arguments.empty())
      if (std::optional<int64_t> Fixed = Unit.constantOf(*Call.Whole))
        return Make.constant(*Fixed);
    const Scalar This = !Call.Object           ? Scalar()
                        : Call.ObjectIsPointer ? value(*Call.Object).scalar()
                                               : place(*Call.Object);
    return enter(Call, This, IsLast);
  }
  std::optional<Value> Result = callOnGroup(Call);
  if (!Result)
    Result = cooperate(Call);
  if (!Result)
    Result = callIntrinsic(Call);
  return Result ? *Result : callUnknown(Call);
}

Value Tracer::construct(const CXXConstructExpr &Construction) {
  const CXXConstructorDecl *Constructor = Construction.getConstructor();
  DeviceCall Call{
      .Whole = &Construction,
      .Callee = Constructor,
      .Definition = Unit.definition(Constructor),
      .Arguments = ArrayRef(Construction.getArgs(), Construction.getNumArgs())};
  const bool IsOwn = Call.Definition && !Call.Definition->isDefaulted();
  if (!IsOwn && !Call.Arguments.empty() &&
      (Constructor->isCopyOrMoveConstructor() ||
       groupOf(Construction.getType())))
    return value(*Call.Arguments.front());
  if (Construction.getType()->isArrayType() || Constructor->isTrivial())
    return {};
  if (!Call.Definition) {
    Call.Does = intrinsicNamed(Constructor->getParent()->getName());
    return call(Call);
  }
  const Scalar Object = newLocal();
  enter(Call, Object, false);
  return load(Object, Construction.getType(), {});
}

void Tracer::initialise(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    const FieldDecl *Field = Each->getMember();
    const QualType Type = Field ? Field->getType() : Each->getInit()->getType();
    if (Type.isNull() || Each->isIndirectMemberInitializer())
      continue;
    const int64_t Offset = Field ? Layout.offsetOf(*Field)
                                 : Layout.offsetOf(Type->getAsCXXRecordDecl(),
                                                   Constructor.getParent());
    const Value Initial = bind(Type, *Each->getInit());
    store(offset(Current->This, Make.constant(Offset)), Type, Initial, {});
  }
}

static bool isConstant(Scalar Each) {
  return Each.Object == 0 && Each.Number && Each.Number->isConstant();
}

static bool isConstant(const Value &Whole) {
  return !Whole.Parts.empty() &&
         llvm::all_of(Whole.Parts,
                      [](const auto &Part) { return isConstant(Part.second); });
}

Value Tracer::enter(const DeviceCall &Call, Scalar This, bool IsLast) {
  const FunctionDecl &Callee = *Call.Definition;
  bool IsTooDeep = Current->Depth >= MaxTracedDepth;
  for (const Frame *Active = Current; Active; Active = Active->Caller)
    IsTooDeep |= Active->Function == &Callee;
  if (IsTooDeep || differsOnDevice(Callee))
    return callUnknown(Call);

  Frame Inner{&Callee,
              Current,
              This,
              IsLast && Current->IsLast,
              Current->Depth + 1,
              Current->Caller ? Current->CalledAt : Call.Whole->getBeginLoc()};
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
      Operator && Operator->getOperator() != OO_Call)
    Inner.UsedAt =
        Current->UsedAt.isValid() ? Current->UsedAt : Operator->getBeginLoc();
  // Without an instantiation a lambda has no fields for what it captures.
  if (isLambdaCallOperator(&Callee) && Callee.isDependentContext())
    Inner.Addresses = Current->Addresses;
  bool IsLookUp = Callee.isConstexpr() && !Call.Object && !This.Object;
  LookUp Asked{&Callee, {}};
  for (auto [Parameter, Given] :
       llvm::zip(Callee.parameters(), Call.Arguments)) {
    const Value Passed = bind(Parameter->getType(), *Given);
    IsLookUp &= Passed.Parts.size() == 1 && isConstant(Passed.scalar());
    if (IsLookUp)
      Asked.second.push_back(Passed.scalar().Number->Value);
    Inner.Addresses[Parameter] =
        isReference(Parameter->getType()) ? Passed.scalar() : temporary(Passed);
  }
  if (!IsLookUp)
    return runFunction(Inner);

  // A table of constants can be huge, and is asked the same again and again.
  if (const auto Known = LookedUp.find(Asked); Known != LookedUp.end())
    return Known->second;
  const size_t Events = Out.Events.size();
  const Formula WasAlive = IsAlive;
  Value Result = runFunction(Inner);
  if (isConstant(Result) && Out.Events.size() == Events && IsAlive == WasAlive)
    LookedUp.emplace(std::move(Asked), Result);
  return Result;
}

Value Tracer::runFunction(Frame &Inner) {
  const FunctionDecl &Callee = *Inner.Function;
  const State Entry{Now.Guard, Now.Tests};
  const unsigned FirstOwn = NextLocal;
  llvm::SaveAndRestore Inside(Current, &Inner);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee))
    initialise(*Constructor);
  run(Callee.getBody(), Inner.IsLast);
  Value Result;
  for (const auto &[AtReturn, Returned] : llvm::reverse(Inner.Returns))
    Result = choose(Make, merge(Make, Now, AtReturn), Returned, Result);
  Now.Guard = Entry.Guard;
  Now.Tests = Entry.Tests;
  Now.dropFrom(FirstOwn);
  return Result;
}

std::optional<Value> Tracer::callIntrinsic(const DeviceCall &Call) {
  const ArrayRef<const Expr *> Given = Call.Arguments;
  auto Result = [&](const Value &Plain) -> Value {
    return Call.returnsReference() ? temporary(Plain) : Plain;
  };
  if (Call.Object) {
    // The conversion of threadIdx or its like to a vector.
    const auto *Name =
        dyn_cast<DeclRefExpr>(Call.Object->IgnoreParenImpCasts());
    if (auto Builtin = Name ? builtinVariable(*Name->getDecl()) : std::nullopt)
      return builtinVector(*Builtin);
    return std::nullopt;
  }
  if (Call.Does.Is == Kind::Identity && !Given.empty())
    return Call.returnsReference() ? place(*Given[0]) : value(*Given[0]);
  if (Call.Does.Is == Kind::Vector) {
    const std::vector<Leaf> &Leaves = Layout.leavesOf(Call.Whole->getType());
    if (Leaves.size() != Given.size())
      return std::nullopt;
    Value Vector;
    for (auto [Part, Each] : llvm::zip(Leaves, Given))
      Vector.Parts.emplace_back(Part.Offset, value(*Each).scalar());
    return Vector;
  }
  if (Given.size() != 2)
    return std::nullopt;
  const QualType Type = typeOf(*Given[0]);
  if (Call.Does.Is == Kind::Swap) {
    const Scalar First = place(*Given[0]), Second = place(*Given[1]);
    const Value Old = load(First, Type, Given[0]->getBeginLoc());
    store(First, Type, load(Second, Type, Given[1]->getBeginLoc()),
          Given[0]->getBeginLoc());
    store(Second, Type, Old, Given[1]->getBeginLoc());
    return Value();
  }
  if (Call.Does.Is < Kind::Minimum || Call.Does.Is > Kind::Product ||
      Type->isRealFloatingType())
    return std::nullopt;
  const Formula First = number(value(*Given[0]).scalar());
  const Formula Second = number(value(*Given[1]).scalar());
  if (Call.Does.Is == Kind::Product)
    return Make.multiply(First, Second);
  const QualType Compared = Call.Whole->getType();
  return Result(Make.apply(Call.Does.Is == Kind::Minimum ? Op::Min : Op::Max,
                           unwrapped(First, Compared),
                           unwrapped(Second, Compared)));
}

// Returns a number for the argument's value, or null if the callee may do more
// than compute from it.
Formula Tracer::passTo(const DeviceCall &Call, unsigned Position) {
  const Expr &Given = *Call.Arguments[Position];
  const QualType Wanted = Call.parameterType(Position);
  const SourceLocation At = Given.getBeginLoc();
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  const bool IsAssigned =
      Operator && Operator->isAssignmentOp() && !Call.Object && Position == 0;
  if (IsAssigned || (isReference(Wanted) &&
                     !Wanted.getNonReferenceType().isConstQualified())) {
    const Scalar Target = place(Given);
    if (IsAssigned && Operator->getOperator() != OO_Equal)
      load(Target, typeOf(Given), At);
    if (IsAssigned || Target.isLocal())
      store(Target, typeOf(Given), {}, At);
    return nullptr;
  }

  const Scalar Passed = value(Given).scalar();
  const QualType Element = elementOf(typeOf(Given));
  if (Passed.Object == 0 && Element.isNull()) {
    noteUse(Passed.Number);
    return Passed.Number;
  }
  if (Passed.isLocal())
    Now.forget(Passed.Object);
  if (Passed.isLocal() || Call.Does.Is != Kind::Element)
    return nullptr;
  const Formula Loaded = Call.Does.reads(Position)
                             ? load(Passed, Element, At).scalar().Number
                             : nullptr;
  if (!Call.Does.writes(Position))
    return Loaded;
  store(Passed, Element, {}, At);
  return nullptr;
}

// Only the libraries' plain functions and operators are sure not to wait.
bool Tracer::mayWait(const DeviceCall &Call) const {
  if (Call.Definition || Call.Does.Is == Kind::Wait ||
      Call.Does.Is == Kind::GroupBarrier)
    return true;
  if (Call.Does.Is != Kind::Unknown)
    return false;
  if (const LibraryClass Class =
          libraryClassOf(Call.Object ? Call.Object->getType() : QualType());
      isThreadPipeline(Class.Name, Class.Choice))
    return false;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
      Operator && Operator->getOperator() != OO_Call)
    return false;
  auto IsPlain = [&](const NamedDecl *Candidate) {
    const DeclContext *Scope = Candidate->getDeclContext()->getRedeclContext();
    const FunctionDecl *Function = Candidate->getAsFunction();
    if (Function && Function->getBuiltinID() != 0)
      return true;
    return !Unit.isProjectCode(*Candidate) &&
           (Scope->isTranslationUnit() || Scope->isStdNamespace() ||
            isa<CXXConversionDecl, CXXConstructorDecl>(Candidate));
  };
  if (Call.Callee)
    return !IsPlain(Call.Callee);
  const std::optional<facts::Call> Viewed = facts::asCall(*Call.Whole);
  const auto *Overloads =
      Viewed ? dyn_cast<OverloadExpr>(Viewed->CalleeExpr) : nullptr;
  return !Overloads || Overloads->getNumDecls() == 0 ||
         !llvm::all_of(Overloads->decls(), IsPlain);
}

Value Tracer::callUnknown(const DeviceCall &Call) {
  const QualType Type = Call.Whole->getType();
  const int64_t Function =
      Call.Callee ? -static_cast<int64_t>(
                        llvm::xxh3_64bits(Call.Callee->getNameAsString()) >> 8)
                  : 0;
  // The result, as long as it is a function of the arguments' values.
  Formula Result = Make.constant(0);
  auto Take = [&](Formula Operand) {
    Result = Result && Operand
                 ? opaque(Function, Operand, Result, Layout.rangeOf(Type))
                 : nullptr;
  };
  for (unsigned Position = 0; Position < Call.Arguments.size(); ++Position)
    Take(passTo(Call, Position));
  if (Call.Object) {
    const Scalar Object = Call.ObjectIsPointer ? value(*Call.Object).scalar()
                                               : place(*Call.Object);
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
    Take(isa_and_nonnull<CXXConversionDecl>(Method)
             ? load(Object, Call.Object->getType(), Call.Object->getBeginLoc())
                   .scalar()
                   .Number
             : nullptr);
    if (Object.isLocal() && (!Method || !Method->isConst()))
      Now.forget(Object.Object);
  }

  const SourceLocation At = Call.Whole->getBeginLoc();
  if (Call.Does.Is == Kind::BlockBarrier)
    emit(Event::Kind::BlockBarrier, At);
  else if (Call.Does.Is == Kind::Stop)
    stop();
  else if (mayWait(Call))
    emit(Event::Kind::Wait, At).Reach =
        Call.Definition || Call.Does.Is == Kind::GroupBarrier ||
                maySignal(Call.Name)
            ? Scope::Grid
            : Scope::Block;
  else if (Result && !Result->isConstant() && !Call.returnsReference())
    return Result;
  return {};
}

} // namespace cudatidy::kernel
