#include "flow/checkers/Leaks.h"
#include "facts/Syntax.h"

using namespace clang;

namespace cudatidy::flow {

using When = Leak::When;

namespace {
/// If the last things that a path did with CUDA memory were frees: the
/// functions that made or freed those buffers, and the last free's status.
struct ClosingFrees {
  SmallVector<const FunctionDecl *, 2> Functions;
  const Symbol *Status = nullptr;

  void join(const ClosingFrees &Other) {
    if (Functions.empty())
      *this = Other;
  }
};
} // namespace

Leaks::Leaks(Machine &M) : Checker(M) {
  hear(&Leaks::onLoss);
  hear(&Leaks::onProcessEnd);
  hear(&Leaks::onRelease);
  hear(&Leaks::onAllocation);
  hear(&Leaks::onTransfer);
  hear(&Leaks::onLaunch);
  hear(&Leaks::onApiCall);
  hear(&Leaks::onAccess);
  hear(&Leaks::onUnseenTest);
  hear(&Leaks::onFork);
}

void Leaks::onRelease(const Release &Call) {
  if (Call.IsBySmartPointer)
    return;
  const Origin *From = M.originOf(Call.Pointer.Is.root());
  ClosingFrees Frees = recall<ClosingFrees>();
  if (Call.Fits != Fit::Nothing && From && From->isCuda() && From->isMemory() &&
      !M.runningDestructor())
    for (const FunctionDecl *Function : {From->AskedIn, M.Current->Function})
      if (!llvm::is_contained(Frees.Functions, Function))
        Frees.Functions.push_back(Function);
  if (Call.IsCuda)
    Frees.Status = Call.Status;
  if (!Frees.Functions.empty())
    remember(std::move(Frees));
}

void Leaks::endFrees() {
  if (!recall<ClosingFrees>().Functions.empty())
    remember(ClosingFrees());
}

void Leaks::onAllocation(const Allocation &Event) {
  if (Event.Made.Made->isCuda())
    endFrees();
}

void Leaks::onTransfer(const Transfer &Event) {
  if (Event.Known.When != models::Timing::Immediate)
    endFrees();
}

void Leaks::onLaunch(const KernelLaunch &) { endFrees(); }

void Leaks::onApiCall(const ApiCall &Event) {
  Statuses.add(Event);
  if (Event.Known.Does == models::Action::ResetDevice)
    endFrees();
}

// The loss of what was allocated into a copy matters less than the use of the
// pointer that it was meant for.
void Leaks::onAccess(const Access &What) {
  if (What.RequiredAs &&
      (What.Pointer.Is.isUndefined() || What.Pointer.Is.isZero()))
    if (const Origin *Lost = M.latestAllocationIntoCopy())
      Found.Withdrawn.emplace(typeid(Leak).name(), Lost->At);
}

void Leaks::onUnseenTest(const UnseenTest &Event) {
  if (Event.Given.Pointer) {
    AwaitVerdict.insert(Event.Given.root()->Made);
    return;
  }
  llvm::SmallPtrSet<const Symbol *, 4> Unknowns;
  collectUnknowns(*Event.Given.Number, Unknowns);
  for (const Symbol *Each : Unknowns)
    if (Each->Is == Symbol::Kind::Status && Each->Made &&
        !M.Now.Facts.truthOf(M.Values, M.Values.number(Each)))
      AwaitVerdict.insert(Each->Made);
}

void Leaks::onFork(const Fork &Event) {
  for (const Origin *From : AwaitVerdict)
    if (const Polynomial *&Test = Verdicts[From].Test;
        !Test || !M.Now.Facts.truthOf(M.Values, Test))
      Test = Event.Test;
  AwaitVerdict.clear();
}

/// Whether a loss may be only that of an allocation that failed. It is not,
/// once both outcomes of an unseen test of the status have led to a loss.
bool Leaks::mayHaveFailed(const Origin &From) {
  const auto Known = Verdicts.find(&From);
  if (Known == Verdicts.end())
    return false;
  auto &[Test, LostWhen] = Known->second;
  const std::optional<bool> Outcome = M.Now.Facts.truthOf(M.Values, Test);
  if (Outcome && !LostWhen)
    LostWhen = Outcome;
  return Outcome && Outcome == LostWhen;
}

bool Leaks::mustBeReleased(const Resource &Each) {
  return Each.Is == Life::Owned && Each.From->isCuda() &&
         Each.From->By != Origin::Source::Container &&
         !M.Now.hasFailed(M.Values, Each.Of) &&
         !(Each.Bytes && M.rangeOf(Each.Bytes).High <= 0) &&
         !mayHaveFailed(*Each.From);
}

static bool isInLoop(const FunctionDecl &Function, SourceLocation At) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  bool Is = false;
  facts::forEachStatement(Function, [&](const Stmt &S) {
    Is |= isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S) &&
          Sources.isPointWithin(At, S.getBeginLoc(), S.getEndLoc());
  });
  return Is;
}

