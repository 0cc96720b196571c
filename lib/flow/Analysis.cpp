// Chooses the functions to follow, and runs the two passes over them.

#include "flow/Analysis.h"
#include "facts/Linked.h"
#include "flow/checkers/LaunchExport.h"
#include "flow/checkers/base/Checker.h"
#include "flow/effects/ModelledEffects.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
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

/// Of the code of other files, only the roots are followed from their start.
static bool isOnlyCalled(const CudaProgram &Whole,
                         const FunctionTraits &Traits) {
  return facts::isLinked(*Traits.Function) &&
         !llvm::is_contained(Whole.Unit.declarations(), Traits.Function);
}

/// The functions that may do something which a checker cares about.
static std::vector<const FunctionTraits *>
chooseFunctions(const CudaProgram &Whole) {
  llvm::DenseSet<const ValueDecl *> CudaMembers;

  llvm::DenseSet<const FunctionTraits *> GetMemory;
  for (const FunctionTraits &Each : Whole.Calls.functions()) {
    if (Each.has(facts::UsesHeap) &&
        Each.Function->getReturnType()->isPointerType())
      GetMemory.insert_range(Each.Callers);
    if (Each.has(facts::UsesCuda))
      CudaMembers.insert_range(Each.NamedMembers);
  }
  std::vector<const FunctionTraits *> Chosen;
  for (const FunctionTraits &Each : Whole.Calls.functions()) {
    // A method's pattern tells the methods that nothing instantiates what the
    // members hold.
    if ((Each.IsInstantiated &&
         (Each.NamedMembers.empty() || !isa<CXXMethodDecl>(Each.Function))) ||
        Each.Function->isDefaulted() || isOnlyCalled(Whole, Each))
      continue;
    if (Each.has(facts::UsesCuda) || (Each.OwnEffects & facts::UsesHeap) ||
        GetMemory.contains(&Each) ||
        llvm::any_of(Each.NamedMembers,
                     [&](auto *Named) { return CudaMembers.contains(Named); }))
      Chosen.push_back(&Each);
  }
  return Chosen;
}

namespace {
struct Run {
  Progress Reached;
  Dealings Seen;
  Findings Reported;
  std::vector<kernel::Launch> Launches;
  uint64_t LinkedSteps = 0;
  bool IsComplete = true;
};

using Outcomes = llvm::MapVector<const FunctionTraits *, Run>;
} // namespace

/// A function that was not followed to its end may release what it names.
static void doubtMembersOf(CudaProgram &Whole, const FunctionTraits &Function,
                           bool MemberHistory::*Doubt) {
  Whole.Delegates.insert(Function.Function);
  for (const ValueDecl *Named : Function.NamedMembers)
    for (const unsigned Depth : {0, 1})
      Whole.Members.of({Named, Depth}).*Doubt = true;
}

/// What one pass over a unit may spend in the code of other files. Each
/// function may take half of what is left, and a little even if nothing is.
constexpr uint64_t LinkedStepsOfPass = 12'000, FewestLinkedSteps = 400;

static Run follow(CudaProgram &Whole, const FunctionTraits &Function,
                  uint64_t LinkedAllowance) {
  Runtime Around(Whole);
  Machine &M = Around.M;
  SmallVector<std::unique_ptr<Checker>> Listening;
  for (const Options::CheckerFactory Make : Whole.Chosen.Checkers)
    Listening.push_back(Make(M));
  // What the members always hold says nothing about a launch's numbers.
  std::optional<LaunchExport> Export;
  if (!Whole.Members.isSettled())
    Export.emplace(M);
  ModelledEffects Outside(M);
  Interpreter Runner(M, Outside);
  const bool IsComplete = Runner.runOutermost(Function, LinkedAllowance);
  Around.finish(*Function.Function);

  Run Done{std::move(M.Reached),
           std::move(Around.Seen),
           {},
           {},
           Runner.linkedSteps(),
           IsComplete};
  for (const std::unique_ptr<Checker> &Each : Listening)
    Done.Reported.add(std::move(Each->Found));
  if (Export)
    Done.Launches = std::move(Export->All);
  return Done;
}

namespace {
/// Follows functions one by one, and keeps what each run shows.
class Runs {
public:
  Runs(CudaProgram &Whole, facts::Statistics &Statistics)
      : Whole(Whole), Statistics(Statistics) {}

  void followEach();
  void followUsersOfMembers();

  Outcomes All;

private:
  void add(const FunctionTraits &Function);

  CudaProgram &Whole;
  facts::Statistics &Statistics;
  llvm::DenseSet<const FunctionDecl *> Followed;
  uint64_t LinkedStepsLeft = LinkedStepsOfPass;
};
} // namespace

