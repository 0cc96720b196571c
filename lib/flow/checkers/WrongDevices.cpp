#include "flow/checkers/WrongDevices.h"
#include "flow/checkers/CommonEntries.h"
#include "flow/effects/Calls.h"
#include "flow/effects/Devices.h"

using namespace clang;

namespace cudatidy::flow {

using models::Action;
using models::Role;

namespace {
struct DeviceSetUp {
  const Decl *Of;
  const Expr *Site;
  SmallVector<const Polynomial *, 2> Devices;

  bool operator==(const DeviceSetUp &) const = default;
};
using SetUps = CommonEntries<DeviceSetUp>;

/// Whether the path has chosen a device, or has run code that may have.
struct DeviceChoice {
  bool IsMade = false;
  void join(const DeviceChoice &Other) { IsMade |= Other.IsMade; }
};
} // namespace

WrongDevices::WrongDevices(Machine &M) : Checker(M) {
  hear(&WrongDevices::onLaunch);
  hear(&WrongDevices::onApiCall);
  hear(&WrongDevices::onAccess);
  hear(&WrongDevices::onSelection);
  hear(&WrongDevices::onUnseenCall);
}

bool WrongDevices::differ(const Polynomial *A, const Polynomial *B) const {
  return A && B && !M.rangeOf(M.Values.subtract(A, B)).contains(0);
}

const Polynomial *WrongDevices::deviceOf(const Symbol *Handle) const {
  if (Handle && isDefaultStream(Handle))
    return currentDevice(M);
  const Resource *Known = M.Now.resource(Handle);
  return Known && Known->From && !Known->isGone() ? placementOf(Known).Device
                                                  : nullptr;
}

void WrongDevices::compare(const Expr &Site, const Symbol *Handle,
                           const Polynomial *Other, const Expr *Partner) {
  const Origin *From = M.originOf(Handle);
  if (!From || !differ(deviceOf(Handle), Other) || M.Now.IsOnErrorPath)
    return;
  if (Finding *Made =
          reportHere(OtherDevice{nameOfCall(Site), nounOf(*From),
                                 nameOf(*deviceOf(Handle)), nameOf(*Other),
                                 spell(Partner, M.Ast)},
                     Site, nameOf(*From))) {
    Made->Source = storyOf(M, Handle);
    Made->blame(M.Current->Function->getLocation(), From->At);
  }
}

void WrongDevices::setUp(const Decl *What, const Expr &Site) {
  if (!What || !M.Whole.Calls.does(Action::SelectDevice))
    return;
  const DeviceSetUp *Earlier = recall<SetUps>().find(What->getCanonicalDecl());
  DeviceSetUp Now =
      Earlier ? *Earlier : DeviceSetUp{What->getCanonicalDecl(), &Site};
  Now.Devices.push_back(currentDevice(M));
  remember(recall<SetUps>().with(std::move(Now)));
}

// Any other function may have a caller that did the set-up for every device.
void WrongDevices::checkSetUp(const Decl &What, const Expr &Launch) {
  const DeviceSetUp *Done = recall<SetUps>().find(What.getCanonicalDecl());
  const Polynomial *Device = Done ? currentDevice(M) : nullptr;
  if (Done && M.outermost().Function->isMain() &&
      llvm::all_of(Done->Devices, [&](const Polynomial *Each) {
        return Each->constant() && differ(Each, Device);
      }))
    reportHere(SetUpElsewhere{nameOfCall(Launch), nameOfCall(*Done->Site),
                              nameOf(*Device), Done->Site->getBeginLoc()},
               Launch, cast<NamedDecl>(What).getNameAsString());
}

void WrongDevices::onLaunch(const KernelLaunch &Event) {
  const Expr &Site = *Event.Call.Site;
  compare(Site, Event.Shape.Stream, currentDevice(M));
  if (const FunctionDecl *Kernel = Event.Call.Callee) {
    checkSetUp(*Kernel, Site);
    for (const kernel::Summary::Global &Each :
         wholeOf(M).Kernels.of(*Kernel).Globals)
      if (!Each.Writes)
        checkSetUp(*Each.Variable, Site);
  }
  const Frame &Operator = M.outermost();
  if (!Operator.IsOperator || recall<DeviceChoice>().IsMade ||
      llvm::none_of(M.Origins,
                    [](const Origin &Each) { return Each.IsOfFramework; }))
    return;
  if (Finding *Made = reportHere(
          NoDeviceGuard{Operator.Function->getNameAsString(), nameOfCall(Site),
                        Operator.Function->getLocation()},
          Site))
    Made->blame(Operator.Function->getLocation());
}

void WrongDevices::onApiCall(const ApiCall &Event) {
  const models::Function &Known = Event.Known;
  const Invocation &Call = Event.Call;
  // Code that asks for the device compares it with its tensors'.
  if (Known.Does == Action::QueryDevice)
    remember(DeviceChoice{true});
  SmallVector<const Argument *, 2> Markers;
  for (const models::Operand &Each : Known.Operands) {
    const Argument *Given = Call.argument(Each.At);
    if (Given && Each.Does == Role::Event)
      Markers.push_back(Given);
    if (Given && Each.Does == Role::LibraryHandle &&
        Known.When == models::Timing::Queued)
      compare(*Call.Site, Given->Is.root(), currentDevice(M));
    if (Given && Each.Does == Role::Kernel &&
        Known.Does == Action::ConfigureKernel)
      setUp(functionIn(*Given), *Call.Site);
    if (Given && Each.Does == Role::Writes &&
        Each.Where == models::Side::Symbol && Given->Is.root())
      setUp(Given->Is.root()->variable(), *Call.Site);
  }
  if (Known.Does == Action::ElapsedTime && Markers.size() == 2)
    compare(*Call.Site, Markers[1]->Is.root(), deviceOf(Markers[0]->Is.root()),
            Markers[0]->Source);
  if (Known.Does != Action::RecordEvent || Markers.empty() ||
      !Known.find(Role::Stream))
    return;
  const Argument *Stream = Call.argument(Known, Role::Stream);
  const bool IsNamed = Stream && !Stream->Is.constant();
  compare(*Call.Site, Markers[0]->Is.root(),
          IsNamed ? deviceOf(Stream->Is.root()) : currentDevice(M),
          IsNamed ? Stream->Source : nullptr);
}

void WrongDevices::onAccess(const Access &What) {
  const Symbol *Root = What.Pointer.Is.root();
  if (What.By == Actor::Kernel && spaceOf(M, Root) == Space::Device &&
      M.outermost().Function->isMain() &&
      !M.Whole.Calls.does(Action::EnablePeerAccess))
    compare(*What.At, Root, currentDevice(M));
}

void WrongDevices::onSelection(const DeviceSelection &) {
  remember(DeviceChoice{true});
}

void WrongDevices::onUnseenCall(const UnseenCall &Event) {
  if (!Event.MayReachCuda)
    return;
  if (!recall<SetUps>().All.empty())
    remember(SetUps());
  // A guard is an object; any other call would hardly choose a device.
  if (M.outermost().IsOperator &&
      (!Event.Call.Callee || isa<CXXConstructorDecl>(Event.Call.Callee)))
    remember(DeviceChoice{true});
}

} // namespace cudatidy::flow
