// What the direction of a copy and its pointers say about each other.

#include "flow/effects/Calls.h"
#include "flow/effects/Space.h"
#include "flow/engine/Naming.h"

using namespace clang;

namespace cudatidy::flow {

/// Whether a pointer is on the device, if only one answer fits a copy.
static std::optional<bool> livesOnDevice(const Machine &M, const Symbol *Root) {
  switch (spaceOf(M, Root)) {
  case Space::Device:
  case Space::DeviceVariable:
    return true;
  case Space::Pageable:
    return false;
  case Space::Pinned: {
    // Mapped memory has one address for both sides under unified addressing.
    const Origin &From = *M.originOf(Root);
    if (!From.Flags || (*From.Flags & models::flags::HostMapped))
      return std::nullopt;
    return false;
  }
  default:
    return std::nullopt;
  }
}

static void learnSide(Machine &M, const Expr &Site, const Argument &Pointer,
                      bool OnDevice, const Argument &OtherEnd) {
  const Symbol *Root = Pointer.Is.root();
  if (!Root)
    return;
  if (const MemberOrGlobal Home = homeOf(*Root);
      Home && !wholeOf(M).Members.isSettled()) {
    MemberHistory &History = runtimeOf(M).Seen.Members.of(Home);
    // A copy within one object does not show that its type has a twin.
    const Place *Other =
        OtherEnd.Is.root() ? OtherEnd.Is.root()->LoadedFrom : nullptr;
    if (!Other || !Root->LoadedFrom ||
        Other->Parent != Root->LoadedFrom->Parent)
      (OnDevice ? History.IsDeviceSide : History.IsHostSide) = true;
    if (!OnDevice && !Root->isObject())
      runtimeOf(M).noteHostSide(Home);
  }
  // Managed memory may stand on either side, so then a copy proves nothing.
  const bool MayBeManaged = M.Whole.Calls.usesManagedMemory() &&
                            (Root->LoadedFrom || !M.outermost().IsEntryPoint);
  if (Root->isObject() || M.Now.resource(Root) || MayBeManaged)
    return;
  Origin &Learned =
      M.Origins.emplace_back(Origin{.By = Origin::Source::CopySide,
                                    .At = Site.getBeginLoc(),
                                    .Name = spell(Pointer.Source, M.Ast)});
  if (OnDevice)
    Learned.Kind = models::Resource::DeviceMemory;
  M.edit(Root).From = &Learned;
}

bool direct(Machine &M, Direction Copy) {
  for (Direction::End *Each : {&Copy.From, &Copy.To})
    Each->IsOnDevice = livesOnDevice(M, Each->Pointer.Is.root());
  // One address cannot be on both sides.
  if (Copy.isOntoItself() && !Copy.From.IsOnDevice &&
      Copy.From.TakenAsDevice != Copy.To.TakenAsDevice)
    Copy.From.IsOnDevice = Copy.To.IsOnDevice = true;
  M.raise(Copy);
  if (Copy.From.isWrong() || Copy.To.isWrong())
    return false;
  learnSide(M, Copy.Site, Copy.From.Pointer, Copy.From.TakenAsDevice,
            Copy.To.Pointer);
  learnSide(M, Copy.Site, Copy.To.Pointer, Copy.To.TakenAsDevice,
            Copy.From.Pointer);
  return true;
}

} // namespace cudatidy::flow
