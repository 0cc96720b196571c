#include "KernelCheck.h"

namespace cudatidy {
namespace {

class KernelOutOfBoundsCheck : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

private:
  static std::string spellSizes(const kernel::OutOfBounds &Each) {
    std::string Text;
    for (const auto &[Name, Value] : Each.With)
      Text += (Text.empty() ? "with " : "") + Name + " = " +
              std::to_string(Value) + ", ";
    return Text;
  }

  void verify(const kernel::Subject &Code) override {
    for (const kernel::OutOfBounds &Each : findOutOfBounds(Code)) {
      diag(Each.Where.At,
           "%0thread %1 of block %2 %select{reads|writes}3 '%4'%select{; the "
           "%select{buffer|shared array}6 holds %7 element%s7%select{| from "
           "that pointer on}8|, before the start of the %select{buffer|shared "
           "array}6}5")
          << spellSizes(Each)
          << kernel::spellIndex(Each.Thread, Each.BlockShape)
          << kernel::spellIndex(Each.Block, Each.GridShape) << Each.Writes
          << Each.Element << Each.IsBeforeStart << Each.IsShared << Each.Holds
          << Each.StartsInside;
      noteCall(Each.Where);
      note(Each.LaunchAt,
           "launched here%select{| with a grid of %1 and blocks of %2}0; test "
           "the index in the kernel%select{|, or ask for more dynamic shared "
           "memory}3")
          << (Each.GridShape[0] != 0 && Each.BlockShape[0] != 0)
          << kernel::spellShape(Each.GridShape)
          << kernel::spellShape(Each.BlockShape) << Each.IsDynamic;
      if (Each.MadeAt.isValid() && !Each.IsDynamic)
        note(Each.MadeAt, "its size is set here");
    }
  }
};

} // namespace

void registerKernelOutOfBoundsCheck(CheckRegistry &Registry) {
  Registry.add<KernelOutOfBoundsCheck>("cuda-kernel-out-of-bounds");
}

} // namespace cudatidy
