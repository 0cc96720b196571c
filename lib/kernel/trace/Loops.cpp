#include "kernel/trace/Tracer.h"
#include "symbolic/Integers.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudatidy::kernel {

// Two turns show a race from one turn to the next. A tree reduction over 1024
// threads is different in each of its turns.
constexpr unsigned UnrolledTurns = 2, UnrolledGeometricTurns = 11;

static const ValueDecl *variableWithin(const Expr *Target) {
  for (;;) {
    Target = Target->IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Target);
        Member && !Member->isArrow())
      Target = Member->getBase();
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Target);
             Element &&
             Element->getLHS()->IgnoreParenImpCasts()->getType()->isArrayType())
      Target = Element->getLHS();
    else
      break;
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Target);
  return Name ? Name->getDecl() : nullptr;
}

// Only a first guess, which saves tracing most loops twice.
static std::set<const ValueDecl *> assignedIn(const Stmt &Whole) {
  std::set<const ValueDecl *> Assigned;
  SmallVector<const Stmt *> Pending{&Whole};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next)
      continue;
    llvm::append_range(Pending, Next->children());
    const auto *E = dyn_cast<Expr>(Next);
    if (!E)
      continue;
    if (const auto Binary = asBinary(*E);
        Binary && BinaryOperator::isAssignmentOp(Binary->Is))
      Assigned.insert(variableWithin(Binary->Left));
    if (const auto Unary = asUnary(*E); Unary && Unary->changesOperand())
      Assigned.insert(variableWithin(Unary->Operand));
  }
  return Assigned;
}

Tracer::Checkpoint Tracer::checkpoint() const {
  return {Now,
          IsAlive,
          Out.Events.size(),
          Out.Tests.size(),
          Current->Returns.size(),
          Out.Exits.size(),
          Out.Loops.size(),
          Out.NarrowSteps.size(),
          Departures};
}

void Tracer::rollBack(const Checkpoint &To) {
  Now = To.Then;
  IsAlive = To.IsAlive;
  Out.Events.resize(To.Events);
  Out.Tests.resize(To.Tests);
  Current->Returns.resize(To.Returns);
  Out.Exits.resize(To.Exits);
  Out.Loops.resize(To.Loops);
  Out.NarrowSteps.resize(To.NarrowSteps);
  Departures = To.Departures;
}

void Tracer::runLoop(const Loop &Each) {
  auto [Entry, IsNew] = Loops.try_emplace(Each.Whole);
  LoopFacts &Facts = Entry->second;
  if (IsNew)
    Facts.Assigned = assignedIn(*Each.Whole);
  if (!Under.UnrollsWaits)
    return summarise(Each, Facts);
  if (!Facts.Waits) {
    const Checkpoint Before = checkpoint();
    summarise(Each, Facts);
    if (!Facts.Waits)
      return;
    rollBack(Before);
  }
  unroll(Each, Facts);
}

void Tracer::runOnce(const Stmt *Body) {
  const State Entry{Now.Guard, Now.Tests};
  const size_t Pending = pendingJumps();
  Jumps Exits;
  turn({.Body = Body}, Exits, false);
  for (const State &Exit : Exits.Breaks)
    merge(Make, Now, Exit);
  rejoin(Entry, Pending);
}

// Returns the condition, if it is tested before the body.
Formula Tracer::turn(const Loop &Each, Jumps &Exits, bool Tests) {
  auto Check = [&] {
    run(Each.Variable);
    const bool IsBroken = !Each.Condition && Each.Element;
    if (!Tests || Now.isDead() || (!Each.Condition && !IsBroken))
      return Make.constant(1);
    const Formula Condition = IsBroken
                                  ? Make.variable(FromUnknown, Range::truth())
                                  : test(*Each.Condition);
    Exits.Breaks.push_back(
        split(Condition,
              (IsBroken ? Each.Whole : Each.Condition)->getBeginLoc(), true));
    return Condition;
  };
  const Formula Condition = Each.TestsFirst ? Check() : nullptr;

  const State Entry{Now.Guard, Now.Tests};
  Exits.Outer = std::exchange(Current->Innermost, &Exits);
  Exits.IsLoop = true;
  const size_t Pending = pendingJumps();
  run(Each.Element);
  run(Each.Body);
  for (const State &Skipped : std::exchange(Exits.Continues, {}))
    merge(Make, Now, Skipped);
  rejoin(Entry, Pending);
  Current->Innermost = Exits.Outer;

  run(Each.Increment);
  if (!Each.TestsFirst)
    Check();
  return Condition;
}

