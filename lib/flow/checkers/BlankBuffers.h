// Device memory that a kernel is given before anything has written it.

#ifndef CUDA_TIDY_FLOW_CHECKERS_BLANKBUFFERS_H
#define CUDA_TIDY_FLOW_CHECKERS_BLANKBUFFERS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"
#include "flow/effects/language/Events.h"

namespace cudatidy::flow {

/// No fault yet: the kernel's trace says whether it reads before it writes.
struct BlankArgument {
  const clang::Expr *Launch;
  unsigned Parameter;
  clang::SourceLocation AllocatedAt;
};

/// A copy of such memory to the host.
struct BlankDownload {
  std::string Call;
};

class BlankBuffers : public Checker {
public:
  explicit BlankBuffers(Machine &M) : Checker(M) {
    hear(&BlankBuffers::onAllocation);
    hear(&BlankBuffers::onAccess);
    hear(&BlankBuffers::onApiCall);
    hear(&BlankBuffers::onUnseenCall);
    hear(&BlankBuffers::onRefill);
    hear(&BlankBuffers::onLaunch);
    hear(&BlankBuffers::onTransfer);
  }

private:
  /// The allocations that nothing has written, on any way to here.
  struct Blank {
    llvm::SmallVector<const Symbol *, 4> Buffers;

    void join(const Blank &Other) {
      llvm::erase_if(Buffers, [&](const Symbol *Each) {
        return !llvm::is_contained(Other.Buffers, Each);
      });
    }
  };

  bool isBlank(const Symbol *Root) const {
    return llvm::is_contained(recall<Blank>().Buffers, Root);
  }

  void forgetAll() {
    if (!recall<Blank>().Buffers.empty())
      remember(Blank());
  }

  // A pointer that is neither an allocation nor an argument may be any buffer.
  void noteWrite(const Symbol *Root) {
    if (isBlank(Root)) {
      Blank Rest = recall<Blank>();
      llvm::erase(Rest.Buffers, Root);
      remember(std::move(Rest));
    } else if (!Root ||
               (!Root->isObject() && !llvm::isa_and_present<clang::ParmVarDecl>(
                                         Root->Declaration))) {
      forgetAll();
    }
  }

  void onAllocation(const Allocation &New) {
    const Origin *From = New.Made.Made;
    // Captured work runs later, and the buffer may be filled by then.
    if (!From || isBlank(&New.Made) ||
        M.Whole.Calls.does(models::Action::BeginCapture) ||
        From->Kind != models::Resource::DeviceMemory)
      return;
    // A framework's model says so where it fills a new array. Of any other
    // library's allocator it is not known whether it clears.
    if (!From->IsOfFramework &&
        !(New.Receiver && From->Allocator && From->Allocator->isCuda()))
      return;
    Blank More = recall<Blank>();
    More.Buffers.push_back(&New.Made);
    remember(std::move(More));
  }

  void onAccess(const Access &What) {
    if (What.Writes &&
        (What.By != Actor::Host || isBlank(What.Pointer.Is.root())))
      noteWrite(What.Pointer.Is.root());
  }

  /// A routine reaches what it is given, and what stands in an array or a
  /// struct.
  void forgetReachable(const Invocation &Call) {
    Blank Rest = recall<Blank>();
    if (Rest.Buffers.empty())
      return;
    for (const Argument &Given : Call.Arguments) {
      const Symbol *Root = Given.Is.root();
      if (Root && Root->IsMadeUp)
        return forgetAll();
      llvm::erase(Rest.Buffers, Root);
      if (Root)
        for (const Binding &Inside : M.Now.bindingsOf(Root))
          llvm::erase(Rest.Buffers, Inside.Holds.root());
    }
    for (const Binding &Each : M.Now.Store)
      if (const clang::VarDecl *Holder = Each.At->Root->variable();
          !Holder || !Holder->getType()->isPointerType() ||
          !Holder->hasLocalStorage())
        llvm::erase(Rest.Buffers, Each.Holds.root());
    remember(std::move(Rest));
  }