void Runs::add(const FunctionTraits &Function) {
  Run Done =
      follow(Whole, Function, std::max(LinkedStepsLeft / 2, FewestLinkedSteps));
  LinkedStepsLeft -= std::min(LinkedStepsLeft, Done.LinkedSteps);
  Followed.insert_range(Done.Reached.Followed);
  Whole.Members.add(std::exchange(Done.Seen.Members, {}));
  if (Done.Seen.Delegates)
    Whole.Delegates.insert(Function.Function);
  if (!Done.IsComplete)
    Done.Reached.Limits.insert("steps in code of other files");
  for (const StringRef Limit : Done.Reached.Limits)
    Statistics.noteLimit(Limit.str(),
                         Function.Function->getQualifiedNameAsString());
  if (!Done.IsComplete) {
    doubtMembersOf(Whole, Function, &MemberHistory::IsInSkippedCode);
    Done = {};
  }
  All[&Function] = std::move(Done);
}

/// The functions that name a member of which something is now known, and their
/// direct callers that may reach it through a getter, or repeat work on it.
static llvm::DenseSet<const FunctionTraits *>
usersOfKnownMembers(const CudaProgram &Whole) {
  llvm::DenseSet<const FunctionTraits *> Users;
  for (const FunctionTraits &Each : Whole.Calls.functions())
    if (llvm::any_of(Each.NamedMembers, [&](auto *Named) {
          return Whole.Members.isKnown(Named);
        })) {
      Users.insert(&Each);
      for (const FunctionTraits *Caller : Each.Callers)
        if (!Each.Function->getReturnType()->isVoidType() ||
            (Caller->HasLoop && Each.has(facts::UsesCuda) &&
             !Caller->Function->isMain()))
          Users.insert(Caller);
    }
  return Users;
}

void Runs::followEach() {
  // A few instantiations of a template stand for the rest, as long as those are
  // followed from their callers.
  constexpr unsigned MostInstantiations = 4;
  llvm::DenseMap<const FunctionDecl *, unsigned> Instantiations;
  std::vector<const FunctionTraits *> Rest;
  for (const FunctionTraits *Each : chooseFunctions(Whole))
    if (const FunctionDecl *Pattern =
            Each->Function->getTemplateInstantiationPattern();
        Pattern && !Each->Callers.empty() &&
        Each->Function->getPrimaryTemplate() &&
        ++Instantiations[Pattern] > MostInstantiations)
      Rest.push_back(Each);
    else
      add(*Each);
  for (const FunctionTraits *Each : Rest)
    if (!Followed.contains(Each->Function))
      add(*Each);
  for (const FunctionTraits &Each : Whole.Calls.functions())
    if (isOnlyCalled(Whole, Each) && !Followed.contains(Each.Function))
      doubtMembersOf(Whole, Each,
                     facts::isLinked(*Each.Function)
                         ? &MemberHistory::IsInSkippedCode
                         : &MemberHistory::Escapes);
}

void Runs::followUsersOfMembers() {
  LinkedStepsLeft = LinkedStepsOfPass;
  Whole.Members.settle(Whole.Unit.context().getSourceManager());
  const llvm::DenseSet<const FunctionTraits *> Users =
      usersOfKnownMembers(Whole);
  for (const FunctionTraits &Function : Whole.Calls.functions()) {
    if (!Users.contains(&Function) || Function.IsInstantiated ||
        isOnlyCalled(Whole, Function))
      continue;
    const auto *Earlier = All.find(&Function);
    if (Earlier == All.end()
            ? !Function.has(facts::UsesCuda)
            : llvm::any_of(Earlier->second.Seen.MembersRead, [&](auto *Named) {
                return Whole.Members.isKnown(Named);
              }))
      add(Function);
  }
}

/// Whether a function's launch was also reached from a caller, which knows
/// more of its arguments. Functions that call each other both keep theirs.
static bool isReachedFromAbove(const FunctionTraits &Function, const Expr &Site,
                               const Outcomes &All) {
  return llvm::any_of(Function.Callers, [&](const FunctionTraits *Caller) {
    const auto *Above = All.find(Caller);
    return Above != All.end() && !Caller->IsInstantiated &&
           !llvm::is_contained(Caller->Callers, &Function) &&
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
               const Options &Chosen, facts::Statistics &Statistics) {
  const double Start = llvm::TimeRecord::getCurrentTime().getProcessTime();
  const SourceManager &Sources = Unit.context().getSourceManager();
  CudaProgram Whole(Unit, Kernels, Chosen);
  if (!Whole.Calls.usesCuda())
    return {};

  Runs Passes(Whole, Statistics);
  Outcomes &All = Passes.All;
  Passes.followEach();
  std::vector<kernel::Launch> Launches = gatherLaunches(All);
  // Only checkers gain by what the members always hold.
  if (!Chosen.Checkers.empty() || !Chosen.Searches.empty())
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
