#include "flow/engine/State.h"

namespace cudatidy::flow {

MemberOrGlobal memberAt(const Place &At) {
  // A container or smart pointer stands for the pointer that it holds.
  if (At.Part == part::Data)
    return memberAt(*At.Parent);
  if (At.Field && At.Field->getIdentifier()) {
    const bool IsLibraryMember = At.Field->getName().starts_with("_M_");
    return IsLibraryMember ? memberAt(*At.Parent) : MemberOrGlobal{At.Field, 0};
  }
  if (At.Parent)
    return {};
  if (At.Root->isGlobal())
    return {At.Root->Declaration, 0};
  const MemberOrGlobal Outer = homeOf(*At.Root);
  return Outer && Outer.Depth == 0 ? MemberOrGlobal{Outer.Declaration, 1}
                                   : MemberOrGlobal{};
}

MemberOrGlobal homeOf(const Symbol &Pointer) {
  if (Pointer.LoadedFrom)
    return memberAt(*Pointer.LoadedFrom);
  return Pointer.Made ? Pointer.Made->HeldIn : MemberOrGlobal{};
}

} // namespace cudatidy::flow
