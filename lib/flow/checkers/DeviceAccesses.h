// Host addresses that the GPU is given and cannot use.

#ifndef CUDA_TIDY_FLOW_CHECKERS_DEVICEACCESSES_H
#define CUDA_TIDY_FLOW_CHECKERS_DEVICEACCESSES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct DeviceTouchesHost {
  std::string Work;
  /// It is the host's placeholder for a device variable, not pageable memory.
  bool IsVariable;
  bool IsTensor;
};

/// A kernel is given a reference that came from callers who are not in view.
struct DeviceTouchesReferent {
  std::string Work;
  clang::SourceLocation ParameterAt;
};

class DeviceAccesses : public Checker {
public:
  explicit DeviceAccesses(Machine &M) : Checker(M) {
    hear(&DeviceAccesses::onAccess);
  }

private:
  void onAccess(const Access &What) {
    const Symbol *Root = What.Pointer.Is.root();
    if ((What.By != Actor::Kernel && What.By != Actor::Device) ||
        M.goneResource(Root))
      return;
    const Space Lives = spaceOf(M, Root);
    const Origin *From = M.originOf(Root);
    const bool ReachesPageable =
        M.Whole.Calls.asksAbout(models::Capability::PageableAccess);
    if (Lives == Space::DeviceVariable ||
        (Lives == Space::Pageable && !ReachesPageable))
      report(DeviceTouchesHost{nameOfCall(*What.At),
                               Lives == Space::DeviceVariable,
                               From && From->IsOfFramework},
             What);
    else if (const clang::ParmVarDecl *Reference = outsideReference(Root);
             Reference && What.By == Actor::Kernel && Lives == Space::Unknown &&
             !ReachesPageable && !M.Whole.Calls.usesManagedMemory())
      report(
          DeviceTouchesReferent{nameOfCall(*What.At), Reference->getLocation()},
          What, What.At);
  }

  /// A host function that takes an object by reference means one on the host.
  /// Its callers, if any are in view, know better.
  const clang::ParmVarDecl *outsideReference(const Symbol *Root) const {
    const auto *Parameter = llvm::dyn_cast_or_null<clang::ParmVarDecl>(
        Root && !Root->isObject() && !Root->LoadedFrom ? Root->Declaration
                                                       : nullptr);
    if (!Parameter || !Parameter->getType()->isReferenceType() ||
        !Parameter->getType()->getPointeeType()->isRecordType())
      return nullptr;
    const facts::FunctionTraits *Owner = M.Whole.Calls.of(
        llvm::dyn_cast<clang::FunctionDecl>(Parameter->getDeclContext()));
    return Owner && Owner->Callers.empty() ? Parameter : nullptr;
  }
};

} // namespace cudatidy::flow

#endif
