#include "flow/Runs.h"
#include "facts/Linked.h"
#include "flow/checkers/LaunchExport.h"
#include "flow/effects/ModelledEffects.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudatidy::flow {

using facts::FunctionTraits;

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

static Run runFrom(CudaProgram &Whole, const FunctionTraits &Function,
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
  for (const FunctionDecl *Each : llvm::concat<const FunctionDecl *const>(
           Done.Reached.Followed, Done.Reached.PassedBy))
    Done.Read.push_back({Each});
  Done.Reached.PassedBy.clear();
  return Done;
}

Runs::Runs(CudaProgram &Whole, facts::Statistics &Statistics,
           memo::Memory &Earlier)
    : Whole(Whole), Statistics(Statistics), Earlier(Earlier),
      Chosen(chooseFunctions(Whole)), LinkedStepsLeft(LinkedStepsOfPass) {}

void Runs::add(const FunctionTraits &Function) {
  const uint64_t Allowance = std::max(LinkedStepsLeft / 2, FewestLinkedSteps);
  Run Done = Earlier.recall<Run>(
      std::tuple(memo::Closure{Function.Function}, Allowance, Settled,
                 Whole.Members.attached(),
                 Function.Function->isMain()
                     ? Whole.Members.released()
                     : std::vector<MemberHistories::Key>()),
      [&] { return runFrom(Whole, Function, Allowance); });
  LinkedStepsLeft -= std::min(LinkedStepsLeft, Done.LinkedSteps);
  for (const FunctionDecl *Each : Done.Reached.Followed)
    if (Followed.insert(Each).second)
      Whole.Unparsed.scan(*Each);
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

// One instantiation of a template stands for the rest, as long as those are
// followed from their callers.
void Runs::follow(ArrayRef<const FunctionTraits *> Functions) {
  llvm::DenseSet<const FunctionDecl *> Patterns;
  std::vector<const FunctionTraits *> Rest;
  for (const FunctionTraits *Each : Functions)
    if (const FunctionDecl *Pattern =
            Each->Function->getTemplateInstantiationPattern();
        Pattern && !Each->Callers.empty() &&
        Each->Function->getPrimaryTemplate() &&
        !Patterns.insert(Pattern).second)
      Rest.push_back(Each);
    else if (!All.contains(Each))
      add(*Each);
  for (const FunctionTraits *Each : Rest)
    if (!Followed.contains(Each->Function))
      add(*Each);
}

/// Whether a member that a kernel uses may hold the host's memory.
static bool mayGiveHostMemory(const Run &Done, const MemberHistories &Members) {
  return llvm::any_of(
      Done.Seen.MembersOnDevice, [&](MemberHistories::Key Which) {
        const MemberHistory *History =
            Members.find({Which.first, Which.second});
        return History && (History->From ? !History->From->isCuda()
                                         : !History->Copies.empty());
      });
}

bool Runs::followToLaunches() {
  follow(llvm::filter_to_vector(Chosen, [](const FunctionTraits *Each) {
    return Each->Callers.empty();
  }));
  llvm::DenseSet<SourceLocation> Reached;
  for (const auto &[Function, Done] : All)
    if (!Function->IsInstantiated)
      Reached.insert_range(Done.Seen.LaunchesReached);

  // A launch that an entry point comes to is judged by that alone.
  llvm::SetVector<const FunctionTraits *> Open;
  for (const FunctionTraits *Each : Chosen)
    if (!Followed.contains(Each->Function) ||
        llvm::any_of(Each->Launches,
                     [&](SourceLocation At) { return !Reached.contains(At); }))
      Open.insert(Each);
  for (size_t Next = 0; Next != Open.size(); ++Next)
    Open.insert_range(Open[Next]->Callers);
  follow(llvm::filter_to_vector(
      Chosen, [&](const FunctionTraits *Each) { return Open.contains(Each); }));

  return llvm::all_of(llvm::make_second_range(All), [&](const Run &Done) {
    return Done.Reported.Made.empty() &&
           !mayGiveHostMemory(Done, Whole.Members);
  });
}

void Runs::followEach() {
  follow(Chosen);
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
  Settled = Earlier.hashOf(Whole.Members.facts());
  const llvm::DenseSet<const FunctionTraits *> Users =
      usersOfKnownMembers(Whole);
  for (const FunctionTraits &Function : Whole.Calls.functions()) {
    if (!Users.contains(&Function) || Function.IsInstantiated ||
        isOnlyCalled(Whole, Function))
      continue;
    const auto *First = All.find(&Function);
    if (First == All.end()
            ? !Function.has(facts::UsesCuda)
            : llvm::any_of(First->second.Seen.MembersRead, [&](auto *Named) {
                return Whole.Members.isKnown(Named);
              }))
      add(Function);
  }
}

} // namespace cudatidy::flow
