#include "CudaCheck.h"
#include "Deprecation.h"

namespace cudatidy {
namespace {

class DeprecatedApiCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void report(UnitAnalysis &Analysis) override {
    for (const auto &Use : facts::findDeprecatedUses(Analysis.unit()))
      if (Use.What.Kind != api::NameKind::GlFunction)
        reportDeprecatedUse(*this, Use);
  }
};

} // namespace

void registerDeprecatedApiCheck(CheckRegistry &Registry) {
  Registry.add<DeprecatedApiCheck>("cuda-deprecated-api");
}

} // namespace cudatidy
