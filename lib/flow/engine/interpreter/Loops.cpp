// The loop policy.
//
// A loop that allocates or otherwise matters gets two real turns, which show
// what one turn leaves for the next, and then one that stands for any later
// turn and for the last. Any other loop gets only that one.

#include "flow/engine/Arithmetic.h"
#include "flow/engine/Merge.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "flow/engine/interpreter/Widening.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::flow {

struct Interpreter::Loop {
  const Stmt *Whole;
  /// Empty for a loop that only a jump ends.
  std::function<Split(States)> Test;
  std::function<States(States)> Body, Step;
  bool TestsFirst = true;
  /// The hidden index of a range-based loop.
  const Place *Index = nullptr;
};

/// Runs body and step; the states that jump out go to \p Left.
States Interpreter::runTurn(const Loop &Shape, States In, States &Left) {
  In = Shape.Body(std::move(In));
  for (State &Each : In)
    if (Each.Going.Is == Jump::Kind::Continue)
      Each.Going = {};
  for (State &Each : takeIf(In, [](auto &Each) { return !Each.isRunning(); })) {
    if (Each.Going.Is == Jump::Kind::Break)
      Each.Going = {};
    Left.push_back(std::move(Each));
  }
  mergeStates(In);
  return Shape.Step ? Shape.Step(std::move(In)) : In;
}

// An element at an unknown index is none in particular, so the first turn is
// run as well, only for its findings, where some element is busy or gone.
void Interpreter::probeFirstTurn(const Loop &Shape, const States &In) {
  States Watched;
  for (const State &Each : In)
    if (Each.isRunning() &&
        (M.Around.isBusy(Each) ||
         llvm::any_of(Each.Resources, [&](const Resource &Known) {
           return Known.isGone() && Known.From &&
                  M.Around.isScarce(*Known.From);
         })))
      Watched.push_back(Each);
  if (Watched.empty() || LoopDepth >= 2 || isHurried())
    return;
  const llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  const llvm::SaveAndRestore Outer(M.Where,
                                   M.Values.context(M.Where, Shape.Whole, ~0U));
  Shape.Body(Shape.Test && Shape.TestsFirst
                 ? Shape.Test(std::move(Watched)).True
                 : std::move(Watched));
}

States Interpreter::runTurns(const Loop &Shape, States In) {
  const LoopFacts &Facts = M.Whole.Loops.of(*Shape.Whole);
  unsigned RealTurns = 0;
  if (Facts.IsPlain)
    probeFirstTurn(Shape, In);
  else if (LoopDepth >= 2 || isHurried())
    RealTurns = 1;
  else
    RealTurns = Facts.Alternates && LoopDepth == 0 ? 3 : 2;
  const llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + !Facts.IsPlain);
  llvm::SaveAndRestore Outer(M.Where);
  States Left = takeIf(In, [](auto &Each) { return !Each.isRunning(); });
  // The exits of a loop whose length is unknown, before its last turn.
  States Early, Before = In;
  // A plain loop is taken to run whatever its length, unless a flag would tell.
  const bool ShowsLength =
      !Facts.IsPlain || llvm::any_of(Facts.Changes, [](const auto &Each) {
        return Each.second.Is == facts::Change::Kind::Literal;
      });
  auto Test = [&](States Starts, bool OnlyAsks) {
    States Staying;
    for (State &Start : Starts) {
      Split Ways = Shape.Test({Start});
      append(Ways.True.empty() ? Left : Early, std::move(Ways.False));
      // The test is made again after the skipped turns, so only what it shows
      // about the loop's length is kept, and none of its effects.
      if (OnlyAsks && !Ways.True.empty()) {
        if (ShowsLength && Ways.True.size() == 1 && !Facts.TestHasEffects)
          Start.Facts = Ways.True.front().Facts;
        Ways.True = {std::move(Start)};
      }
      append(Staying, std::move(Ways.True));
    }
    mergeStates(Staying);
    return Staying;
  };
  for (unsigned Turn = 0; Turn != RealTurns && !In.empty(); ++Turn) {
    M.Where = M.Values.context(Outer.get(), Shape.Whole, Turn);
    if (Shape.Test && (Shape.TestsFirst || Turn > 0))
      In = Test(std::move(In), false);
    Before = In;
    In = runTurn(Shape, std::move(In), Left);
  }

  M.Where = M.Values.context(Outer.get(), Shape.Whole, RealTurns);
  if (Shape.Test && (Shape.TestsFirst || RealTurns > 0))
    In = Test(std::move(In), true);
  if (Facts.IsPlain)
    Early.clear();
  M.Where = M.Values.context(Outer.get(), Shape.Whole, RealTurns + 1);
  for (State &Each : In)
    skipTurns(M, Facts, Shape.Index, Before, Each);
  if (Shape.Test && (Shape.TestsFirst || RealTurns > 0)) {
    Split Ways = Shape.Test(std::move(In));
    In = std::move(Ways.True);
    append(Early, takeIf(Ways.False, [&](auto &) { return In.empty(); }));
  }
  Before = In;
  In = runTurn(Shape, std::move(In), Left);

  M.Where = M.Values.context(Outer.get(), Shape.Whole, RealTurns + 2);
  if (Facts.IsPlain)
    for (State &Each : In)
      widenChanges(M, Facts, Shape.Index, Before, Each);
  States Last;
  if (Shape.Test) {
    Split Ways = Shape.Test(std::move(In));
    // Something that we do not follow must end the loop, perhaps after it has
    // walked on through a list.
    if (Ways.False.empty())
      for (State &Each : Ways.True)
        excuseUnvisited(M, Facts, Each);
    Last = std::move(Ways.False.empty() ? Ways.True : Ways.False);
  }
  // Two loops over one array must not get different lengths by accident, so an
  // early exit is kept only where it makes no difference or is the only one.
  const bool HasExit = !Last.empty();
  for (State &Each : Early)
    if (!HasExit || !Each.isRunning() ||
        llvm::any_of(Last, [&](const State &End) {
          return compare(M, Each, End) <= Difference::Numbers;
        }))
      Left.push_back(std::move(Each));
  append(Last, std::move(Left));
  return Last;
}

