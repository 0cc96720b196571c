// The values of expressions.
//
// Templates and broken code have no implicit casts, so nothing here relies on
// them: asking for the value of an lvalue reads it.

#include "flow/engine/Arithmetic.h"
#include "flow/engine/Scrutiny.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "symbolic/Integers.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"
#include <cmath>

using namespace clang;

namespace cudatidy::flow {

static const Expr *wrappedBy(const Expr &E) {
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return Full->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bound->getSubExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(&E))
    return Substituted->getReplacement();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&E))
    return Rewritten->getSemanticForm();
  if (const auto *List = dyn_cast<ParenListExpr>(&E))
    return List->getNumExprs() == 1 ? List->getExpr(0) : nullptr;
  const Expr *Inner = E.IgnoreParens();
  return Inner == &E ? nullptr : Inner;
}

const Expr &unwrap(const Expr &E) {
  const Expr *Bare = &E;
  while (const Expr *Inner = wrappedBy(*Bare))
    Bare = Inner;
  return *Bare;
}

bool isAggregate(QualType Type) {
  if (Type.isNull())
    return false;
  // A type that no header declares may as well be a pointer or a handle.
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    return !Record->isInvalidDecl() || !Record->field_empty();
  return Type->isArrayType();
}

static int64_t toInt64(const llvm::APSInt &N) {
  return N.extOrTrunc(64).getSExtValue();
}

static bool namesPlace(const Expr &E) {
  if (const std::optional<facts::Unary> Operator = facts::asUnary(E))
    return Operator->Opcode == UO_Deref;
  return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, clang::StringLiteral,
             CXXDependentScopeMemberExpr, CompoundLiteralExpr,
             MaterializeTemporaryExpr>(E);
}

Value Interpreter::value(const Expr &Wrapped) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!spend())
    return M.Values.zero();
  const Expr &E = unwrap(Wrapped);
  const Value Result = valueOfBare(E);
  if (const Symbol *Unknown = Result.Number ? Result.root() : nullptr;
      Unknown && !Unknown->isOperation() && Unknown->FirstSeenAt.isInvalid()) {
    Unknown->Type = symbolic::integerTypeOf(E.getType(), M.Ast);
    Unknown->FirstSeenAt = E.getExprLoc();
  }
  return Result;
}

Value Interpreter::valueOfBare(const Expr &E) {
  if (E.getType().isNull())
    return giveUpOn(E);
  if (const ValueDecl *Named =
          isa<DeclRefExpr, MemberExpr>(E) ? facts::namedBy(E) : nullptr) {
    std::optional<Value> Found = valueOfConstant(*Named);
    if (!Found)
      Found = read(E, place(E));
    if (Found->Measures == Measure::Unknown && M.Whole.Counts.countsElements(E))
      Found->Measures = Measure::Elements;
    return *Found;
  }
  if (namesPlace(E))
    return read(E, place(E));
  if (const std::optional<facts::Binary> Operator = facts::asBinary(E))
    return valueOfBinary(E, *Operator);
  if (const std::optional<facts::Unary> Operator = facts::asUnary(E))
    return valueOfUnary(E, *Operator);
  if (isAggregate(E.getType()) && !isa<RecoveryExpr>(E))
    return M.Values.pointerTo(place(E));
  if (const auto *Configured = dyn_cast<CUDAKernelCallExpr>(&E))
    return runConfigured(*Configured);
  if (const std::optional<facts::Call> Viewed = facts::asCall(E)) {
    const Value Result = call(*Viewed, nullptr);
    return E.isGLValue() && Viewed->Callee ? read(E, M.target(Result, &E))
                                           : Result;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return valueOfCast(*Cast);
  return valueOfLeaf(E);
}

/// Whether a variable has the value of its initialiser, which this frame has
/// not run: a constant, or a global that the program never changes.
static bool keepsFirstValue(const Machine &M, const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  if (isa<ParmVarDecl>(Variable) || Type.isVolatileQualified() ||
      !(Type->isArithmeticType() || Type->isEnumeralType() ||
        Type->isPointerType()))
    return false;
  if (Type.isConstQualified())
    return Variable.hasGlobalStorage() ||
           Variable.getDeclContext() != M.Current->Function;
  const bool IsPrivate = !Variable.isExternallyVisible() ||
                         (M.Whole.Calls.hasMain() &&
                          !Variable.getFirstDecl()->hasExternalStorage() &&
                          !Variable.isStaticDataMember());
  return Variable.hasGlobalStorage() && IsPrivate &&
         M.Whole.Unit.isProjectCode(Variable) &&
         !M.Whole.Calls.mayChange(Variable) && M.Around.isOrdinary(Variable);
}

std::optional<Value> Interpreter::valueOfConstant(const ValueDecl &Named) {
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named))
    return Enumerator->getDeclContext()->isDependentContext()
               ? std::nullopt
               : std::optional<Value>(
                     M.Values.number(toInt64(Enumerator->getInitVal())));
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable || !keepsFirstValue(M, *Variable))
    return std::nullopt;
  const Expr *Initializer = Variable->getAnyInitializer();
  if (Variable->getType()->isPointerType())
    return Initializer || Variable->isExternallyVisible()
               ? std::nullopt
               : std::optional<Value>(M.Values.zero());
  Expr::EvalResult Constant;
  if (!Initializer || Initializer->isValueDependent() ||
      !Initializer->EvaluateAsRValue(Constant, M.Ast) ||
      Constant.HasSideEffects)
    return std::nullopt;
  // Running the initialiser keeps what its sizeof says about the unit.
  bool HasCall = false;
  facts::forEachStatement(Initializer,
                          [&](const Stmt &S) { HasCall |= isa<CallExpr>(S); });
  if (!HasCall)
    return value(*Initializer);
  if (Constant.Val.isInt())
    return M.Values.number(toInt64(Constant.Val.getInt()));
  return std::nullopt;
}

