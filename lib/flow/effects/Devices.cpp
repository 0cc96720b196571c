#include "flow/effects/Devices.h"
#include "flow/effects/Events.h"
#include "flow/effects/Space.h"
#include "flow/effects/Streams.h"

using namespace clang;

namespace cudatidy::flow {

const Place *threadSetting(const Machine &M, StringRef Name) {
  return M.Values.member(
      M.Values.place(M.Values.symbol(Symbol::Kind::Static, &M, &M)), Name);
}

static const Place *devicePlace(const Machine &M) {
  return threadSetting(M, "<device>");
}

const Polynomial *currentDevice(const Machine &M) {
  if (const Binding *Chosen = M.Now.binding(devicePlace(M)))
    return M.Values.numberOf(Chosen->Holds);
  return M.outermost().Function->isMain()
             ? M.Values.zero()
             : M.Values.number(M.Values.initial(devicePlace(M)));
}

void selectDevice(Machine &M, const void *Site, Value Device) {
  if (!Device.Number)
    Device = M.fresh(Site, {}, -2);
  M.raise(DeviceSelection{Device.Number});
  if (Device.Number == currentDevice(M))
    return;
  M.Now.Store.set({devicePlace(M), Device});
  for (Resource &Each : M.Now.Resources.edit()) {
    Placement Old = placementOf(&Each);
    Old.PrecedesSwitch = true;
    runtimeOf(M).place(Each, Old);
  }
  // Each device has a default stream of its own.
  editBacklog(M.Now).Queue.eraseIf([](const Work &Each) {
    return llvm::any_of(Each.LaterStreams, isDefaultStream);
  });
  // Kernels on several devices that get one managed buffer divide it up.
  for (Work &Each : editBacklog(M.Now).Queue.edit())
    for (Touch &Part : Each.Touches)
      Part.IsShifted |=
          Each.IsKernel && spaceOf(M, Part.At->Root) == Space::Managed;
}

void forgetDevice(Machine &M, const void *Site) {
  if (M.Whole.Calls.does(models::Action::SelectDevice))
    M.Now.Store.set({devicePlace(M), M.fresh(Site, {}, -2)});
}

bool isFromPool(const Origin &From) {
  return From.isMemory() && From.Allocator &&
         From.Allocator->find(models::Role::Stream);
}

void resetDevice(Machine &M, const Expr &Site, bool IsCurrent) {
  for (Resource &Each : M.Now.Resources.edit()) {
    if (!Each.From || !Each.From->isCuda() || Each.isGone() ||
        (IsCurrent && isFromPool(*Each.From)))
      continue;
    const bool IsSure = IsCurrent &&
                        (!placementOf(&Each).PrecedesSwitch ||
                         placementOf(&Each).Device == currentDevice(M)) &&
                        Each.Is == Life::Owned && Each.From->Allocator &&
                        Each.From->Allocator->From == models::Library::Runtime;
    Each.Is = IsSure ? Life::Reset : Life::Alive;
    Each.ReleasedAt = Site.getBeginLoc();
  }
  waitForEverything(M);
}

} // namespace cudatidy::flow
