#include "KernelCheck.h"

namespace cudatidy {
namespace {

class DivergentBarrierCheck : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

private:
  void verify(const kernel::Subject &Code) override {
    constexpr size_t MaxOthers = 4;
    for (const kernel::DivergentBarrier &Each : findDivergentBarriers(Code)) {
      diag(Each.Barrier.At,
           "only some threads of a block reach this barrier: thread %0 can "
           "wait here while thread %1 skips it, so the block may hang or read "
           "stale data")
          << kernel::spellIndex(Each.Reaches, Each.BlockShape)
          << kernel::spellIndex(Each.Skips, Each.BlockShape);
      noteCall(Each.Barrier);
      note(Each.TestAt,
           "this test differs between threads; %select{keep the work under it "
           "and move the barrier out|give all threads the same number of "
           "turns, and test inside the loop}0")
          << Each.IsLoop;
      for (const clang::SourceLocation Other :
           llvm::ArrayRef(Each.Others).take_front(MaxOthers))
        note(Other, "this barrier depends on the same test");
    }
  }
};

} // namespace

void registerDivergentBarrierCheck(CheckRegistry &Registry) {
  Registry.add<DivergentBarrierCheck>("cuda-divergent-barrier");
}

} // namespace cudatidy