Finding *Leaks::reportLeak(const Origin &From, When Is, SourceLocation At,
                           bool IsAfterError) {
  // Of the ways in which one allocation leaks, the plainest is shown.
  const bool FollowsFailure = !M.Now.isRunning() && Statuses.haveFailed(M);
  const uint8_t Rank = Is == When::ProgramEnds ? 3
                       : IsAfterError          ? 2
                                               : FollowsFailure;
  const bool HasReleaser =
      From.Allocator && !From.Allocator->ReleasedBy.empty();
  Finding *Made = reportAt(
      Leak{Is, nounOf(From),
           HasReleaser ? From.Allocator->ReleasedBy.front().str() : "",
           M.Current->Function->getNameAsString(), At, IsAfterError,
           (Is == When::Returns ||
            (Is == When::ScopeEnds && !isInLoop(*M.Current->Function, At))) &&
               M.Whole.Unit.usage().runsOnce(*M.Current->Function),
           FollowsFailure},
      From.At, nameOf(From), Rank, &From);
  if (!Made) {
    for (Finding &Earlier : Found.Made)
      if (Earlier.Rank == Rank && Earlier.At == From.At)
        retractDecisions(M, Earlier);
    return nullptr;
  }
  if (From.InnerAt != From.At) {
    Made->InnerAt = From.InnerAt;
    // The last step is the warning's own place.
    Made->Source = storyOf(From, M.Ast);
    Made->Source.pop_back();
  }
  addDecisions(M, *Made, At);
  return Made;
}

bool Leaks::isMissingFromFrees(const Origin &From, Value Code) const {
  const auto &[Functions, Status] = recall<ClosingFrees>();
  if (!From.isMemory() || M.Now.isError(M.Values, Status) ||
      (Code.Number && M.Now.Facts.truthOf(M.Values, Code.Number) == true))
    return false;
  const ValueDecl *Holder = From.HeldIn.Declaration;
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Holder);
      Variable && Variable->isStaticLocal())
    return false;
  return llvm::is_contained(Functions, From.AskedIn) ||
         (!Holder && llvm::is_contained(Functions, M.Current->Function));
}

void Leaks::reportAtExit(const Origin &From, SourceLocation At, Value Code) {
  if (!M.Now.IsOnErrorPath)
    reportLeak(From,
               isMissingFromFrees(From, Code) ? When::MissingFromFrees
                                              : When::ProgramEnds,
               At, false);
}

When Leaks::occasionOf(const Loss &Event, bool LeavesFunction) const {
  if (M.Now.Going.Is == Jump::Kind::Throw)
    return When::Throws;
  if (LeavesFunction)
    return When::Returns;
  if (!M.Now.isRunning())
    return M.Now.Going.Is == Jump::Kind::Continue ? When::TurnEnds
                                                  : When::JumpsOut;
  if (Event.IsEndOfScope)
    return When::ScopeEnds;
  return llvm::any_of(M.Now.Resources,
                      [&](const Resource &Other) {
                        return Event.Reachable.contains(Other.Of) &&
                               Other.Is == Life::Owned &&
                               Other.From->At == Event.Lost.From->At;
                      })
             ? When::AllocatedAgain
             : When::Overwritten;
}

void Leaks::onLoss(const Loss &Event) {
  if (!mustBeReleased(Event.Lost))
    return;
  const Origin &From = *Event.Lost.From;
  const Stmt *Body = M.Current->Function->getBody();
  const bool LeavesFunction =
      M.Now.Going.Is == Jump::Kind::Return ||
      (Event.IsEndOfScope && Event.At == Body->getEndLoc());
  const SourceLocation At = M.Now.isRunning() ? Event.At : M.Now.Going.From;
  if (LeavesFunction && M.Current->Function->isMain()) {
    const Binding *Code = M.Now.binding(M.Current->Result);
    return reportAtExit(From, At, Code ? Code->Holds : Value());
  }
  // A set-up that runs again only because one of its allocations failed.
  const bool IsRetry = !Event.IsEndOfScope && M.Now.isRunning() &&
                       llvm::any_of(M.Origins, [&](const Origin &Each) {
                         return M.Now.isError(M.Values, Each.Status);
                       });
  Finding *Made = reportLeak(From, occasionOf(Event, LeavesFunction), At,
                             M.Now.IsOnErrorPath || IsRetry);
  if (!Made)
    return;
  addCallers(Made->Way, *M.Current, From.AskedIn);
  llvm::erase_if(Made->Way,
                 [&](const Step &Each) { return Each.At == Made->At; });
  const auto *Block = dyn_cast<CompoundStmt>(Body);
  if (!M.Now.isRunning() && Block && Block->body_back()->getBeginLoc() != At)
    Made->Among = At;
}

static bool hasDestructor(const MemberOrGlobal &Holder) {
  const auto *Field = dyn_cast_or_null<FieldDecl>(Holder.Declaration);
  const auto *Class =
      Field ? dyn_cast<CXXRecordDecl>(Field->getParent()) : nullptr;
  return Class && Class->hasUserDeclaredDestructor();
}

void Leaks::onProcessEnd(const ProcessEnd &End) {
  for (const Resource &Each : M.Now.Resources) {
    if (!mustBeReleased(Each))
      continue;
    // A destructor or an exit handler may still release these.
    const MemberOrGlobal Holder = Each.From->HeldIn;
    const MemberHistory *History = wholeOf(M).Members.find(Holder);
    if (!hasDestructor(Holder) && (!History || History->ReleasedBy.empty()))
      reportAtExit(*Each.From, End.At, End.Code);
  }
}

} // namespace cudatidy::flow
