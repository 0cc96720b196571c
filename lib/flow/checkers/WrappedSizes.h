// Sizes that the program's own numbers take past 32 bits.

#ifndef CUDA_TIDY_FLOW_CHECKERS_WRAPPEDSIZES_H
#define CUDA_TIDY_FLOW_CHECKERS_WRAPPEDSIZES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::flow {

struct SizeWraps {
  int64_t Exact;
  IntegerType Type;
};

/// A number is a size if it counts bytes, or is given to an allocator or a
/// copy. Others, such as hashes, may be meant to wrap.
class WrappedSizes : public Checker {
public:
  explicit WrappedSizes(Machine &M) : Checker(M) {
    hear(&WrappedSizes::onByteCount);
    hear(&WrappedSizes::onAllocation);
    hear(&WrappedSizes::onTransfer);
  }

private:
  /// A wrapped number that is cut down to less is a hash or a random size.
  static constexpr int64_t MostForHash = 1 << 24;

  void onByteCount(const ByteCount &What) { check(What.Is); }
  void onAllocation(const Allocation &What) {
    if (What.Size)
      check(What.Size->Is);
  }
  void onTransfer(const Transfer &What) {
    for (const Buffer &Each : What.Buffers)
      if (Each.Size)
        check(Each.Size->Is);
  }

  void check(const Value &Size) {
    llvm::SmallSetVector<unsigned, 8> Steps;
    if (Size.Narrowed &&
        !Range{1, MostForHash}.contains(Size.constant().value_or(0)))
      Steps.insert(Size.Narrowed);
    const Narrowing *First = nullptr;
    for (size_t Next = 0; Next < Steps.size(); ++Next) {
      const Narrowing &Each = M.Values.narrowing(Steps[Next]);
      for (const unsigned Earlier : Each.Earlier)
        if (Earlier)
          Steps.insert(Earlier);
      if (Each.Exact && Each.To.Width == 32 &&
          Each.Exact->constant() > Each.To.range().High)
        First = &Each;
    }
    if (First)
      reportAt(SizeWraps{*First->Exact->constant(), First->To},
               First->At->getBeginLoc(), "");
  }
};

} // namespace cudatidy::flow

#endif
