#include "flow/checkers/Races.h"
#include "flow/checkers/ManagedAccesses.h"
#include "flow/checkers/OverdueWork.h"

using namespace clang;

namespace cudatidy::flow {

using OverdueWaits = OverdueWork<Races>;

Races::Races(Machine &M) : Checker(M) {
  hear(&Races::onAccess);
  hear(&Races::onEnqueue);
  hear(&Races::onApiCall);
}

/// Whether a number is positive for the sizes that programs really use.
static bool isUsuallyPositive(const Machine &M, const Polynomial *P) {
  const Range Possible = M.rangeOf(P);
  if (Possible.Low > 0 || Possible.High <= 0)
    return Possible.Low > 0;
  return llvm::all_of(
      P->Terms, [](const Monomial &Term) { return Term.Coefficient > 0; });
}

static const Polynomial *startOf(const Touch &T) {
  return T.At->outermost()->Offset;
}

static bool coversBuffer(const Machine &M, const Touch &T) {
  const Resource *Buffer = M.Now.resource(T.At->Root);
  return Buffer && T.Bytes && T.Bytes == Buffer->Bytes && !T.IsShifted &&
         !T.At->Parent && startOf(T)->is(0);
}

/// Whether a length is made of the same unknowns as its buffer's size. Any
/// other may be capped by rules that we have lost, as that of a last chunk is.
static bool isSizeOfItsOwn(const Machine &M, const Touch &T) {
  const Polynomial *Whole = M.bytesAround(T.At);
  if (!Whole)
    return true;
  llvm::SmallPtrSet<const Symbol *, 8> Unknowns;
  collectUnknowns(*Whole, Unknowns);
  const size_t Before = Unknowns.size();
  collectUnknowns(*T.Bytes, Unknowns);
  return Unknowns.size() == Before;
}

/// Whether \p Inner starts inside \p Outer, in the first turn of any loop.
static bool startsInside(const Machine &M, const Touch &Inner,
                         const Touch &Outer, bool TrustsGuess) {
  ValueFactory &Values = M.Values;
  const Polynomial *Distance = Values.subtract(startOf(Inner), startOf(Outer));
  const Polynomial *First = Values.withoutCounters(Distance);
  if (M.rangeOf(Distance).High < 0 ||
      (Outer.Bytes &&
       M.rangeOf(Values.subtract(Distance, Outer.Bytes)).Low >= 0))
    return false;
  if (First->is(0))
    return true;
  return Outer.Bytes && (TrustsGuess || !Outer.IsGuess) &&
         isSizeOfItsOwn(M, Outer) && isUsuallyPositive(M, First) &&
         isUsuallyPositive(M, Values.subtract(Outer.Bytes, First));
}

static bool conflict(const Machine &M, const Touch &A, const Touch &B,
                     bool TrustsGuess) {
  if (A.At->Root->buffer() != B.At->Root->buffer() ||
      (!A.Writes && !B.Writes) || (A.IsAtomic && B.IsAtomic))
    return false;
  if (A.At->Parent && B.At->Parent)
    return A.At == B.At && !A.IsShifted && !B.IsShifted;
  auto Covers = [&](const Touch &T) {
    return (TrustsGuess || !T.IsGuess) && coversBuffer(M, T);
  };
  if (Covers(A) || Covers(B))
    return true;
  return !A.IsShifted && !B.IsShifted &&
         (startsInside(M, A, B, TrustsGuess) ||
          startsInside(M, B, A, TrustsGuess));
}

static Pending pendingOf(const Machine &M, const Work &Queued, bool Writes) {
  const models::Function *Known = M.Whole.Unit.describe(*Queued.Site);
  return {nameOfCall(*Queued.Site), Queued.Site->getBeginLoc(),
          Known && Known->find(models::Role::Allocates)
              ? Pending::Deed::Allocating
          : Writes ? Pending::Deed::Writing
                   : Pending::Deed::Reading};
}

/// An empty cause is a wait that the platform's own rule asks for.
void Races::shareCause(Finding *Made, const Work &Queued) {
  const Cause *Earlier = recall<OverdueWaits>().causeOf(Queued);
  if (Made && Earlier && Earlier->Of.empty())
    Made->At = {};
  else if (Made && Earlier)
    Made->Cause = *Earlier;
}

void Races::compareWork(const Work &Earlier, const Work &Later) {
  for (const Touch &Mine : Later.Touches)
    for (const Touch &Theirs : Earlier.Touches)
      if (conflict(M, Mine, Theirs, false))
        return shareCause(
            report(StreamsRace{pendingOf(M, Earlier, Theirs.Writes),
                               nameOfCall(*Later.Site), Mine.Writes},
                   *Later.Site, {Mine.Source, M.Values.pointerTo(Mine.At)},
                   Earlier.Site),
            Earlier);
}

void Races::onEnqueue(const Enqueue &Event) {
  for (const Work &Earlier : queueOf(M.Now))
    if (!precedes(M, Earlier, Event.Queued.Stream))
      compareWork(Earlier, Event.Queued);
  if (recall<OverdueWaits>().causeOf(Event.Queued))
    remember(recall<OverdueWaits>().without(Event.Queued));
}

void Races::onApiCall(const ApiCall &Event) {
  const auto &[Known, Call, Result] = Event;
  if (Known.Does != models::Action::ElapsedTime)
    return;
  const auto Operands = llvm::reverse(Known.Operands);
  const auto Last = llvm::find_if(Operands, [](const models::Operand &Each) {
    return Each.Does == models::Role::Event;
  });
  const Argument *End = Call.argument(Last->At);
  for (const Work &Queued : queueOf(M.Now))
    if (End && Queued.RecordsEvent && Queued.RecordsEvent == End->Is.root())
      shareCause(report(EventIncomplete{pendingOf(M, Queued, true)}, *Call.Site,
                        *End, Queued.Site),
                 Queued);
}

bool Races::racesWith(const Access &What, const Work &Queued,
                      const Touch &Theirs) const {
  const Place *At = M.Values.target(What.Pointer.Is);
  if (!conflict(M, {.At = At, .Bytes = What.Bytes, .Writes = What.Writes},
                Theirs, true))
    return false;
  // A program may share memory through system-wide atomics on purpose.
  if (Theirs.IsAtomic &&
      (M.Whole.Calls.asksAbout(models::Capability::PageableAccess) ||
       M.Whole.Calls.asksAbout(models::Capability::ConcurrentManagedAccess)))
    return false;
  const Space Lives = spaceOf(M, At->Root);
  return (Lives != Space::Pageable && Lives != Space::Unknown) ||
         (!Queued.IsKernel && Theirs.Writes && !What.Writes);
}

void Races::onAccess(const Access &What) {
  const Symbol *Root = What.Pointer.Is.root();
  if (What.By != Actor::Host || !Root || queueOf(M.Now).empty() ||
      M.goneResource(Root))
    return;
  if (const Work *Owner = kernelOwning(M, Root))
    return remember(recall<OverdueWaits>().with(M, *Owner, {}));
  const Space Lives = spaceOf(M, Root);
  // A volatile access polls on purpose.
  if (What.IsVolatile || Lives == Space::Device ||
      Lives == Space::DeviceVariable)
    return;
  for (const Work &Queued : llvm::reverse(queueOf(M.Now).items()))
    for (const Touch &Theirs : Queued.Touches) {
      if (!racesWith(What, Queued, Theirs))
        continue;
      const Origin *From = M.originOf(Root);
      const Pending Earlier = pendingOf(M, Queued, Theirs.Writes);
      Finding *Made =
          Lives == Space::Pageable &&
                  !(From && From->By == Origin::Source::CopySide)
              ? report(PageableDownload{Earlier}, What, Queued.Site)
              : report(HostRacesWork{Earlier, What.Writes}, What, Queued.Site);
      if (!Made)
        return;
      if (Lives == Space::Pageable || Lives == Space::Unknown)
        Made->Source.clear();
      shareCause(Made, Queued);
      return remember(recall<OverdueWaits>().with(M, Queued, Made->Cause));
    }
}

} // namespace cudatidy::flow
