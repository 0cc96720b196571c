// Forks, joins and the budget.

#include "flow/engine/Merge.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::flow {

/// How deep statements and expressions may nest, within an ordinary stack.
constexpr unsigned MaxNesting = 1200;
constexpr unsigned MaxPathsThroughExpression = 96;
/// Steps after which paths are merged harder. Calls are followed for four times
/// as long, and the function is abandoned after ten times as long. Those two
/// get more steps for each function that is met.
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

bool Interpreter::isHurried() const {
  return Steps > StepsAtEase || (Linked.IsRunning && Linked.isSpent());
}

bool Interpreter::isExhausted() const {
  return Steps > 4 * StepsAtEase + Budget;
}

bool Interpreter::spend() {
  if (!M.Now.isRunning())
    return false;
  ++(Linked.IsRunning ? Linked.Steps : Steps);
  Linked.IsAbandoned |= Linked.IsRoot && Linked.isSpent();
  if (Steps + Linked.Steps < 10 * StepsAtEase + Budget &&
      Nesting < MaxNesting && !Linked.IsAbandoned)
    return true;
  M.Reached.IsCutShort = true;
  M.Now.Going.Is = Jump::Kind::End;
  return false;
}

void Interpreter::mergeStates(States &All) {
  if (M.Whole.Paths.JoinsPaths)
    merge(M, All, isHurried());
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
    if (Count == 1)
      M.raise(ExpressionStart{At});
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
                            M.Whole.Paths.FollowsUncaughtThrows;
    if (M.Now.Going.Is != Jump::Kind::End && IsFollowed) {
      M.collectLost(At, false);
      Found.push_back({std::move(M.Now), Result});
    }
    std::vector<Choice> &Choices = Script.Choices;
    while (!Choices.empty() &&
           ++Choices.back().Taken >= Choices.back().Options.size())
      Choices.pop_back();
    if (Choices.empty())
      return Found;
    if (Count == MaxPathsThroughExpression) {
      M.Reached.IsCutShort = true;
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

} // namespace cudatidy::flow