  // A program with no work of its own on the device only times its copies.
  void onTransfer(const Transfer &Copy) {
    if (Copy.Known.Does != models::Action::Copy || Copy.Buffers.size() != 2 ||
        (!M.Whole.Calls.launchesKernels() && !HasCalledLibrary))
      return;
    const Buffer &From = Copy.Buffers[Copy.Buffers[0].Writes];
    const Buffer &To = Copy.Buffers[!Copy.Buffers[0].Writes];
    const Resource *Known = M.Now.resource(From.Given.Is.root());
    // What only some modes fill is fetched for all, and then not looked at.
    if (Known && !isBlank(Known->Of))
      Found.Withdrawn.emplace(typeid(BlankDownload).name(),
                              Copy.Call.Site->getBeginLoc());
    if (To.Where == models::Side::Host && Known && isBlank(Known->Of) &&
        Known->Is == Life::Owned && !Known->IsExposed &&
        !Known->From->IsOfFramework)
      report(BlankDownload{nameOfCall(*Copy.Call.Site)},
             Access{Copy.Call.Site, From.Named});
  }

  // A model need not list all that a library's routine writes.
  void onApiCall(const ApiCall &Called) {
    if (Called.Known.From == models::Library::CudaLibrary) {
      HasCalledLibrary = true;
      return forgetReachable(Called.Call);
    }
    if (Called.Known.isCuda() &&
        Called.Known.When != models::Timing::Immediate &&
        !Called.Known.find(models::Role::Writes) &&
        !Called.Known.find(models::Role::Kernel) &&
        llvm::any_of(Called.Call.Arguments, [&](const Argument &Given) {
          const Origin *From = M.originOf(Given.Is.root());
          return Given.Is.Pointer && (!From || From->isMemory());
        }))
      forgetAll();
  }

  void onUnseenCall(const UnseenCall &Event) {
    if (Event.MayWriteDevice)
      forgetAll();
  }

  void onRefill(const Refill &Changed) {
    if (isBlank(Changed.At.Root))
      noteWrite(Changed.At.Root);
  }

  void onLaunch(const KernelLaunch &Started) {
    const Invocation &Call = Started.Call;
    bool MayReachOthers =
        !Call.Callee || !wholeOf(M).Kernels.of(*Call.Callee).IsKnown ||
        llvm::any_of(wholeOf(M).Kernels.of(*Call.Callee).Globals,
                     [](const kernel::Summary::Global &Each) {
                       return !Each.Variable->getType()
                                   ->getBaseElementTypeUnsafe()
                                   ->isArithmeticType();
                     });
    llvm::SmallVector<const Symbol *, 8> Written;
    for (const auto &[Position, Given] : llvm::enumerate(Call.Arguments)) {
      if (MayReachOthers || Position >= Call.Callee->getNumParams())
        break;
      const clang::QualType Type =
          Call.Callee->getParamDecl(Position)->getType();
      if (Type->isArithmeticType() || Type->isEnumeralType() ||
          Given.Is.isZero())
        continue;
      MayReachOthers |= !Type->isPointerType() || Type->isDependentType() ||
                        Type->getPointeeType()->isPointerType();
      if (!MayReachOthers && !Type->getPointeeType().isConstQualified())
        Written.push_back(Given.Is.root());
    }
    if (MayReachOthers)
      return forgetAll();

    for (const auto &[Position, Given] : llvm::enumerate(Call.Arguments)) {
      const Symbol *Root = Given.Is.root();
      auto IsSame = [&](const Argument &Other) {
        return Other.Is.root() == Root;
      };
      // Whoever else may release it may also have filled it.
      if (const Resource *Known = M.Now.resource(Root);
          isBlank(Root) && Known && Known->Is == Life::Owned &&
          !Known->IsExposed && llvm::count_if(Call.Arguments, IsSame) == 1)
        reportAt(BlankArgument{Call.Site, static_cast<unsigned>(Position),
                               Root->Made->At},
                 Given.Source->getExprLoc(), Root->Made->Name);
    }
    for (const Symbol *Root : Written)
      noteWrite(Root);
  }

  bool HasCalledLibrary = false;
};

} // namespace cudatidy::flow

#endif
