// The free functions of the C++ library.

#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

using models::Operation;

Value valueOf(Machine &M, const Argument &Passed) {
  const QualType Type = Passed.Source->getType();
  if (!Passed.ByAddress || !Type->isScalarType())
    return Passed.Is;
  access(M, {Passed.Source, {pointerBehind(Passed.Source), Passed.Is}});
  return M.load(M.target(Passed.Is, Passed.Source), Type);
}

const FunctionDecl *functionIn(const Argument &Given) {
  if (const Symbol *Root = Given.Is.root();
      Root && Root->Is == Symbol::Kind::Static)
    return dyn_cast_or_null<FunctionDecl>(Root->Declaration);
  const CXXRecordDecl *Class = Given.Source->getType()->getAsCXXRecordDecl();
  return Class && Class->isLambda() ? Class->getLambdaCallOperator() : nullptr;
}

void startThread(Machine &M, const Invocation &Call) {
  const models::Function *Known = M.Whole.Unit.describe(*Call.Site);
  const int Handed = Known ? Known->find(models::Role::Uses)->At : -1;
  // A thread that makes CUDA calls of its own may attach the memory or wait.
  // Its function comes before the data; one that comes after is a deleter.
  for (const Argument &Given :
       ArrayRef(Call.Arguments).take_front(Known ? Handed : 2))
    if (const facts::FunctionTraits *Runs = M.Whole.Calls.of(functionIn(Given));
        Runs && Runs->has(facts::UsesCuda))
      return;
  for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments))
    if (!Known || Handed == static_cast<int>(Index))
      M.raise(HandOver{*Call.Site, {Given.Source, valueOf(M, Given)}});
}

static void swap(Machine &M, const Invocation &Call) {
  const Argument &A = Call.Arguments[0], &B = Call.Arguments[1];
  const Place *X = M.target(A.Is, A.Source), *Y = M.target(B.Is, B.Source);
  const QualType Type = A.Source->getType();
  if (Type->isScalarType()) {
    const Value First = valueOf(M, A);
    M.store(X, valueOf(M, B));
    M.store(Y, First);
    return;
  }
  const Symbol *Spare =
      M.Values.symbol(Symbol::Kind::Temporary, M.Where, Call.Site, 1);
  M.copy(M.Values.place(Spare), X, Type);
  M.copy(X, Y, Type);
  M.copy(Y, M.Values.place(Spare), Type);
  M.drop(Spare);
}

static Value extreme(Machine &M, const Invocation &Call, Op Does) {
  const Value A = valueOf(M, Call.Arguments[0]),
              B = valueOf(M, Call.Arguments[1]);
  Value Result = M.fresh(Call.Site);
  if (Call.Arguments[0].Source->getType()->isIntegerType() && A.Number &&
      B.Number)
    Result = M.Values.apply(Does, A.Number, B.Number);
  if (!Call.Site->isGLValue())
    return Result;
  const Place *Holder = M.Values.place(
      M.Values.symbol(Symbol::Kind::Temporary, M.Where, Call.Site, 1));
  M.store(Holder, Result);
  M.Temporaries.push_back({Holder, QualType()});
  return M.Values.pointerTo(Holder);
}

static void runAlgorithm(Machine &M, const Invocation &Call, Operation Does) {

  auto IsRange = [](const Argument &Given) {
    const QualType Type = Given.Source->getType();
    return (Type->isPointerType() && !Given.ByAddress &&
            !Type->isFunctionPointerType()) ||
           models::classify(Type) == models::Class::Iterator;
  };

  // With an execution policy first, that says which side raw pointers are on.
  const bool HasPolicy = !IsRange(Call.Arguments.front());
  const Argument *Last = nullptr;
  for (const Argument &Given : Call.Arguments)
    Last = IsRange(Given) ? &Given : Last;
  for (const Argument &Given : Call.Arguments) {
    if (!IsRange(Given)) {
      if (Given.ByAddress && Given.Source->getType()->isRecordType())
        expose(M, M.target(Given.Is, Given.Source), Given.Source);
      continue;
    }
    const Value Address = addressIn(M, Given);
    Access What{Call.Site,
                {pointerIn(Given.Source), Address},
                nullptr,
                Does == Operation::WriteRange ||
                    (Does == Operation::CopyRange && &Given == Last)};
    const bool IsEnd = &Given != &Call.Arguments.front() &&
                       addressIn(M, *(&Given - 1)).root() == Address.root();
    if (!HasPolicy && !IsEnd)
      access(M, What);
    if (const Place *At = M.Values.target(Address))
      M.clobber(At, Given.Source);
  }
}

static Value makeOwner(Machine &M, const Invocation &Call) {
  const QualType Element = models::elementTypeOf(Call.Site->getType());
  const bool IsArray = !Element.isNull() && Element->isScalarType() &&
                       Call.Callee->getNumParams() == 1 &&
                       !Call.Arguments[0].ByAddress;
  if (!IsArray)
    return callOpaque(M, Call);
  return returnAddress(
      M, Call,
      M.allocate(
          *Call.Site, {.By = Origin::Source::New},
          multiply(M, {Call.Arguments[0].Is}, {M.sizeOf(Element)}).Number,
          Life::Alive));
}

