// Decides which ways a condition can go.

#include "facts/Syntax.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudatidy::flow {

/// Whether a test that did not parse only looks at variables and members.
static bool isBrokenLook(const Expr &Condition) {
  // Clang also marks a sound use of a variable whose initialiser has errors.
  bool IsBroken = false;
  bool Looks = true;
  facts::forEachStatement(&Condition, [&](const Stmt &S) {
    const auto *E = dyn_cast<Expr>(&S);
    IsBroken |= isa<RecoveryExpr>(S);
    Looks &= E && !facts::asCall(*E);
  });
  return IsBroken && Looks;
}

/// What the variables that \p Text names hold. Clang may keep nothing but the
/// text of a test that did not parse.
static SmallVector<Value> valuesNamedIn(const Machine &M, StringRef Text) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t\r\n!=<>&|(),");
  SmallVector<Value> Named;
  for (const Binding &Bound : M.Now.Store)
    if (const VarDecl *Variable = Bound.At->Root->variable();
        Variable && Variable->getIdentifier() &&
        llvm::is_contained(Words, Variable->getName()))
      Named.push_back(Bound.Holds);
  return Named;
}

bool Interpreter::holds(const Expr &Condition) {
  const StringRef Text =
      Condition.containsErrors() ? sourceText(Condition, M.Ast) : StringRef();
  if (Text.empty())
    return branch(Condition, value(Condition));
  for (const Value Operand : valuesNamedIn(M, Text))
    if (Operand.Number)
      M.raise(UnseenTest{Operand});
  Value Tested = value(Condition);
  // Two such tests with the same words are taken to agree.
  if (!Tested.constant() && isBrokenLook(Condition))
    Tested = M.Values.number(
        M.Values.symbol(Symbol::Kind::Opaque, M.Where, nullptr,
                        static_cast<int64_t>(llvm::xxh3_64bits(Text))));
  return branch(Condition, Tested);
}

/// Whether evaluating an expression can neither fork, fault nor change a thing.
static bool isPlainLook(const Expr &Operand) {
  bool IsPlain = !Operand.containsErrors();
  facts::forEachStatement(&Operand, [&](const Stmt &S) {
    if (const auto *Member = dyn_cast<MemberExpr>(&S))
      IsPlain &= !Member->isArrow() || isa<CXXThisExpr>(Member->getBase());
    else if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
      IsPlain &= Binary->isComparisonOp();
    else if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
      IsPlain &= Unary->getOpcode() == UO_LNot;
    else if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
      IsPlain &= !Name->getDecl()->getType()->isReferenceType() &&
                 !Name->getType()->isPointerType();
    else
      IsPlain &=
          isa<ImplicitCastExpr, ParenExpr, IntegerLiteral, CXXThisExpr>(S);
  });
  return IsPlain;
}

// There are two ways for `a && b` to be false, and their join knows nothing of
// a or b. So the outcome of the whole is remembered too.
bool Interpreter::holds(facts::Binary Logical) {
  const auto [Opcode, Left, Right] = Logical;
  const Polynomial *Whole = nullptr;
  if (isPlainLook(*Left) && isPlainLook(*Right))
    if (const Value A = value(*Left), B = value(*Right);
        A.Number && B.Number && !A.constant() && !B.constant())
      Whole = M.Values.number(M.Values.symbol(Symbol::Kind::Opaque, A.Number,
                                              B.Number, Opcode, {0, 1}));
  const bool Outcome = Opcode == BO_LAnd ? holds(*Left) && holds(*Right)
                                         : holds(*Left) || holds(*Right);
  if (Whole && M.Now.isRunning() &&
      !M.Now.Facts.assume(M.Values, Whole, Outcome))
    M.Now.Going.Is = Jump::Kind::End;
  return Outcome;
}

bool Interpreter::branch(const Expr &Condition, Value Tested) {
  if (!M.Now.isRunning())
    return false;
  const Polynomial *Test =
      Tested.isUndefined() ? M.fresh(&Condition).Number : testOf(M, Tested);
  // Only now, so that pointers which nothing tests add nothing to the state.
  llvm::SmallPtrSet<const Symbol *, 4> Unknowns;
  collectUnknowns(*Test, Unknowns);
  Unknowns.remove_if([](const Symbol *Each) { return Each->isOperation(); });
  if (const Symbol *Only = Unknowns.size() == 1 ? *Unknowns.begin() : nullptr;
      Trusted.contains(Only) &&
      !M.Now.Facts.truthOf(M.Values, M.Values.number(Only)))
    M.Now.Facts.assume(M.Values, M.Values.number(Only), true);
  if (const std::optional<bool> Known = M.Now.Facts.truthOf(M.Values, Test))
    return *Known;
  M.raise(Fork{Test});
  const Value Taken = choose(&Condition, [&] {
    Paths Both;
    for (const bool Outcome : {true, false}) {
      State Next = M.Now;
      if (!Next.Facts.assume(M.Values, Test, Outcome))
        continue;
      Both.push_back({std::move(Next), M.Values.number(int64_t{Outcome})});
    }
    return Both;
  });
  return !Taken.isZero();
}

} // namespace cudatidy::flow
