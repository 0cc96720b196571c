#include "flow/checkers/WrongReleases.h"
#include "facts/Call.h"
#include "facts/Syntax.h"
#include "flow/effects/Calls.h"

using namespace clang;

namespace cudatidy::flow {

static WrongRelease describeMisfit(StringRef Releaser, Fit Why,
                                   const Origin *From) {
  WrongRelease Fault{Releaser.str(), Why};
  if (!From)
    return Fault;
  Fault.Noun = nounOf(*From);
  Fault.IsMemory = From->isMemory();
  if (const models::Function *Allocator = From->Allocator) {
    Fault.Allocator = Allocator->Name;
    if (!Allocator->ReleasedBy.empty())
      Fault.Fitting = Allocator->ReleasedBy.front();
  }
  return Fault;
}

// An unknown offset may be zero, but one that a loop has added up is not.
bool WrongReleases::isInterior(const Place &At) const {
  const Polynomial *Offset = M.Values.withoutCounters(At.Offset);
  return isLaterMember(At) ||
         M.Now.Facts.truthOf(M.Values, At.Offset) == true ||
         (!Offset->is(0) &&
          llvm::all_of(Offset->Terms, [](const Monomial &Term) {
            return Term.Coefficient > 0 &&
                   llvm::all_of(factorsOf(Term), [](const Symbol *Factor) {
                     return Factor->Declaration;
                   });
          }));
}

// A driver's status or pointer cannot stand where the runtime's stood, nor a
// status where free() gave nothing and that was used.
bool WrongReleases::canRename(const Release &Call, const Origin &From) const {
  const models::Function *Used = M.Whole.Unit.describe(*Call.Site);
  return Used && From.isMemory() && From.Allocator && !Call.IsBySmartPointer &&
         (Used->From == From.Allocator->From ||
          (!Call.IsCuda && From.Allocator->From == models::Library::Runtime &&
           Call.Site == M.Statement));
}

/// Whether a test, or what sets one of its variables, hands a pointer to a
/// container.
static bool looksUp(const Expr *Test, const ValueDecl &Pointer,
                    const facts::Unit &Unit, bool FollowsVariables = true) {
  bool Does = false;
  facts::forEachStatement(Test, [&](const Stmt &S) {
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&S))
      Does |= !Unit.definition(Call->getMethodDecl()) &&
              llvm::any_of(Call->arguments(), [&](const Expr *Given) {
                return facts::namedBy(*Given->IgnoreImplicit()) == &Pointer;
              });
    else if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
      if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
        Does |= FollowsVariables &&
                looksUp(Variable->getInit(), Pointer, Unit, false);
  });
  return Does;
}

// An allocator's own records say how a pointer is to be released.
bool WrongReleases::isChosenByLookup(const Release &Call) const {
  const ValueDecl *Pointer =
      Call.Pointer.Source ? facts::namedBy(*Call.Pointer.Source) : nullptr;
  for (const Decision *Taken = M.Now.Trail.get(); Taken && Pointer;
       Taken = Taken->Earlier.get())
    if (looksUp(Taken->Branch->getCond(), *Pointer, M.Whole.Unit))
      return true;
  return false;
}

void WrongReleases::onRelease(const Release &Call) {
  if (Call.Fits == Fit::Nothing || !Call.Site)
    return;
  const Access What{Call.Site, Call.Pointer};
  const Place &At = *M.Values.target(Call.Pointer.Is);
  const std::optional<facts::Call> Viewed = facts::asCall(*Call.Site);
  const Expr *Callee =
      Viewed && Viewed->Arguments.size() == 1 ? Viewed->CalleeExpr : nullptr;
  if (llvm::is_contained({Fit::Right, Fit::AlreadyGone, Fit::Shifted},
                         Call.Fits)) {
    if (Callee)
      need(*Callee);
    if (Call.Fits == Fit::Shifted && At.Root->Is == Symbol::Kind::Allocation &&
        isInterior(At) && !isChosenByLookup(Call))
      report(InteriorRelease{Call.Releaser.str()}, What);
    return;
  }
  if (isChosenByLookup(Call))
    return;
  const Origin *From = M.originOf(At.Root);
  WrongRelease Fault = describeMisfit(Call.Releaser, Call.Fits, From);
  Fault.IsBySmartPointer = Call.IsBySmartPointer;
  const std::string Fitting =
      From && canRename(Call, *From) ? Fault.Fitting : "";
  if (Callee)
    need(*Callee, Fitting);
  // Code elsewhere may store other memory in a member or global.
  if (Finding *Made = report(std::move(Fault), What);
      Made && Callee && !Fitting.empty())
    offerFix(*Made, *Callee, Fitting, At.Root->isObject());
}

void findMismatchedMembers(const CudaProgram &Whole, Findings &Into) {
  for (const auto &[Which, History] : Whole.Members.all()) {
    if (!History.IsMixed || History.Releases.empty() || History.Escapes)
      continue;
    for (const Origin &From : History.Allocations) {
      // The device's twin of a struct may be released in another file.
      const bool MayBeTwin = From.Kind == models::Resource::DeviceMemory &&
                             isa<FieldDecl>(Which.first) &&
                             !History.IsSetThroughThis;
      if (MayBeTwin || !From.isMemory() ||
          From.By != Origin::Source::Allocator ||
          From.Allocator->From == models::Library::User ||
          llvm::any_of(History.Releases, [&](const auto &Each) {
            return Each.first.empty() ||
                   llvm::is_contained(From.Allocator->ReleasedBy, Each.first);
          }))
        continue;
      const auto [Releaser, At] = History.Releases.front();
      WrongRelease Fault = describeMisfit(Releaser, Fit::OtherAllocator, &From);
      Fault.StoredAt = From.At;
      Into.Made
          .emplace_back(std::move(Fault), At, Which.first->getNameAsString())
          .blame(At);
    }
  }
}

} // namespace cudatidy::flow