static void scan(Machine &M, const Invocation &Call) {
  for (const Argument &Given : Call.Arguments) {
    const QualType Type = Given.ByAddress
                              ? Given.Source->getType()
                              : facts::elementOf(Given.Source->getType());
    if (!Given.Is.Pointer || Type.isNull() || !Type->isArithmeticType() ||
        Type.isConstQualified())
      continue;
    access(M, {Call.Site,
               {Given.ByAddress ? pointerBehind(Given.Source)
                                : pointerIn(Given.Source),
                Given.Is},
               nullptr,
               true});
    M.store(Given.Is.Pointer,
            M.fresh(Given.Source, Type, 0, Symbol::Kind::Input));
  }
}

static void print(Machine &M, const Invocation &Call) {
  bool PrintsAddresses = false;
  for (const Argument &Given : Call.Arguments) {
    const Value Printed = valueOf(M, Given);
    examine(Printed);
    const QualType Pointee = facts::elementOf(Given.Source->getType());
    if (const auto *Format =
            dyn_cast<clang::StringLiteral>(Given.Source->IgnoreParenImpCasts()))
      PrintsAddresses |= Format->getBytes().contains("%p") ||
                         !Format->getBytes().contains("%s");
    else if (!PrintsAddresses && !Pointee.isNull() && Pointee->isCharType())
      access(M, {Call.Site, {pointerIn(Given.Source), Printed}});
  }
}

/// Comparisons of iterators.
static std::optional<Value> compareIterators(Machine &M,
                                             const Invocation &Call) {
  const OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  const Argument &First = Call.Arguments.front();
  const QualType Type = First.Source->IgnoreImpCasts()->getType();
  const models::Class Kind = models::classify(Type);
  if ((Operator != OO_EqualEqual && Operator != OO_ExclaimEqual) ||
      Call.Arguments.size() != 2 || Kind != models::Class::Iterator)
    return std::nullopt;
  return compute(M, Operator == OO_EqualEqual ? BO_EQ : BO_NE,
                 {addressIn(M, Call.Arguments[0]), M.Ast.VoidPtrTy},
                 {addressIn(M, Call.Arguments[1]), M.Ast.VoidPtrTy});
}

/// `typeid(A) == typeid(B)`, with which templates choose a branch.
static std::optional<bool> compareTypes(const Invocation &Call) {
  const OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if ((Operator != OO_EqualEqual && Operator != OO_ExclaimEqual) ||
      !Call.Self.Source || Call.Arguments.size() != 1)
    return std::nullopt;
  const auto *A =
      dyn_cast<CXXTypeidExpr>(Call.Self.Source->IgnoreParenImpCasts());
  const auto *B =
      dyn_cast<CXXTypeidExpr>(Call.Arguments[0].Source->IgnoreParenImpCasts());
  if (!A || !B || A->isPotentiallyEvaluated() || B->isPotentiallyEvaluated() ||
      Call.Site->isInstantiationDependent())
    return std::nullopt;
  auto TypeOf = [&](const CXXTypeidExpr *E) {
    return E->isTypeOperand() ? E->getTypeOperand(Call.Callee->getASTContext())
                              : E->getExprOperand()->getType();
  };
  return ASTContext::hasSameUnqualifiedType(TypeOf(A), TypeOf(B)) ==
         (Operator == OO_EqualEqual);
}

std::optional<Value> callLibrary(Machine &M, const Invocation &Call) {
  if (Call.Self.Source &&
      models::classify(Call.SelfType) != models::Class::None)
    return callContainer(M, Call);
  const Operation Does = models::operationOf(*Call.Callee);
  const size_t Count = Call.Arguments.size();
  if (Does == Operation::Characters)
    return M.allocate(*Call.Site, {.By = Origin::Source::Container}, nullptr,
                      Life::Alive);
  if (const std::optional<bool> Same = compareTypes(Call))
    return M.Values.number(int64_t{*Same});
  if (Count == 0)
    return std::nullopt;
  const Argument &First = Call.Arguments.front();
  switch (Does) {
  case Operation::Forward:
    return First.Is;
  case Operation::Swap:
    if (Count != 2)
      return std::nullopt;
    swap(M, Call);
    return M.Values.zero();
  case Operation::Min:
  case Operation::Max:
    if (Count != 2)
      return std::nullopt;
    return extreme(M, Call, Does == Operation::Min ? Op::Min : Op::Max);
  case Operation::RoundUp:
    return roundUp(M, First.Is);
  case Operation::MakeOwner:
    return makeOwner(M, Call);
  case Operation::ReadRange:
  case Operation::WriteRange:
  case Operation::CopyRange:

    // Of the methods, only a stream's read and write take a buffer.
    if (Call.Self.Source &&
        (Count != 2 || !Call.Arguments[1].Source->getType()->isIntegerType()))
      return std::nullopt;
    runAlgorithm(M, Call, Does);
    return M.fresh(Call.Site);
  case Operation::StartThread:
    startThread(M, Call);
    return std::nullopt;
  case Operation::Scan:
    scan(M, Call);
    return M.fresh(Call.Site);
  case Operation::Print:
    print(M, Call);
    return M.fresh(Call.Site);
  default:
    return compareIterators(M, Call);
  }
}

} // namespace cudatidy::flow