Value Interpreter::valueOfCast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  const QualType To = Cast.getType();
  if (Cast.getCastKind() == CK_ToVoid && Operand.isGLValue() &&
      !facts::namedBy(Operand)) {
    place(Operand);
    return M.Values.zero();
  }
  if (Cast.isGLValue())
    return read(Cast, place(Cast));
  const Value From = value(Operand);
  if (To->isVoidType()) {
    examine(From);
    return M.Values.zero();
  }
  if (To->isBooleanType() && !Operand.getType()->isBooleanType())
    return From.isUndefined()
               ? M.fresh(&Cast, To)
               : M.Values.logicalNot(M.Values.isZero(testOf(M, From)));
  if (Cast.getCastKind() == CK_Dynamic) {
    M.escape(From);
    return M.fresh(&Cast, To);
  }
  return Cast.getCastKind() == CK_LValueToRValue
             ? From
             : convert(M, {From, Operand.getType()}, To, &Cast);
}

Value Interpreter::valueOfUnary(const Expr &E, facts::Unary Operator) {
  const Expr &Operand = *Operator.Operand;
  if (Operator.Opcode == UO_AddrOf)
    return E.getType()->isMemberPointerType()
               ? M.fresh(&E)
               : M.Values.pointerTo(place(Operand));
  if (UnaryOperator::isIncrementDecrementOp(Operator.Opcode)) {
    const Place *At = place(Operand);
    const Value Old = stepVariable(At, Operator);
    return UnaryOperator::isPostfix(Operator.Opcode)
               ? Old
               : M.load(At, Operand.getType());
  }
  const Value Of = value(Operand);
  switch (Operator.Opcode) {
  case UO_LNot:
    return Of.isUndefined() ? M.fresh(&E, M.Ast.BoolTy)
                            : M.Values.isZero(testOf(M, Of));
  case UO_Minus:
  case UO_Not:
    return convert(
        M,
        {M.Values.subtract(M.Values.number(Operator.Opcode == UO_Not ? -1 : 0),
                           M.Values.numberOf(Of)),
         {}},
        E.getType());
  case UO_Plus:
    return Of;
  default:
    return M.fresh(&E, E.getType());
  }
}

static bool isSmallLiteral(const Expr &E) {
  const auto *Literal = dyn_cast<IntegerLiteral>(E.IgnoreParenImpCasts());
  return Literal && llvm::is_contained({2U, 4U, 8U},
                                       Literal->getValue().getLimitedValue());
}

Value Interpreter::valueOfBinary(const Expr &E, facts::Binary Operator) {
  const auto [Opcode, Left, Right] = Operator;
  if (BinaryOperator::isAssignmentOp(Opcode)) {
    const Place *Into = assign(E, Operator);
    return isAggregate(Left->getType()) ? M.Values.pointerTo(Into)
                                        : M.load(Into, Left->getType());
  }
  if (BinaryOperator::isLogicalOp(Opcode))
    return M.Values.number(int64_t{holds(Operator)});
  const Value A = value(*Left), B = value(*Right);
  if (Opcode == BO_Comma)
    return B;
  if (BinaryOperator::isPtrMemOp(Opcode) || Left->getType()->isRecordType())
    return M.fresh(&E);
  return compute(M, Opcode, {A, facts::typeOf(*Left), isSmallLiteral(*Left)},
                 {B, facts::typeOf(*Right), isSmallLiteral(*Right)}, &E);
}

