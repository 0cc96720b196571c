// Runs the passes, and brings their findings and launches together.

#include "flow/Analysis.h"
#include "facts/Linked.h"
#include "flow/Runs.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/Timer.h"

using namespace clang;

namespace cudatidy::flow {

using facts::FunctionTraits;

/// Whether the function may run on the device, where its pointers are at home.
static bool mayRunOnDevice(const FunctionTraits &Traits) {
  const FunctionDecl &Function = *Traits.Function;
  const auto *Device = Function.getAttr<CUDADeviceAttr>();
  if (Device && !Device->isImplicit())
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const bool IsLambda = Method && Method->getParent()->isLambda();
  return (IsLambda || Function.isConstexpr()) && !Traits.has(facts::UsesCuda);
}

/// Whether a function's launch was also reached from a caller, which knows
/// more of its arguments. Functions that lead to each other all keep theirs.
static bool isReachedFromAbove(const FunctionTraits &Function, const Expr &Site,
                               const Outcomes &All) {
  return llvm::any_of(Function.Callers, [&](const FunctionTraits *Caller) {
    const auto *Above = All.find(Caller);
    return Above != All.end() && !Caller->IsInstantiated &&
           Caller->Ring != Function.Ring &&
           Above->second.Seen.LaunchesReached.contains(Site.getBeginLoc());
  });
}

static std::vector<kernel::Launch> gatherLaunches(Outcomes &All) {
  std::vector<kernel::Launch> Launches;
  llvm::DenseSet<const Expr *> FromEntryPoints;
  for (const bool IsEntryPoint : {true, false})
    for (auto &[Function, Found] : All)
      if (Function->Callers.empty() == IsEntryPoint &&
          !Function->IsInstantiated)
        for (kernel::Launch &Each : Found.Launches) {
          if (IsEntryPoint)
            FromEntryPoints.insert(Each.Site);
          if (IsEntryPoint || (!FromEntryPoints.contains(Each.Site) &&
                               !isReachedFromAbove(*Function, *Each.Site, All)))
            Launches.push_back(std::move(Each));
        }
  return Launches;
}

static void count(const CudaProgram &Whole, const Outcomes &All,
                  const SourceManager &Sources, facts::Statistics &Counts) {
  // A launch counts once, however many copies of it a macro makes.
  llvm::DenseSet<SourceLocation> Launches, Reached;
  const auto Written = [&](SourceLocation At) {
    return Sources.getSpellingLoc(At);
  };
  for (const FunctionTraits &Each : Whole.Calls.functions())
    if (!facts::isLinked(*Each.Function))
      Launches.insert_range(llvm::map_range(Each.Launches, Written));
  for (const auto &[Function, Found] : All) {
    Reached.insert_range(llvm::map_range(Found.Seen.LaunchesReached, Written));
    if (Found.Reached.IsCutShort)
      Counts.CutShort.push_back(Function->Function->getQualifiedNameAsString());
  }
  Counts.Functions = All.size();
  Counts.Launches = Launches.size();
  Counts.LaunchesReached = llvm::count_if(
      Launches, [&](SourceLocation At) { return Reached.contains(At); });
}

Result analyze(const facts::Unit &Unit, kernel::Summaries &Kernels,
               const Options &Chosen, facts::Statistics &Statistics,
               memo::Memory &Earlier) {
  const double Start = llvm::TimeRecord::getCurrentTime().getProcessTime();
  const SourceManager &Sources = Unit.context().getSourceManager();
  CudaProgram Whole(Unit, Kernels, Chosen);
  if (!Whole.Calls.usesCuda())
    return {};

  Runs Passes(Whole, Statistics, Earlier);
  Outcomes &All = Passes.All;
  const bool IsDone = Chosen.RepeatsHostSide && Passes.followToLaunches();
  if (!IsDone)
    Passes.followEach();
  std::vector<kernel::Launch> Launches = gatherLaunches(All);
  // Only checkers gain by what the members always hold.
  if (!IsDone && (!Chosen.Checkers.empty() || !Chosen.Searches.empty()))
    Passes.followUsersOfMembers();

  Findings Reported;
  for (auto &[Function, Found] : All) {
    // These still show what a fix has to suit.
    if (mayRunOnDevice(*Function) || Function->IsInstantiated)
      Found.Reported.Made.clear();
    Reported.add(std::move(Found.Reported));
  }
  for (const Options::UnitSearch Search : Chosen.Searches)
    Search(Whole, Reported);
  Result Made{std::move(Reported).settle(Sources)};
  Made.Launches = std::move(Launches);
  llvm::erase_if(Made.Launches, [&](const kernel::Launch &Each) {
    const FunctionDecl *Kernel = Unit.definition(Each.Kernel);
    return facts::isLinked(Each.Site->getBeginLoc(),
                           Unit.context().getSourceManager()) &&
           (!Kernel || facts::isLinked(*Kernel));
  });
  count(Whole, All, Unit.context().getSourceManager(), Statistics);
  Statistics.FlowSeconds =
      llvm::TimeRecord::getCurrentTime().getProcessTime() - Start;
  return Made;
}

} // namespace cudatidy::flow
