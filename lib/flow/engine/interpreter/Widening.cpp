#include "flow/engine/interpreter/Widening.h"
#include "facts/Syntax.h"
#include "flow/engine/Arithmetic.h"

using namespace clang;

namespace cudatidy::flow {

using facts::Change;

static const Polynomial *turns(Machine &M, const Place *Of, int64_t Step) {
  return M.Values.scale(
      M.Values.number(M.Values.symbol(Symbol::Kind::Counter, M.Where, Of, 0,
                                      {0, Range::Max})),
      Step);
}

/// Pointers and statuses stay as they are: one turn's is as good as another's.
static bool isPlainNumber(const State &In, Value V) {
  const Symbol *Root = V.root();
  return V.Number &&
         !(Root && (Root->Is == Symbol::Kind::Status || In.resource(Root)));
}

/// A join inside a loop may give a new name to a number that has not changed.
static bool isSame(Machine &M, const State &Before, Value Old,
                   const State &After, Value New) {
  if (Old == New || !Old.Number)
    return Old == New;
  const Range Is = After.Facts.rangeOf(M.Values, New.Number);
  return Is.Low == Is.High && Is == Before.Facts.rangeOf(M.Values, Old.Number);
}

static Value outcomeOfTurns(Machine &M, const Place *At, QualType Type) {
  const Value Unknown = M.fresh(At, Type);
  Unknown.root()->IsFromSkippedTurns = true;
  return Unknown;
}

/// Whether the skipped turns change a number hangs on tests that were not
/// made, so only its old value is known to be possible.
static Value guess(Machine &M, const Place *At, QualType Type, Value Old,
                   State &In) {
  const Value Unknown = outcomeOfTurns(M, At, Type);
  In.Facts.Past.guess(M.Values, {Unknown.root(), Old.Number});
  return Unknown;
}

/// A flag that is set stays set, whatever its exact value is.
static void forget(Machine &M, const Place *At, Value Old, State &In) {
  const Value Unknown = guess(M, At, {}, Old, In);
  In.Store.set({At, Unknown});
  if (In.Facts.truthOf(M.Values, Old.Number) == true)
    In.Facts.assume(M.Values, Unknown.Number, true);
}

void widenChanges(Machine &M, const LoopFacts &Loop, const Place *Index,
                  const States &Before, State &After) {
  if (Before.empty())
    return;
  for (const Binding &Bound : After.Store.items()) {
    const Place *At = Bound.At;
    if (At == Index || !isPlainNumber(After, Bound.Holds) ||
        (!At->Parent && Loop.Changes.contains(At->Root->variable())) ||
        llvm::any_of(Before, [&](const State &Start) {
          const Binding *Old = Start.binding(At);
          return Old && isSame(M, Start, Old->Holds, After, Bound.Holds);
        }))
      continue;
    const Binding *Old = Before.front().binding(At);
    const Polynomial *Was =
        Old ? Old->Holds.Number : M.Values.number(M.Values.initial(At));
    if (!Was || !isPlainNumber(Before.front(), Was) || Bound.Holds.isZero())
      continue;
    if (const std::optional<int64_t> Step =
            M.Values.subtract(Bound.Holds.Number, Was)->constant())
      After.Store.set({At, M.Values.add(Bound.Holds.Number,
                                        turns(M, At, *Step < 0 ? -1 : 1))});
    else if (Old)
      forget(M, At, Bound.Holds, After);
  }
}

void excuseUnvisited(Machine &M, const LoopFacts &Loop, State &After) {
  M.Now = std::move(After);
  for (const auto &[Variable, How] : Loop.Changes)
    if (const Binding *Bound = M.Now.binding(M.variable(*Variable));
        Bound && Bound->Holds.Pointer)
      M.escapeContents(Bound->Holds.Pointer);
  After = std::move(M.Now);
}

void skipTurns(Machine &M, const LoopFacts &Loop, const Place *Index,
               const States &Before, State &After) {
  if (!Loop.IsPlain)
    widenChanges(M, Loop, Index, Before, After);
  // A buffer that a turn allocates may have another size in another turn.
  if (!Loop.IsPlain && !Before.empty())
    for (Resource &Each : After.Resources.edit())
      if (Each.From && !Before.front().resource(Each.Of) &&
          llvm::none_of(Before.front().Resources, [&](const Resource &Earlier) {
            return Earlier.From &&
                   Earlier.From->InnerAt == Each.From->InnerAt &&
                   Earlier.Bytes == Each.Bytes;
          }))
        Each.Bytes = nullptr;
  M.Now = std::move(After);
  if (Index)
    M.store(Index, M.Values.add(M.Values.numberOf(M.load(Index, {})),
                                turns(M, Index, 1)));
  for (const auto &[Variable, How] : Loop.Changes) {
    const Place *At = M.Current->Aliases.lookup(Variable);
    At = At ? At : M.variable(*Variable);
    const QualType Type = Variable->getType().getNonReferenceType();
    if (Variable->getType()->isReferenceType() && At == M.variable(*Variable))
      At = M.target(M.load(At, {}), Variable);
    const Value Old = M.load(At, Type);
    if (How.Is == Change::Kind::Steps && !Type->isFloatingType())
      M.store(At, compute(M, BO_Add, {Old, Type},
                          {turns(M, At, How.Step), M.Ast.IntTy}));
    else if (isPlainNumber(M.Now, Old) &&
             (Loop.IsPlain ||
              (How.Is == Change::Kind::Other && !Type->isPointerType())))
      M.store(At, How.Is == Change::Kind::Literal
                      ? guess(M, At, Type, Old, M.Now)
                      : outcomeOfTurns(M, At, Type));
  }
  After = std::move(M.Now);
}

} // namespace cudatidy::flow
