#include "flow/checkers/ManagedAccesses.h"
#include "flow/checkers/OverdueWork.h"

using namespace clang;

namespace cudatidy::flow {

using OverdueKernels = OverdueWork<ManagedAccesses>;

ManagedAccesses::ManagedAccesses(Machine &M) : Checker(M) {
  hear(&ManagedAccesses::onAccess);
  hear(&ManagedAccesses::onEnqueue);
  hear(&ManagedAccesses::onHandOver);
}

static bool isForbidden(const Machine &M) {
  return wholeOf(M).Chosen.ForbidsConcurrentAccess &&
         !M.Whole.Calls.asksAbout(models::Capability::ConcurrentManagedAccess);
}

/// An models::flags::Attach value; 0 for other memory, or if it is not known.
static int64_t attachmentOf(const Machine &M, const Symbol *Root) {
  if (spaceOf(M, Root) != Space::Managed)
    return 0;
  const Resource *Known = M.Now.resource(Root);
  if (const int8_t Attachment = placementOf(Known).Attachment)
    return Attachment;
  // Memory that we did not see allocated may have been attached elsewhere.
  auto IsAttachedIn = [&](const MemberHistories &Members) {
    const MemberHistory *Home = Members.find(
        Root->isGlobal() ? MemberOrGlobal{Root->Declaration} : homeOf(*Root));
    return Home && Home->IsAttached;
  };
  if (Root->Is != Symbol::Kind::Allocation &&
      (IsAttachedIn(wholeOf(M).Members) ||
       IsAttachedIn(runtimeOf(M).Seen.Members)))
    return 0;
  return Known && Known->From ? Known->From->Flags.value_or(0)
                              : models::flags::AttachGlobal;
}

const Work *kernelOwning(const Machine &M, const Symbol *Root) {
  if (!isForbidden(M))
    return nullptr;
  const int64_t Attachment = attachmentOf(M, Root);
  for (const Work &Queued : llvm::reverse(queueOf(M.Now).items()))
    if (Queued.IsKernel &&
        (Attachment == models::flags::AttachGlobal ||
         (Attachment == models::flags::AttachSingle &&
          placementOf(M.Now.resource(Root)).AttachedTo == Queued.Stream)))
      return &Queued;
  return nullptr;
}

void ManagedAccesses::onAccess(const Access &What) {
  const Symbol *Root = What.Pointer.Is.root();
  const Work *Queued = What.By == Actor::Host ? kernelOwning(M, Root) : nullptr;
  if (!Queued || M.goneResource(Root))
    return;
  Finding *Made =
      report(ManagedWhileKernelRuns{nameOfCall(*Queued->Site),
                                    Queued->Site->getBeginLoc(), What.Writes},
             What, Queued->Site);
  const OverdueKernels &Overdue = recall<OverdueKernels>();
  if (const Cause *Earlier = Overdue.causeOf(*Queued); Made && Earlier)
    Made->Cause = *Earlier;
  else if (Made)
    remember(Overdue.with(M, *Queued, Made->Cause));
}

void ManagedAccesses::onEnqueue(const Enqueue &Event) {
  if (recall<OverdueKernels>().causeOf(Event.Queued))
    remember(recall<OverdueKernels>().without(Event.Queued));
}

void ManagedAccesses::onHandOver(const HandOver &Event) {
  if (!isForbidden(M) || !M.Whole.Calls.launchesKernels())
    return;
  constexpr size_t MostObjects = 16;
  llvm::SmallSetVector<const Symbol *, 4> Reached;
  if (Event.Pointer.Is.root())
    Reached.insert(Event.Pointer.Is.root());
  for (size_t Next = 0; Next < std::min(Reached.size(), MostObjects); ++Next) {
    const Symbol *Root = Reached[Next];
    if (attachmentOf(M, Root) == models::flags::AttachGlobal) {
      Access What{&Event.Site,
                  {pointerIn(Event.Pointer.Source),
                   M.Values.pointerTo(M.Values.place(Root))}};
      if (const Origin *From = M.originOf(Root); Next > 0 && From)
        What.Route.Variable = From->Name;
      report(ManagedHandedOver{nameOfCall(Event.Site)}, What);
      return;
    }
    for (const Binding &Inside : M.Now.bindingsOf(Root))
      if (Inside.Holds.root())
        Reached.insert(Inside.Holds.root());
  }
}

} // namespace cudatidy::flow
