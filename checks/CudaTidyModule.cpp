// Makes the checks known to clang-tidy, clangd and the driver.

#include "CudaCheck.h"

using namespace clang::tidy;

namespace cudatidy {
namespace {

class CudaTidyModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    CheckRegistry Registry(Factories);
#define CUDA_TIDY_CHECK(Name) register##Name(Registry);
#include "CheckList.inc"
#undef CUDA_TIDY_CHECK
  }
};

} // namespace

static ClangTidyModuleRegistry::Add<CudaTidyModule>
    Registration("cuda-module", "Finds faults in CUDA programs.");

} // namespace cudatidy
