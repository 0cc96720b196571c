#include "CudaCheck.h"
#include "Deprecation.h"

namespace cudatidy {
namespace {

class DeprecatedGlInteropCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void analyse(UnitAnalysis &Analysis) override {
    for (const auto &Use : Analysis.deprecatedUses())
      if (Use.What.Kind == models::NameKind::GlFunction)
        report(describeDeprecatedUse(Use));
  }
};

} // namespace

CheckInfo describeDeprecatedGlInteropCheck() {
  return {.Name = "cuda-deprecated-gl-interop",
          .Summary = "A deprecated OpenGL interop call",
          .Rank = 1600,
          .Create = create<DeprecatedGlInteropCheck>};
}

} // namespace cudatidy
