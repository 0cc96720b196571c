#include "CudaCheck.h"
#include "Deprecation.h"

namespace cudatidy {
namespace {

class DeprecatedApiCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void analyse(UnitAnalysis &Analysis) override {
    for (const auto &Use : Analysis.deprecatedUses())
      if (Use.What.Kind != models::NameKind::GlFunction)
        report(describeDeprecatedUse(Use));
  }
};

} // namespace

CheckInfo describeDeprecatedApiCheck() {
  return {.Name = "cuda-deprecated-api",
          .Summary = "Deprecated or removed CUDA API",
          .Rank = 1700,
          .RunsOnDevicePass = true,
          .Create = create<DeprecatedApiCheck>};
}

} // namespace cudatidy