// Traces one turn in which what the loop changes is a placeholder, and then
// replaces the placeholders by their values after any number of turns.
void Tracer::summarise(const Loop &Each, LoopFacts &Facts) {
  const Checkpoint Entry = checkpoint();
  std::set<unsigned> Changed;
  for (const Frame *Active = Current; Active; Active = Active->Caller)
    for (const ValueDecl *Variable : Facts.Assigned)
      if (auto Found = Active->Addresses.find(Variable);
          Found != Active->Addresses.end())
        Changed.insert(Found->second.Object);
  const size_t Guessed = Changed.size();

  const Formula IsReached = Make.variable(FromPlaceholder, Range::truth());
  const Formula HasStayed = Make.variable(FromPlaceholder, Range::truth());
  State Start;
  Formula Condition = nullptr, AliveAtStart = nullptr;
  std::set<Cell::Address> Repointed;
  Jumps Exits;
  for (bool IsStable = false; !IsStable;) {
    rollBack(Entry);
    for (Cell &Own : Now.Cells)
      if (Changed.contains(Own.At.first))
        Own.Holds =
            Repointed.contains(Own.At)
                ? Scalar()
                : Scalar{Own.Holds.Object, Make.variable(FromPlaceholder)};
    Now.Guard = Make.both(Now.Guard, IsReached);
    AliveAtStart = IsAlive = Make.both(IsAlive, HasStayed);
    Start = Now;
    Exits = {};
    Condition = turn(Each, Exits);
    if (Out.WasCutShort)
      return rollBack(Entry);
    IsStable = true;
    for (const Cell &Own : Start.Cells) {
      const Scalar End = Now.load(Own.At);
      if (Now.isDead() || End == Own.Holds || !Own.Holds.Number)
        continue;
      IsStable &= !Changed.insert(Own.At.first).second;
      if (End.Object != Own.Holds.Object)
        IsStable &= !Repointed.insert(Own.At).second;
    }
  }
  // Or each loop of a nest would double the turns of those inside it.
  if (Changed.size() != Guessed)
    for (const Frame *Active = Current; Active; Active = Active->Caller)
      for (const auto &[Variable, Address] : Active->Addresses)
        if (Address.isLocal() && Changed.contains(Address.Object))
          Facts.Assigned.insert(Variable);

  std::vector<Carried> Variables;
  for (auto [Before, Own] : llvm::zip(Entry.Then.Cells, Start.Cells))
    if (Changed.contains(Own.At.first) && Own.Holds.Number)
      Variables.push_back(
          {Own.Holds.Number, Before.Holds.Number, Now.load(Own.At).Number});
  Induction Turns(Make, Variables);
  const Formula Repeats = addedSince(Make, Now.Guard, Start.Guard);
  Turns.define(IsReached, Repeats == Condition ? Turns.heldSoFar(Repeats)
                                               : Turns.heldBefore(Repeats));
  Replacements Reached{{IsReached, Make.constant(1)}};
  for (const Formula Part : conjunctsOf(Condition))
    Reached[Make.negate(Part)] = Make.constant(0);
  Turns.define(HasStayed, Turns.heldBefore(Make.substitute(
                              addedSince(Make, IsAlive, AliveAtStart), Reached,
                              FromPlaceholder)));
  Facts.IsGeometric = Turns.isGeometric();
  const auto Inside = llvm::drop_begin(Out.Events, Entry.Events);
  Facts.Waits =
      llvm::any_of(Inside,
                   [](const Event &Made) {
                     return !Made.isAccess() && Made.Is != Event::Kind::Fence;
                   }) &&
      llvm::any_of(Inside, [&](const Event &Made) {
        if (!Made.isAccess())
          return false;
        const Buffer &In = Out.Buffers[Made.In];
        return Under.OrdersGlobalMemory ? In.Is == Buffer::Kind::Global &&
                                              !In.Element.isConstQualified()
                                        : In.isShared();
      });
  noteLoop(Each, Turns, Entry, Start, Condition);
  close(Turns, Entry);

  Exits.Breaks.push_back(std::exchange(Now, Entry.Then));
  for (const auto &[AtReturn, Result] :
       llvm::drop_begin(Current->Returns, Entry.Returns))
    forgetChanges(Start, AtReturn);
  for (const State &Exit : Exits.Breaks)
    forgetChanges(Start, Exit);
  finishLoop(Entry);
}

