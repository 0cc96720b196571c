// Forks, joins and the budget.

#include "facts/Syntax.h"
#include "flow/Merge.h"
#include "flow/Reporting.h"
#include "flow/checkers/Checkers.h"
#include "flow/interpreter/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudatidy::flow {

/// How deep statements and expressions may nest, within an ordinary stack.
constexpr unsigned MaxNesting = 1200;
constexpr unsigned MaxPathsThroughExpression = 96;
/// Steps after which paths are merged harder. Calls are followed for twice as
/// long, and the function is abandoned after ten times as long.
constexpr uint64_t StepsAtEase = 100'000;

States takeIf(States &From, llvm::function_ref<bool(const State &)> Test) {
  if (llvm::all_of(From, Test))
    return std::exchange(From, {});
  States Taken, Left;
  for (State &Each : From)
    (Test(Each) ? Taken : Left).push_back(std::move(Each));
  From = std::move(Left);
  return Taken;
}

bool Interpreter::isHurried() const { return Steps > StepsAtEase; }

bool Interpreter::isExhausted() const { return Steps > 4 * StepsAtEase; }

bool Interpreter::spend() {
  if (!M.Now.isRunning())
    return false;
  if (++Steps < 10 * StepsAtEase + Budget && Nesting < MaxNesting)
    return true;
  M.Found.IsCutShort = true;
  M.Now.Going.Is = Jump::Kind::End;
  return false;
}

void Interpreter::mergeStates(States &All) {
  merge(M.Values, All, isHurried());
}

Value Interpreter::choose(const void *Site, llvm::function_ref<Paths()> Make) {
  Replay &Script = *Replaying;
  if (Script.Next == Script.Choices.size()) {
    Paths Options = Make();
    Script.Choices.push_back({Site, std::move(Options)});
  }
  const Choice &Made = Script.Choices[Script.Next++];
  if (Made.Options.empty() || Made.Site != Site) {
    M.Now.Going.Is = Jump::Kind::End;
    return M.Values.zero();
  }
  M.Now = Made.Options[Made.Taken].End;
  return Made.Options[Made.Taken].Result;
}

void Interpreter::continueWith(const void *Site,
                               llvm::function_ref<States(States)> Run) {
  choose(Site, [&] {
    Paths Found;
    for (State &End : Run({M.Now}))
      Found.push_back({std::move(End), {}});
    return Found;
  });
}

Interpreter::Paths
Interpreter::forEachPath(const State &Start, SourceLocation At,
                         llvm::function_ref<Value()> Evaluate) {
  Replay Script{At};
  const llvm::SaveAndRestore Outer(Replaying, &Script);
  const llvm::SaveAndRestore OuterTemporaries(M.Temporaries, {});
  Paths Found;
  for (unsigned Count = 1;; ++Count) {
    M.Now = Start;
    Script.Next = 0;
    const Value Result = Evaluate();
    while (!M.Temporaries.empty()) {
      const auto [Object, Type] = M.Temporaries.pop_back_val();
      if (M.Now.isRunning() && !Type.isNull())
        destroy(Object, Type);
      else if (!Type.isNull())
        M.escapeContents(Object);
      M.drop(Object->Root);
    }
    const bool IsFollowed = M.Now.Going.Is != Jump::Kind::Throw || TryDepth ||
                            M.Whole.Chosen.FollowsUncaughtThrows;
    if (M.Now.Going.Is != Jump::Kind::End && IsFollowed) {
      collectLeaks(M, At, false);
      Found.push_back({std::move(M.Now), Result});
    }
    std::vector<Choice> &Choices = Script.Choices;
    while (!Choices.empty() &&
           ++Choices.back().Taken >= Choices.back().Options.size())
      Choices.pop_back();
    if (Choices.empty())
      return Found;
    if (Count == MaxPathsThroughExpression) {
      M.Found.IsCutShort = true;
      return Found;
    }
  }
}

States Interpreter::step(States In, SourceLocation At,
                         llvm::function_ref<void()> Evaluate) {
  States Out;
  for (State &Start : In) {
    if (!Start.isRunning()) {
      Out.push_back(std::move(Start));
      continue;
    }
    for (Path &Each : forEachPath(Start, At, [&] {
           Evaluate();
           return Value();
         }))
      Out.push_back(std::move(Each.End));
  }
  return Out;
}

// States that leave by an exception go with the false ones, and pass through
// whatever runs next.
Interpreter::Split Interpreter::split(States In, SourceLocation At,
                                      llvm::function_ref<bool()> Test) {
  Split Out;
  for (State &Start : In) {
    if (!Start.isRunning()) {
      Out.False.push_back(std::move(Start));
      continue;
    }
    for (Path &Each : forEachPath(Start, At, [&] {
           return Value(M.Values.number(int64_t{Test()}));
         }))
      (Each.End.isRunning() && !Each.Result.isZero() ? Out.True : Out.False)
          .push_back(std::move(Each.End));
  }
  mergeStates(Out.True);
  mergeStates(Out.False);
  return Out;
}

Interpreter::Split Interpreter::split(States In, const Expr &Condition) {
  return split(std::move(In), Condition.getBeginLoc(),
               [&] { return holds(Condition); });
}

/// Whether a test that did not parse only looks at variables and members.
static bool isBrokenLook(const Expr &Condition) {
  bool Looks = Condition.containsErrors();
  if (Looks)
    facts::forEachStatement(&Condition, [&](const Stmt &S) {
      const auto *E = dyn_cast<Expr>(&S);
      Looks &= E && !facts::asCall(*E);
    });
  return Looks;
}

bool Interpreter::holds(const Expr &Condition) {
  Value Tested = value(Condition);
  // Two such tests with the same words are taken to agree.
  if (!Tested.constant() && isBrokenLook(Condition))
    if (const StringRef Text = sourceText(M, Condition); !Text.empty())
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
  if (const std::optional<bool> Known = M.Now.Facts.truthOf(M.Values, Test))
    return *Known;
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
