// A maximum starts from a positive number.

#include "CudaCheck.h"
#include "facts/ReductionSeeds.h"

namespace cudatidy {
namespace {

class ReductionIdentityCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

private:
  void analyse(UnitAnalysis &Analysis) override {
    for (const auto &[At, ReducedAt] :
         facts::findPositiveSeeds(Analysis.unit()))
      report(
          {.At = At,
           .Message = "this maximum starts from the smallest positive number, "
                      "so it is wrong where no element is above zero",
           .Level = Impact::Hazard,
           .Notes = {{ReducedAt, "the maximum is taken here"}},
           .Advice = "start from '-FLT_MAX' or 'numeric_limits<T>::lowest()'"});
  }
};

} // namespace

CheckInfo describeReductionIdentityCheck() {
  return {.Name = "cuda-reduction-identity",
          .Summary = "A maximum starts from the smallest positive number",
          .Rank = 1160,
          .Create = create<ReductionIdentityCheck>};
}

} // namespace cudatidy
