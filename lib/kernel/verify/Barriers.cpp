#include "kernel/Verifier.h"
#include "kernel/verify/Actors.h"
#include "kernel/verify/Session.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// Small sizes show a divergence too, and are far cheaper to search.
constexpr int64_t MaxFreeValue = 2048;

/// Looks for two threads of a block that part ways before a barrier, or for two
/// blocks that do before a barrier of the grid.
class ThreadPair {
public:
  ThreadPair(Session &Search, Trace &Traced, Source Differs)
      : Search(Search), Traced(Traced), Make(Traced.Make), Differs(Differs),
        Own(Differs == FromThread ? Traced.Thread : Traced.Block) {
    for (auto [First, Second] : llvm::zip(Own, Other))
      Renamed[First] = Second =
          First->isConstant() ? First : Make.variable(Differs, First->Bounds);
  }

  void find(bool OnlyGridTests, std::vector<DivergentBarrier> &Found);

private:
  Formula forOther(Formula F) { return Make.substitute(F, Renamed, Differs); }
  Formula sameDataAgrees(llvm::ArrayRef<Formula> Conditions);
  std::optional<Model> separate(const Event &Barrier);
  std::vector<Test> testsBefore(const Event &Barrier) const;
  const Test *causeOf(ArrayRef<Test> Tests, const Model &Values);

  Session &Search;
  Trace &Traced;
  Formulas &Make;
  /// FromThread or FromBlock, and those indices of the two.
  Source Differs;
  std::array<Formula, 3> Own, Other{};
  Replacements Renamed;
};

} // namespace

// Two threads get different data only from different addresses.
Formula ThreadPair::sameDataAgrees(llvm::ArrayRef<Formula> Conditions) {
  Formula All = Make.constant(1);
  auto IsAbove = [](Formula Part) { return Part->Is != Op::Data; };
  auto HasData = [](Formula Part) { return Part->dependsOn(FromData); };
  for (const Formula Loaded : partsOf(Conditions, IsAbove)) {
    if (IsAbove(Loaded) || !Loaded->dependsOn(Differs))
      continue;
    Formula Allowed = Make.apply(Op::Equal, Loaded, forOther(Loaded));
    for (const Formula Key : partsOf(Loaded, HasData))
      if (!HasData(Key) && Key->dependsOn(Differs))
        Allowed =
            Make.either(Allowed, Make.apply(Op::NotEqual, Key, forOther(Key)));
    All = Make.both(All, Allowed);
  }
  return All;
}

// The grid needs one thread of each block, and CUB an input from each thread.
static bool needsAll(const Event &Barrier, Source Differs) {
  return Barrier.NeedsAll &&
         (Differs == FromBlock) == (Barrier.Reach == Scope::Grid);
}

// What the analysis lost track of is taken to be the same for both threads.
std::optional<Model> ThreadPair::separate(const Event &Barrier) {
  const Formula Reaches = Make.both(Barrier.Guard, Barrier.IsAlive);
  const Formula Skips =
      needsAll(Barrier, Differs)
          ? Make.negate(Reaches)
          : Make.both(Make.negate(Barrier.Guard), Barrier.GoesOn);
  Formula Problem = Make.both(Reaches, forOther(Skips));
  Problem = Make.both(Problem, sameDataAgrees({Reaches, Skips}));
  Problem = withinLaunch(Traced, Problem);
  if (Differs == FromBlock)
    for (auto [First, Second, Extent] : llvm::zip(Own, Other, Traced.GridShape))
      for (const Formula Index : {First, Second})
        Problem = Make.both(Problem, Make.apply(Op::Less, Index, Extent));
  Model Hints;
  for (const Formula Free : variablesOf(Problem, FromHost | FromUnknown)) {
    Problem = Make.both(Problem, Make.apply(Op::LessEqual, Free, MaxFreeValue));
    Hints[Free] = 1;
  }
  return Search.Logic.solve(
      Make.both(Problem, assumptionsOn(Traced, variablesOf(Problem, FromHost))),
      Hints);
}

std::vector<Test> ThreadPair::testsBefore(const Event &Barrier) const {
  std::vector<Test> Tests;
  for (const unsigned Position : Barrier.Tests)
    Tests.push_back(Traced.Tests[Position]);
  if (needsAll(Barrier, Differs))
    for (const Exit &Each : Traced.Exits)
      if (!Each.Cause->dependsOn(FromUnsure) &&
          isMadeFrom(Barrier.IsAlive, Make.negate(Each.Cause)))
        Tests.push_back({Each.Cause, Each.At});
  return Tests;
}

const Test *ThreadPair::causeOf(ArrayRef<Test> Tests, const Model &Values) {
  const Test *Fallback = nullptr;
  for (const Test &Each : Tests) {
    if (!Each.Condition->dependsOn(Differs))
      continue;
    if (evaluate(Each.Condition, Values) !=
        evaluate(forOther(Each.Condition), Values))
      return &Each;
    Fallback = &Each;
  }
  return Fallback;
}

static bool mayDiverge(const Event &Each, Source Differs) {
  if (Each.Is != Event::Kind::BlockBarrier)
    return false;
  // Data that blocks load may well be the same for all of them.
  if (Differs == FromBlock &&
      (Each.Reach != Scope::Grid ||
       Each.Guard->dependsOn(FromUnsure | FromThread) ||
       Each.IsAlive->dependsOn(FromUnsure | FromThread)))
    return false;
  return Each.Guard->dependsOn(Differs) ||
         (needsAll(Each, Differs) && Each.IsAlive->dependsOn(Differs));
}