void Tracer::noteLoop(const Loop &Each, Induction &Turns,
                      const Checkpoint &Entry, const State &Start,
                      Formula Condition) {
  if (!Condition)
    return;
  CountedLoop Made{Each.Whole->getBeginLoc(),
                   Turns.counter(),
                   Make.both(Entry.Then.Guard, Entry.IsAlive),
                   Condition,
                   Entry.Events,
                   Out.Events.size(),
                   Entry.Exits,
                   Out.Exits.size()};
  for (const Cell &Own : Start.Cells)
    if (const Buffer *In = bufferOf(Own.Holds);
        In && Turns.speedsUp(Now.load(Own.At).Number, Own.Holds.Number))
      Made.Drifts.emplace_back(In->Name, MovedAt[Own.At]);
  if (const auto Test =
          Each.Condition ? asBinary(unwrap(*Each.Condition)) : std::nullopt;
      Test && (Test->Is == BO_LT || Test->Is == BO_LE)) {
    auto TypeOf = [&](const Expr *Side) {
      return integerTypeOf(Side->IgnoreParenImpCasts()->getType(),
                           Unit.context());
    };
    Made.IndexType = TypeOf(Test->Left);
    Made.BoundType = TypeOf(Test->Right);
  }
  Out.Loops.push_back(std::move(Made));
}

void Tracer::close(Induction &Turns, const Checkpoint &Entry) {
  for (Exit &Each : llvm::drop_begin(Out.Exits, Entry.Exits))
    for (Formula *Part : {&Each.Cause, &Each.WrittenAt})
      *Part = Turns.inAnyTurn(*Part);
  for (NarrowStep &Each : llvm::drop_begin(Out.NarrowSteps, Entry.NarrowSteps))
    for (Formula *Part : {&Each.Exact, &Each.Guard})
      *Part = Turns.inAnyTurn(*Part);
  for (CountedLoop &Each : llvm::drop_begin(Out.Loops, Entry.Loops))
    for (Formula *Part : {&Each.Guard, &Each.Condition})
      *Part = Turns.inAnyTurn(*Part);
  for (Test &Each : llvm::drop_begin(Out.Tests, Entry.Tests))
    Each.Condition = Turns.inAnyTurn(Each.Condition);
  for (Event &Each : llvm::drop_begin(Out.Events, Entry.Events)) {
    for (Formula *Part : {&Each.Guard, &Each.IsAlive, &Each.Offset, &Each.Bytes,
                          &Each.Stored, &Each.GoesOn, &Each.Result,
                          &Each.UsedIf, &Each.Mask, &Each.Width, &Each.Lane})
      *Part = Turns.inAnyTurn(*Part);
    // A break after a barrier keeps threads from it in the next turn.
    for (const unsigned Later : Now.Tests)
      if (Each.GoesOn && !llvm::is_contained(Each.Tests, Later))
        Each.Tests.push_back(Later);
  }
}

// It is not known which threads returned from within a summarised loop.
void Tracer::finishLoop(const Checkpoint &Entry) {
  IsAlive = Entry.IsAlive;
  if (Departures != Entry.Departures)
    IsAlive = Make.both(IsAlive, Make.variable(FromUnknown, Range::truth()));
  if (Current->Returns.size() == Entry.Returns)
    return;
  Current->Returns.resize(Entry.Returns);
  Current->Returns.emplace_back(
      split(Make.variable(FromUnknown, Range::truth()), {}, false), Value());
}

void Tracer::forgetChanges(const State &Since, const State &Until) {
  for (const Cell &Own : Until.Cells) {
    const Scalar Before = Since.load(Own.At);
    if (Own.Holds != Before || !Before.Number)
      Now.store(Own.At,
                {Own.Holds.Object == Before.Object ? Before.Object : 0});
  }
}

void Tracer::unroll(const Loop &Each, const LoopFacts &Facts) {
  const State Entry = Now;
  const size_t Pending = pendingJumps(), FirstEvent = Out.Events.size();
  Jumps Exits;
  const unsigned Turns =
      Facts.IsGeometric ? UnrolledGeometricTurns : UnrolledTurns;
  for (unsigned Done = 0; Done < Turns && !Now.isDead(); ++Done)
    turn(Each, Exits);

  if (Each.TestsFirst && Each.Condition && !Now.isDead())
    Exits.Breaks.push_back(
        split(test(*Each.Condition), Each.Condition->getExprLoc(), true));
  // Any number of turns later, the last one.
  if (!Now.isDead()) {
    forgetChanges(Entry, State(Now));
    // The turns in between wait as widely as any that was laid out.
    Event::Kind Waits = Event::Kind::WarpBarrier;
    Scope Reach = Scope::Block;
    for (const Event &Made : llvm::drop_begin(Out.Events, FirstEvent))
      if (Made.Is == Event::Kind::BlockBarrier ||
          Made.Is == Event::Kind::Wait) {
        Waits = Event::Kind::Wait;
        Reach = std::max(Reach, Made.Reach);
      }
    emit(Waits, Each.Whole->getBeginLoc()).Reach = Reach;
    turn(Each, Exits, false);
  }
  for (const State &Exit : llvm::reverse(Exits.Breaks))
    merge(Make, Now, Exit);
  rejoin(Entry, Pending);
}

} // namespace cudatidy::kernel