static std::optional<bool> literalTruth(const Expr *Condition) {
  const Expr *Bare = Condition ? Condition->IgnoreParenImpCasts() : nullptr;
  if (const auto *Number = dyn_cast_or_null<IntegerLiteral>(Bare))
    return !Number->getValue().isZero();
  if (const auto *Flag = dyn_cast_or_null<CXXBoolLiteralExpr>(Bare))
    return Flag->getValue();
  return Bare ? std::nullopt : std::optional(true);
}

States Interpreter::runLoop(const Stmt &S, States In) {
  const Stmt *Init = nullptr, *Declared = nullptr, *Body = nullptr;
  const Expr *Condition = nullptr, *Increment = nullptr;
  if (const auto *For = dyn_cast<ForStmt>(&S)) {
    std::tie(Init, Declared, Condition, Increment, Body) =
        std::tuple(For->getInit(), For->getConditionVariableDeclStmt(),
                   For->getCond(), For->getInc(), For->getBody());
  } else if (const auto *While = dyn_cast<WhileStmt>(&S)) {
    std::tie(Declared, Condition, Body) =
        std::tuple(While->getConditionVariableDeclStmt(), While->getCond(),
                   While->getBody());
  } else {
    Condition = cast<DoStmt>(S).getCond();
    Body = cast<DoStmt>(S).getBody();
  }
  Loop Shape{
      .Whole = &S,
      .Body = [&](States Each) { return run(Body, std::move(Each)); },
      .Step = [&](States Each) { return run(Increment, std::move(Each)); },
      .TestsFirst = !isa<DoStmt>(S)};
  const std::optional<bool> Fixed = literalTruth(Condition);
  if (Fixed == false && !Shape.TestsFirst) {
    States Left;
    In = runTurn(Shape, std::move(In), Left);
    append(In, std::move(Left));
    return In;
  }
  if (Fixed != true)
    Shape.Test = [&](States Each) {
      return split(run(Declared, std::move(Each)), *Condition);
    };
  return leaveScope({Init, Declared}, runTurns(Shape, run(Init, std::move(In))),
                    S.getEndLoc());
}

States Interpreter::runRangeLoop(const CXXForRangeStmt &For, States In) {
  const Expr &Source = *For.getRangeInit();
  const VarDecl &Variable = *For.getLoopVariable();
  const Symbol *Hidden =
      M.Values.symbol(Symbol::Kind::Temporary, M.Where, &For);
  const Place *Index = M.Values.place(Hidden);
  const Place *First = M.Values.member(Index, part::Data);
  const Place *Count = M.Values.member(Index, part::Size);
  QualType Element = Variable.getType().getNonReferenceType();
  In = step(run(For.getInit(), std::move(In)), For.getBeginLoc(), [&] {
    const Place *Container = place(Source);
    const std::optional<Elements> Held = Outside.elementsOf(
        Container, Source.getType().getNonReferenceType(), Source);
    if (Held) {
      Element = Held->Type;
    } else {
      M.escape(M.load(Container, {}));
      M.escapeContents(Container);
    }
    M.store(Index, M.Values.zero());
    M.store(First, Held ? Held->First : M.fresh(&For));
    M.store(Count, Held ? Held->Count : M.fresh(&For, M.Ast.getSizeType(), 1));
  });
  const QualType Size = M.Ast.getSizeType();
  auto Bind = [&] {
    const Place *Item = M.target(
        advance(M, M.load(First, {}), M.load(Index, Size), Element), &Variable);
    const Place *Into = M.variable(Variable);
    if (Variable.getType()->isReferenceType()) {
      M.store(Into, M.Values.pointerTo(Item));
      return;
    }
    touch(Source, Item, false);
    if (!Element->isRecordType())
      M.store(Into, M.load(Item, Element));
    else if (Element.isTriviallyCopyableType(M.Ast))
      M.copy(Into, Item, Element);
    else if (!Outside.copyModelled(Into, Item, Element))
      M.escapeContents(Item);
  };
  const Loop Shape{
      .Whole = &For,
      .Test =
          [&](States Each) {
            return split(std::move(Each), For.getBeginLoc(), [&] {
              return branch(Source,
                            compute(M, BO_LT, {M.load(Index, Size), Size},
                                    {M.load(Count, Size), Size}));
            });
          },
      .Body =
          [&](States Each) {
            Each = run(For.getBody(),
                       step(std::move(Each), For.getBeginLoc(), Bind));
            return leaveScope({For.getLoopVarStmt()}, std::move(Each),
                              For.getEndLoc());
          },
      .Step =
          [&](States Each) {
            return step(std::move(Each), For.getBeginLoc(), [&] {
              M.store(Index,
                      M.Values.add(M.Values.numberOf(M.load(Index, Size)),
                                   M.Values.number(1)));
            });
          },
      .Index = Index};
  In = runTurns(Shape, std::move(In));
  for (State &Each : In) {
    std::swap(M.Now, Each);
    M.drop(Hidden);
    std::swap(M.Now, Each);
  }
  return leaveScope({For.getInit()}, std::move(In), For.getEndLoc());
}

} // namespace cudatidy::flow
