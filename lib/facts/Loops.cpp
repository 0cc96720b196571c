#include "facts/Loops.h"
#include "facts/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cudatidy::facts {

static Change changeBy(const Binary &Assignment, const ASTContext &Context) {
  const Expr *Right = Assignment.Right->IgnoreParenCasts();
  if (Assignment.Opcode == BO_Assign)
    return {isa<IntegerLiteral, CXXBoolLiteralExpr>(Right)
                ? Change::Kind::Literal
                : Change::Kind::Other};
  if (Assignment.Opcode != BO_AddAssign && Assignment.Opcode != BO_SubAssign)
    return {};
  int64_t Step = 1;
  if (Expr::EvalResult Constant;
      !Right->isValueDependent() && Right->EvaluateAsInt(Constant, Context))
    Step = Constant.Val.getInt().extOrTrunc(32).getExtValue();
  return {Change::Kind::Steps,
          Assignment.Opcode == BO_AddAssign ? Step : -Step};
}

/// `i % 2`, `i & 1` or `i ^ 1`.
static bool alternates(const Binary &Operator) {
  const auto *Right =
      dyn_cast<IntegerLiteral>(Operator.Right->IgnoreParenCasts());
  return Right && (Operator.Opcode == BO_Rem
                       ? Right->getValue() == 2
                       : llvm::is_contained({BO_And, BO_Xor, BO_XorAssign},
                                            Operator.Opcode) &&
                             Right->getValue() == 1);
}

static void combine(Change &Into, Change Other) {
  if (Into.Is != Other.Is || (Into.Step < 0) != (Other.Step < 0))
    Into = {};
  else if (Into.Step != Other.Step)
    Into.Step = Into.Step < 0 ? -1 : 1;
}

const LoopFacts &Loops::of(const Stmt &Loop) {
  const auto [Entry, IsNew] = Known.try_emplace(&Loop);
  LoopFacts &Facts = Entry->second;
  if (!IsNew)
    return Facts;
  Facts.IsPlain = !(Calls.effectsOf(Loop) & (UsesCuda | UsesHeap));
  llvm::SmallPtrSet<const Decl *, 8> Own;
  auto Note = [&](const Expr &Target, Change How) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(namedBy(Target));
    if (Variable && !Own.contains(Variable))
      if (const auto [Old, IsFirst] = Facts.Changes.insert({Variable, How});
          !IsFirst)
        combine(Old->second, How);
  };
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const Expr *Test = For ? For->getCond() : nullptr;
  if (const auto *While = dyn_cast<WhileStmt>(&Loop))
    Test = While->getCond();
  Facts.TestHasEffects =
      isa<DoStmt>(Loop) || (Test && Test->HasSideEffects(Context, false));
  Facts.TestHasEffects |= Test && (Calls.effectsOf(*Test) & UsesCuda);
  for (const Stmt *Part : Loop.children()) {
    if (For && Part == For->getInit())
      continue;
    forEachStatement(Part, [&](const Stmt &S) {
      if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
        Own.insert_range(Declaration->decls());
      } else if (const std::optional<Binary> Operator = asBinary(S)) {
        Facts.Alternates |= alternates(*Operator);
        if (BinaryOperator::isAssignmentOp(Operator->Opcode))
          Note(*Operator->Left, changeBy(*Operator, Context));
      } else if (const std::optional<Unary> Step = asUnary(S);
                 Step && UnaryOperator::isIncrementDecrementOp(Step->Opcode)) {
        Note(*Step->Operand,
             {Change::Kind::Steps,
              UnaryOperator::isIncrementOp(Step->Opcode) ? 1 : -1});
      }
    });
  }
  return Facts;
}

} // namespace cudatidy::facts
