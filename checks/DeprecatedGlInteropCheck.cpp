#include "CudaCheck.h"
#include "Deprecation.h"

namespace cudatidy {
namespace {

class DeprecatedGlInteropCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void report(UnitAnalysis &Analysis) override {
    for (const auto &Use : facts::findDeprecatedUses(Analysis.unit()))
      if (Use.What.Kind == api::NameKind::GlFunction)
        reportDeprecatedUse(*this, Use);
  }
};

} // namespace

void registerDeprecatedGlInteropCheck(CheckRegistry &Registry) {
  Registry.add<DeprecatedGlInteropCheck>("cuda-deprecated-gl-interop");
}

} // namespace cudatidy