Value Interpreter::valueOfLeaf(const Expr &E) {
  if (const auto *Literal = dyn_cast<IntegerLiteral>(&E)) {
    Value Made =
        M.Values.number(Literal->getValue().zextOrTrunc(64).getSExtValue());
    if (Literal->getBeginLoc().isMacroID() && M.Whole.Counts.countsElements(E))
      Made.Measures = Measure::Elements;
    return Made;
  }
  if (const auto *Literal = dyn_cast<FloatingLiteral>(&E)) {
    const double N = Literal->getValueAsApproximateDouble();
    return N == std::floor(N) && std::abs(N) < 1e15
               ? M.Values.number(static_cast<int64_t>(N))
               : opaqueFunction(M, M.Values.number(llvm::bit_cast<int64_t>(N)),
                                'f');
  }
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E);
      Size && Size->getKind() == UETT_SizeOf) {
    const QualType Type = Size->isArgumentType()
                              ? Size->getArgumentType()
                              : facts::typeOf(*Size->getArgumentExpr());
    if (!Type->isSpecificBuiltinType(BuiltinType::Dependent))
      return M.sizeOf(Type);
    Value Unknown = M.fresh(&E, M.Ast.getSizeType());
    Unknown.Measures = Measure::MixedBytes;
    return Unknown;
  }
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr,
          CXXScalarValueInitExpr>(E))
    return M.Values.zero();
  if (isa<CXXThisExpr>(E))
    return M.Current->This ? M.Values.pointerTo(M.Current->This) : M.fresh(&E);
  if (isa<CharacterLiteral, CXXBoolLiteralExpr, UnaryExprOrTypeTraitExpr,
          TypeTraitExpr, SizeOfPackExpr, CXXNoexceptExpr, OffsetOfExpr>(E)) {
    Expr::EvalResult Constant;
    return !E.isValueDependent() && E.EvaluateAsInt(Constant, M.Ast)
               ? M.Values.number(toInt64(Constant.Val.getInt()))
               : M.fresh(&E, E.getType());
  }
  return valueOfOther(E);
}

Value Interpreter::valueOfOther(const Expr &E) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return value(holds(*Choice->getCond()) ? *Choice->getTrueExpr()
                                           : *Choice->getFalseExpr());
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return runNew(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E)) {
    runDelete(*Delete);
    return M.Values.zero();
  }
  if (const auto *List = dyn_cast<InitListExpr>(&E);
      List && List->getNumInits() < 2)
    return List->getNumInits() ? value(*List->getInit(0)) : M.Values.zero();
  if (const auto *Cast = dyn_cast<CXXUnresolvedConstructExpr>(&E);
      Cast && Cast->getNumArgs() == 1 && Cast->getType()->isScalarType())
    return value(*Cast->getArg(0));
  if (const auto *Block = dyn_cast<StmtExpr>(&E)) {
    // The scope stays open, so that the last statement can still be read.
    const CompoundStmt &Body = *Block->getSubStmt();
    const auto *Last = E.getType()->isVoidType()
                           ? nullptr
                           : dyn_cast_or_null<Expr>(Body.body_back());
    continueWith(&E, [&](States Ends) {
      for (const Stmt *Each : Body.body())
        Ends = Each == Last ? std::move(Ends) : run(Each, std::move(Ends));
      return Ends;
    });
    return Last ? value(*Last) : M.Values.zero();
  }
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(&E)) {
    giveUpOn(E);
    if (M.Now.isRunning()) {
      M.Now.Going = {Jump::Kind::Throw, nullptr, Throw->getBeginLoc()};
      M.Now.IsOnErrorPath = true;
    }
    return M.Values.zero();
  }
  return giveUpOn(E);
}

static bool isBeforeArrow(const Expr &E, const ASTContext &Ast) {
  const std::optional<Token> Next =
      Lexer::findNextToken(Ast.getSourceManager().getSpellingLoc(E.getEndLoc()),
                           Ast.getSourceManager(), Ast.getLangOpts());
  return Next && Next->is(tok::arrow);
}

Value Interpreter::giveUpOn(const Expr &E) {
  if (!isa<CXXTypeidExpr, GenericSelectionExpr, PseudoObjectExpr>(E))
    for (const Stmt *Child : E.children()) {
      const auto *Operand = dyn_cast_or_null<Expr>(Child);
      if (!Operand)
        continue;
      if (!facts::namedBy(*Operand) || !Operand->isGLValue()) {
        const Value Given = value(*Operand);
        examine(Given);
        M.escape(Given);
        continue;
      }
      const Place *At = place(*Operand);
      const Value Held = M.load(At, Operand->getType());
      examine(Held);
      M.escape(Held);
      // A broken expression may be an assignment.
      if (At->Root->Is != Symbol::Kind::Static &&
          !isBeforeArrow(*Operand, M.Ast) &&
          !Operand->getType().isConstQualified())
        M.clobber(At, Operand);
    }
  // The same undeclared name or template constant means the same each time.
  const StringRef Text =
      Lexer::getSourceText(CharSourceRange::getTokenRange(E.getSourceRange()),
                           M.Ast.getSourceManager(), M.Ast.getLangOpts());
  if (E.children().empty() && !Text.empty())
    return M.Values.number(
        M.Values.symbol(Symbol::Kind::Opaque, nullptr, nullptr,
                        static_cast<int64_t>(llvm::xxh3_64bits(Text))));
  return M.fresh(&E, E.getType());
}

} // namespace cudatidy::flow
