#include "facts/Multiples.h"
#include "facts/Syntax.h"

using namespace clang;

namespace cudatidy::facts {

static bool givesUp(const Stmt *Branch) {
  if (const auto *Block = dyn_cast<CompoundStmt>(Branch))
    Branch = Block->body_back();
  const auto *Call = dyn_cast_or_null<CallExpr>(Branch);
  return isa_and_present<ReturnStmt>(Branch) ||
         (Call && Call->getDirectCallee() &&
          Call->getDirectCallee()->isNoReturn());
}

int64_t Multiples::demandedOf(const VarDecl &Variable) {
  const auto *In = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  if (!In)
    return 0;
  auto Scan = [&](const Stmt &S) {
    const auto *Remainder = dyn_cast<BinaryOperator>(&S);
    if (Expr::EvalResult Divisor;
        Remainder && Remainder->getOpcode() == BO_Rem &&
        !Remainder->isValueDependent() &&
        Remainder->getRHS()->EvaluateAsInt(Divisor, Variable.getASTContext()))
      Demanded[namedBy(*Remainder->getLHS())] =
          Divisor.Val.getInt().getExtValue();
  };
  if (Scanned.insert(In).second)
    forEachStatement(In->getBody(), [&](const Stmt &S) {
      if (const auto *If = dyn_cast<IfStmt>(&S); If && givesUp(If->getThen()))
        forEachStatement(If->getCond(), Scan);
    });
  return Demanded.lookup(&Variable);
}

} // namespace cudatidy::facts
