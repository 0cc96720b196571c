#include "flow/effects/Runtime.h"
#include "facts/Syntax.h"
#include "flow/effects/Space.h"
#include "models/Catalog.h"

using namespace clang;

namespace cudatidy::flow {

CudaProgram::CudaProgram(const facts::Unit &Unit, kernel::Summaries &Kernels,
                         const Options &Chosen)
    : Program(Unit, Chosen.Paths), Kernels(Kernels), Chosen(Chosen),
      HasPerThreadStreams(models::usesPerThreadStreams(Unit.context())) {}

const Placement &placementOf(const Resource *Known) {
  static const Placement Unknown;
  return Known && Known->Placed ? *Known->Placed : Unknown;
}

const Placement *Runtime::intern(const Placement &New) const {
  if (New == Placement())
    return nullptr;
  Placement *Known =
      Placements
          .get({reinterpret_cast<intptr_t>(New.Device), New.PrecedesSwitch,
                New.Attachment, reinterpret_cast<intptr_t>(New.AttachedTo),
                New.RegisteredAt.getRawEncoding()})
          .first;
  *Known = New;
  return Known;
}

bool Runtime::isConverted(const Resource &Known) const {
  return placementOf(&Known).RegisteredAt.isValid();
}

bool Runtime::arePlacedAlike(const Resource &A, const Resource &B) const {
  return placementOf(&A).Attachment == placementOf(&B).Attachment &&
         isConverted(A) == isConverted(B);
}

const Placement *Runtime::joinPlacements(const Resource &A,
                                         const Resource &B) const {
  Placement Both = placementOf(&A);
  if (Both.Device != placementOf(&B).Device)
    Both.Device = nullptr;
  Both.PrecedesSwitch |= placementOf(&B).PrecedesSwitch;
  return intern(Both);
}

bool Runtime::isOutOfReach(const Symbol *Root) const {
  return spaceOf(M, Root) == Space::Device;
}

bool Runtime::isOrdinary(const VarDecl &Global) const {
  return !facts::isManaged(Global) && !facts::isOnDevice(Global);
}

int64_t Runtime::kindOf(const Symbol *Root) const {
  return static_cast<int64_t>(spaceOf(M, Root));
}

static bool touches(const Work &Queued, const Symbol *Root) {
  return llvm::any_of(Queued.Touches,
                      [&](const Touch &Each) { return Each.At->Root == Root; });
}

bool Runtime::isWatched(const Symbol *Root) const {
  const Origin *From = M.originOf(Root);
  return (From && From->isCuda()) ||
         !llvm::is_contained({Space::Unknown, Space::Pageable},
                             spaceOf(M, Root)) ||
         llvm::any_of(queueOf(M.Now), [&](const Work &Queued) {
           return touches(Queued, Root);
         });
}

bool Runtime::matters(const facts::FunctionTraits &Callee) const {
  return Callee.has(facts::UsesCuda);
}

bool Runtime::mayRace(const State &In) const {
  return llvm::any_of(queueOf(In), [&](const Work &Queued) {
    return llvm::any_of(Queued.Touches, [&](const Touch &Each) {
      return !llvm::is_contained(
          {Space::Device, Space::DeviceVariable, Space::Unknown},
          spaceOf(M, Each.At->Root));
    });
  });
}

void Runtime::finishWork(State &In) const {
  if (isBusy(In))
    editBacklog(In).Queue = {};
}

bool Runtime::haveSameBacklog(const State &A, const State &B) const {
  return capturesOf(A).items() == capturesOf(B).items() &&
         queueOf(A).items() == queueOf(B).items();
}

void Runtime::joinBacklogs(State &Into, const State &Other) const {
  flow::joinBacklogs(Into, Other);
}

void Runtime::onEnd(const Symbol &Local) {
  auto Needs = [&](const Work &Queued) {
    return Queued.CallsBackWith == &Local || touches(Queued, &Local);
  };
  if (llvm::any_of(queueOf(M.Now), Needs))
    editBacklog(M.Now).Queue.eraseIf(Needs);
}

} // namespace cudatidy::flow
