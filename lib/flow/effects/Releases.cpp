// Ends the life of a resource, unless the release does not fit it.

#include "flow/effects/Calls.h"
#include "flow/engine/Naming.h"

using namespace clang;

namespace cudatidy::flow {

static Fit fitOfAllocator(const Machine &M, const Symbol *Root,
                          StringRef Releaser, bool IsCuda) {
  const Origin *From = M.originOf(Root);
  if (!From)
    return IsCuda && Root->Is == Symbol::Kind::Variable ? Fit::Variable
                                                        : Fit::Right;
  // Code that has asked where a pointer lives picks the release by the answer.
  if (M.Now.resource(Root)->IsExposed)
    return Fit::Right;
  // A copy shows which side a pointer is on, but not who allocated it.
  if (From->By == Origin::Source::CopySide)
    return From->isCuda() && !IsCuda ? Fit::OtherSide : Fit::Right;
  if (From->Allocator && From->Allocator->Does == models::Action::SymbolAddress)
    return Fit::DeviceVariable;
  if (From->By == Origin::Source::Borrowed || (!From->isCuda() && !IsCuda))
    return Fit::Right;
  if (From->Allocator)
    return From->Allocator->From == models::Library::User ||
                   llvm::is_contained(From->Allocator->ReleasedBy, Releaser)
               ? Fit::Right
               : Fit::OtherAllocator;
  if (From->By == Origin::Source::Container)
    return Fit::Container;
  if (From->By == Origin::Source::New)
    return Fit::New;
  return From->isCuda() != IsCuda ? Fit::OtherSide : Fit::Right;
}

bool isLaterMember(const Place &At) {
  return At.Field && !At.Field->getParent()->isUnion() &&
         At.Field->getFieldIndex() != 0;
}

static Fit fitOf(const Machine &M, const Place &At, StringRef Releaser,
                 bool IsCuda) {
  const Origin *From = M.originOf(At.Root);
  const bool IsOurs = IsCuda || (From && From->isCuda());
  if (IsOurs && M.goneResource(At.Root))
    return Fit::AlreadyGone;
  if (Releaser.empty())
    return Fit::Right;
  const Fit Fits = fitOfAllocator(M, At.Root, Releaser, IsCuda);
  return Fits == Fit::Right && IsOurs &&
                 (!At.Offset->is(0) || isLaterMember(At))
             ? Fit::Shifted
             : Fits;
}

void release(Machine &M, const Expr &Site, StringRef Releaser, bool IsCuda,
             const Argument &Pointer, const Symbol *Status) {
  const Symbol *Root =
      Pointer.Is.root() ? Pointer.Is.root()->buffer() : nullptr;
  Release Call{&Site,
               Site.getBeginLoc(),
               {pointerIn(Pointer.Source), Pointer.Is},
               Releaser,
               IsCuda,
               Status};
  const bool IsBroken = Pointer.Source->containsErrors();
  Call.Fits = !Root || IsBroken || M.Now.hasFailed(M.Values, Root)
                  ? Fit::Nothing
                  : fitOf(M, *M.Values.target(Pointer.Is), Releaser, IsCuda);
  M.raise(Call);
  if (IsBroken)
    M.escape(Pointer.Is);
  if (Call.Fits == Fit::Nothing)
    return;
  if (const MemberOrGlobal Home = homeOf(*Root))
    runtimeOf(M).noteRelease(Home, Releaser, Call.At);
  if (Root->Made && Root->Made->Status)
    Root->Made->IsUsed = true;
  // What a wrong release does is undefined, so the resource is judged no more.
  if (Call.Fits != Fit::Right) {
    if (const Resource *Known = M.Now.resource(Root); Known && !Known->isGone())
      M.edit(Root).Is = Life::Alive;
    M.escapeContents(M.Values.place(Root));
  }
  if (const auto Found = M.MayBe.find(Root); Found != M.MayBe.end())
    for (const Symbol *Candidate : Found->second)
      if (const Resource *Known = M.Now.resource(Candidate);
          Known && Known->Is == Life::Owned)
        M.edit(Candidate).Is = Life::Alive;
  if (Call.Fits != Fit::Right || Root->isLocal())
    return;
  M.drop(Root);
  Resource &Released = M.edit(Root);
  Released.markReleased(Call.At);
  Released.ReleasedBy = M.runningDestructor();
  if (IsCuda)
    Released.ReleaseStatus = Status;
}

} // namespace cudatidy::flow