// Whether a test compares an index in the grid with a size.
static bool testsGridIndex(const Test &Each) {
  return !Each.IsLoop && Each.Condition->dependsOn(FromThread) &&
         Each.Condition->dependsOn(FromBlock) &&
         Each.Condition->dependsOn(FromHost) &&
         !Each.Condition->dependsOn(FromUnsure);
}

// The host may have padded a count that it publishes in constant memory, and we
// do not follow what it copies there.
static bool loopsToPublishedCount(const Test &Each, const Trace &Traced) {
  return Each.IsLoop && Each.Condition->dependsOn(FromData) &&
         llvm::any_of(Traced.Events, [&](const Event &Read) {
           if (Read.Is != Event::Kind::Read || !Read.Result ||
               Read.Result->dependsOn(FromThread))
             return false;
           const VarDecl *Variable = Traced.Buffers[Read.In].Variable;
           return Variable && Variable->hasAttr<CUDAConstantAttr>() &&
                  isMadeFrom(Each.Condition, Read.Result);
         });
}

void ThreadPair::find(bool OnlyGridTests,
                      std::vector<DivergentBarrier> &Found) {
  auto IsWanted = [&](const Test &Each) {
    return OnlyGridTests ? testsGridIndex(Each)
                         : !loopsToPublishedCount(Each, Traced);
  };
  std::map<std::pair<Formula, Formula>, std::optional<Model>> Solved;
  for (const Event &Each : Traced.Events) {
    if (!mayDiverge(Each, Differs))
      continue;
    const std::vector<Test> Tests = testsBefore(Each);
    if (llvm::none_of(Tests, IsWanted))
      continue;
    auto [Entry, IsNew] = Solved.try_emplace(
        {Each.Guard, needsAll(Each, Differs) ? nullptr : Each.GoesOn});
    std::optional<Model> &Values = Entry->second;
    if (IsNew)
      Values = separate(Each);
    const Test *Cause = Values ? causeOf(Tests, *Values) : nullptr;
    if (Cause && IsWanted(*Cause))
      Found.push_back(
          {.Barrier = {Each.At, Each.CalledAt},
           .TestAt = Cause->At,
           .IsLoop = Cause->IsLoop,
           .BlockShape = evaluate(Differs == FromThread ? Traced.BlockShape
                                                        : Traced.GridShape,
                                  *Values),
           .Reaches = evaluate(Own, *Values),
           .Skips = evaluate(Other, *Values),
           .Function = Each.Function.str(),
           .PartsBlocks = Differs == FromBlock,
           .HasLeft = evaluate(forOther(Each.IsAlive), *Values) == 0});
  }
}

static bool hasFixedGrid(const Launch &Each) {
  return llvm::all_of(Each.Grid, [](Formula Extent) {
    return !Extent || Extent->isConstant();
  });
}

static std::vector<DivergentBarrier> divergencesIn(Session &Search,
                                                   const Root &Kernel) {
  auto TraceUnder = [&](Setting Under) {
    Under.TemplateValue = Under.Block[0];
    Under.GuessesBrokenIndices = true;
    return Search.trace(*Kernel.Function, Under);
  };
  std::vector<DivergentBarrier> Found;
  std::set<Triple> Harmless;
  for (const BlockSetting &Under : Search.settingsOf(Kernel)) {
    if (!Found.empty() || Harmless.contains(Under.Block))
      continue;
    const std::unique_ptr<Trace> AnyArguments =
        TraceUnder({.Block = Under.Block});
    bool IsHarmless = true;
    for (const Source Differs : {FromThread, FromBlock}) {
      if (llvm::none_of(AnyArguments->Events, [&](const Event &Each) {
            return mayDiverge(Each, Differs);
          }))
        continue;
      IsHarmless = false;
      if (Under.From)
        ThreadPair(Search, *TraceUnder(Under), Differs).find(false, Found);
      // A kernel tests its index because the test can fail, even if the size
      // that this program happens to use fills every block.
      if (!Under.From || hasFixedGrid(*Under.From))
        ThreadPair(Search, *AnyArguments, Differs)
            .find(Under.From != nullptr, Found);
    }
    if (IsHarmless)
      Harmless.insert(Under.Block);
  }
  return Found;
}

static std::vector<DivergentBarrier> divergentBarriersIn(Session &Search) {
  std::vector<DivergentBarrier> Found;
  for (const Root &Kernel : Search.Instances)
    llvm::append_range(Found, divergencesIn(Search, Kernel));
  return Found;
}

std::vector<DivergentBarrier> findDivergentBarriers(const Subject &Code) {
  llvm::MapVector<SourceLocation, DivergentBarrier> ByTest;
  for (const DivergentBarrier &Each :
       searchEach(Code, "divergent barriers",
                  Code.rootsWith(&Features::HasBarrier), divergentBarriersIn)) {
    const SourceLocation At = Each.Barrier.At;
    DivergentBarrier &First =
        ByTest.try_emplace(Each.TestAt, Each).first->second;
    if (At != First.Barrier.At && !llvm::is_contained(First.Others, At))
      First.Others.push_back(At);
  }
  std::vector<DivergentBarrier> Found;
  for (auto &[TestAt, Each] : ByTest)
    Found.push_back(std::move(Each));
  return Found;
}

} // namespace cudatidy::kernel
