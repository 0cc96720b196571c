#include "flow/engine/interpreter/Repeats.h"
#include "flow/engine/Merge.h"

using namespace clang;

namespace cudatidy::flow {

/// Until a run has taken so many steps, it follows every call.
constexpr uint64_t StepsBeforeSummaries = 20'000;
constexpr uint64_t StepsOfCostlyCall = 200;
/// A callee's share: it is followed until it has had both.
constexpr uint64_t StepsForOneCallee = 40'000, CallsOfOneCallee = 3;

namespace {

struct CostlyCallee {
  unsigned Calls = 0;
  uint64_t Steps = 0;
  /// By the outline of the call.
  std::map<std::vector<int64_t>, Value> Results;
};

struct Summaries {
  llvm::DenseMap<const FunctionDecl *, CostlyCallee> Of;
};

/// Writes down what a callee can see, without the names of unknowns.
class Outliner {
public:
  explicit Outliner(const Machine &M) : M(M) {}

  void add(Value V);
  void addContents(const Symbol *Root);

  std::vector<int64_t> Words;
  /// A callee that is given a status may decide whether the path goes on.
  bool HasStatus = false;

private:
  const Machine &M;
  llvm::SmallDenseMap<const Symbol *, int64_t, 16> Seen;
};

} // namespace

void Outliner::add(Value V) {
  const Symbol *Root = V.root();
  if (V.Number) {
    const Range Possible = M.rangeOf(V.Number);
    Words.insert(Words.end(),
                 {Possible.Low, Possible.High,
                  M.Now.Facts.truthOf(M.Values, V.Number).has_value()});
  }
  Words.push_back(V.isUndefined() ? -1 : static_cast<int64_t>(V.Measures));
  if (!Root)
    return;
  HasStatus |= Root->Is == Symbol::Kind::Status;
  if (Root->Is == Symbol::Kind::Static)
    Words.push_back(reinterpret_cast<intptr_t>(Root->Declaration));
  if (const Resource *Known = M.Now.resource(Root))
    Words.insert(Words.end(),
                 {M.Around.kindOf(Root), static_cast<int64_t>(Known->Is),
                  Known->Bytes ? Known->Bytes->constant().value_or(-1) : -2,
                  Known->From && Known->From->IsUsed});
  if (V.Pointer)
    Words.push_back(V.Pointer->Offset->constant().value_or(-1));
  addContents(Root);
}

void Outliner::addContents(const Symbol *Root) {
  const ArrayRef<Binding> Inside = M.Now.bindingsOf(Root);
  if (Inside.empty())
    return;
  const auto [Entry, IsNew] = Seen.try_emplace(Root, Seen.size());
  Words.push_back(Entry->second);
  if (IsNew)
    for (const Binding &Each : Inside) {
      Words.push_back(reinterpret_cast<intptr_t>(Each.At->Field));
      add(Each.Holds);
    }
}

Repeat::Repeat(Machine &M, const Invocation &Call, uint64_t Steps)
    : M(M), Call(Call), StepsBefore(Steps) {
  if (Steps < StepsBeforeSummaries / 2 ||
      !M.scratch<Summaries>().Of.contains(Call.Callee))
    return;
  Outliner Seen(M);
  Seen.add(Call.Self.Is);
  for (const Argument &Given : Call.Arguments)
    Seen.add(Given.Is);
  if (Seen.HasStatus)
    return;
  for (const Binding &Each : M.Now.Store)
    if (Each.At->Root->isGlobal())
      Seen.addContents(Each.At->Root);
  Seen.Words.push_back(M.Around.mayRace(M.Now));
  Outline = std::move(Seen.Words);
  Start = M.Now;
}

std::optional<Value> Repeat::recall() {
  if (!Outline || StepsBefore < StepsBeforeSummaries)
    return std::nullopt;
  const auto &Known = M.scratch<Summaries>().Of[Call.Callee].Results;
  const auto Found = Known.find(*Outline);
  if (Found == Known.end())
    return std::nullopt;
  M.noteLimit("repeats of one call");
  // The call may have tested its arguments, and may have ordered queued work.
  for (const Argument &Given : Call.Arguments) {
    llvm::SmallPtrSet<const Symbol *, 8> Unknowns;
    if (Given.Is.Number)
      collectUnknowns(*Given.Is.Number, Unknowns);
    for (const Symbol *Each : Unknowns)
      Each->IsBlurred = true;
  }
  if (M.Around.matters(*M.Whole.Calls.of(Call.Callee)))
    M.Around.finishWork(M.Now);
  return Found->second;
}

bool Repeat::isSpent() {
  if (!Outline)
    return false;
  const CostlyCallee &Known = M.scratch<Summaries>().Of[Call.Callee];
  if (Known.Calls < CallsOfOneCallee || Known.Steps < StepsForOneCallee)
    return false;
  M.noteLimit("repeats of one call");
  return true;
}

void Repeat::remember(const States &Ends, const Place *Result, uint64_t Steps) {
  if (Steps - StepsBefore < StepsOfCostlyCall)
    return;
  CostlyCallee &Known = M.scratch<Summaries>().Of[Call.Callee];
  ++Known.Calls;
  Known.Steps += Steps - StepsBefore;
  if (!Outline || Call.Into)
    return;
  std::optional<Value> Returned;
  for (State End : Ends) {
    const Binding *Bound = End.binding(Result);
    const Value Own = Bound ? Bound->Holds : M.Values.zero();
    if (!Own.constant() || Own != Returned.value_or(Own) ||
        M.Around.mayRace(End))
      return;
    Returned = Own;
    End.Store.erase(Binding::keyOf(Result->Root, Result->Id));
    State Begin = *Start;
    M.Around.finishWork(Begin);
    M.Around.finishWork(End);
    if (compare(M, Begin, End, Difference::Tests) > Difference::Tests)
      return;
  }
  if (Returned)
    Known.Results[*Outline] = *Returned;
}

} // namespace cudatidy::flow
