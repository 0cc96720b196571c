// What code that we do not follow may do to the memory that it can reach.

#include "flow/engine/Machine.h"

using namespace clang;

namespace cudatidy::flow {

void Machine::escapeRoot(const Symbol *Root,
                         llvm::DenseSet<const Symbol *> &Visited) {
  Root = Root ? Root->buffer() : nullptr;
  if (!Root || !Visited.insert(Root).second)
    return;
  Around.onEscape(*Root);
  if (Root->Made)
    Root->Made->IsTested = true;
  if (const Resource *Known = Now.resource(Root);
      Known && Known->Is == Life::Owned)
    edit(Root).Is = Life::Alive;
  if (const auto Found = MayBe.find(Root); Found != MayBe.end())
    for (const Symbol *Candidate : Found->second)
      escapeRoot(Candidate, Visited);
  for (const Binding &Inside : Now.bindingsOf(Root))
    escapeRoot(Inside.Holds.root(), Visited);
}

void Machine::escape(Value V) {
  llvm::DenseSet<const Symbol *> Visited;
  escapeRoot(V.root(), Visited);
}

void Machine::escapeContents(const Place *Of) {
  for (const Binding &Inside : bindingsAround(Now, Of))
    escape(Inside.Holds);
}

// A place that was never bound keeps its symbol when unknown code runs, so that
// two tests of one member agree. A release must not be remembered, though.
void Machine::reviveLoadedFrom(
    llvm::function_ref<bool(const Place &)> IsChanged) {
  Now.Resources.eraseIf([&](const Resource &Known) {
    if (!Known.isGone())
      return false;
    for (const Place *At = Known.Of->LoadedFrom; At; At = At->Root->LoadedFrom)
      if (IsChanged(*At))
        return true;
    return false;
  });
}

void Machine::replaceByUnknown(const Binding &Old, const void *Site) {
  if (Around.onClobber(*Old.At))
    unbind(Old.At);
  else
    Now.Store.set({Old.At, fresh(Site, {}, Old.At->Id)});
}

void Machine::clobber(const Place *At, const void *Site) {
  llvm::SmallSetVector<const Place *, 4> Pending;
  Pending.insert(At);
  for (size_t Next = 0; Next != Pending.size(); ++Next) {
    const Place *Changed = Pending[Next];
    for (const Binding &Old : bindingsAround(Now, Changed)) {
      if (Old.At->Part == part::Held)
        continue;
      escape(Old.Holds);
      if (Old.Holds.Pointer)
        Pending.insert(Old.Holds.Pointer);
      replaceByUnknown(Old, Site);
    }
    reviveLoadedFrom([&](const Place &From) {
      return From.Root == Changed->Root && isAround(&From, Changed);
    });
  }
}

void Machine::clobberGlobals(const void *Site, bool MayRelease,
                             bool OnlyExternal) {
  auto IsReached = [&](const Place &At) {
    return At.Root->isGlobal() &&
           (!OnlyExternal || At.Root->Declaration->isExternallyVisible());
  };
  // A counter or a flag that is forgotten may be what guards an allocation.
  const bool LosesOwnership =
      MayRelease || llvm::any_of(Now.Store, [&](const Binding &Old) {
        return IsReached(*Old.At) && Old.Holds.Number && !Old.Holds.isZero() &&
               !Now.resource(Old.Holds.root());
      });
  for (const Binding &Old : Now.Store.items()) {
    if (!IsReached(*Old.At) ||
        Old.At->Root->Declaration->getType().isConstQualified())
      continue;
    const Resource *Held = Now.resource(Old.Holds.root());
    if (!Held || (Held->isGone() && MayRelease))
      replaceByUnknown(Old, Site);
    else if (LosesOwnership && Held->Is == Life::Owned)
      edit(Held->Of).Is = Life::Alive;
  }
  if (MayRelease)
    reviveLoadedFrom(IsReached);
}

} // namespace cudatidy::flow
