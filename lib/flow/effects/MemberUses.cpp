// What one run does with members and globals, and what it is told of them.

#include "flow/effects/Runtime.h"
#include "flow/effects/Space.h"

using namespace clang;

namespace cudatidy::flow {

void Runtime::onFirstLoad(const Place &From, const Symbol &Loaded) {
  const MemberOrGlobal Home = memberAt(From);
  if (!Home)
    return;
  Seen.MembersRead.insert(Home.Declaration);
  if (const Origin *Always = Whole.Members.originOf(Home, M.routeTo(&From)))
    M.Now.Resources.set({.Of = &Loaded, .From = Always});
}

bool Runtime::onClobber(const Place &At) {
  const MemberOrGlobal Home = memberAt(At);
  if (Home)
    Seen.MembersRead.insert(Home.Declaration);
  return Home && Whole.Members.isKnown(Home.Declaration);
}

void Runtime::onStore(const Place &Into, Value New) {
  const MemberOrGlobal Home = memberAt(Into);
  const Symbol *Root = New.root();
  if (!Home || New.isUndefined() || New.constant())
    return;
  const MemberOrGlobal Source = Root ? homeOf(*Root) : MemberOrGlobal{};
  const Resource *Known = M.Now.resource(Root);
  const bool IsNew = Root && Root->Is == Symbol::Kind::Allocation && Root->Made;
  if (IsNew) {
    Seen.Members.of(Home).IsAttached |= placementOf(Known).Attachment != 0;
    Root->Made->HeldIn = Home;
    ReleasedMembers.remove(Home.key());
  }
  if (Source && Source != Home) {
    Seen.Members.of(Source).Escapes = true;
    Seen.Members.of(Home).Escapes = true;
  }
  if (Whole.Members.isSettled() || (Source == Home && !IsNew))
    return;
  // A pointer that moves its data to the device lives in both spaces in turn.
  if (IsNew && Known && !isConverted(*Known) &&
      !(Root->Made->Kind == models::Resource::DeviceMemory &&
        HostMembers.contains(Home.key())))
    MemberStores.emplace_back(Home, Root->Made, M.routeTo(&Into));
  else if (Source && !IsNew)
    Seen.Members.of(Home).Copies.insert(Source.key());
  else
    Seen.Members.of(Home).IsMixed = true;
}

void Runtime::onRawCopy(const Symbol &Pointer, const Place &Into) {
  if (const MemberOrGlobal Home = homeOf(Pointer);
      Home && spaceOf(M, Into.Root) == Space::Pageable)
    Seen.Members.of(Home).Escapes = true;
}

void Runtime::onEscape(const Symbol &Root) {
  if (const MemberOrGlobal Home = homeOf(Root)) {
    Seen.Members.of(Home).Escapes = true;
    Seen.Members.of({Home.Declaration, 1}).Escapes = true;
  }
}

void Runtime::noteRelease(MemberOrGlobal Home, StringRef Releaser,
                          SourceLocation At) {
  ReleasedMembers.insert(Home.key());
  Seen.Members.of(Home).Releases.insert({Releaser, At});
}

void Runtime::finish(const FunctionDecl &Outermost) {
  for (const auto &[Into, From, By] : MemberStores)
    Seen.Members.noteStore(Into, *From, By);
  for (const auto &[Declaration, Depth] : ReleasedMembers)
    Seen.Members.of({Declaration, Depth}).ReleasedBy.insert(&Outermost);
}

} // namespace cudatidy::flow
