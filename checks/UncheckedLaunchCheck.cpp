#include "CudaCheck.h"
#include "facts/Spelling.h"
#include "facts/UnfetchedErrors.h"

using namespace clang;

namespace cudatidy {
namespace {

class UncheckedLaunchCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

  void report(UnitAnalysis &Analysis) override {
    const SourceManager &Sources = Analysis.unit().context().getSourceManager();
    const facts::UnfetchedErrors Errors(Analysis.unit());
    for (const facts::CallSite *Site : Errors.uncheckedLaunches())
      diag(facts::writtenAt(Site->Call.Whole->getBeginLoc(), Sources),
           "the error of this launch%select{ of '%1'|}0 is never fetched, so a "
           "kernel that cannot start goes unnoticed; test 'cudaGetLastError()' "
           "after it")
          << Site->Call.Name.empty() << Site->Call.Name;
  }
};

} // namespace

void registerUncheckedLaunchCheck(CheckRegistry &Registry) {
  Registry.add<UncheckedLaunchCheck>("cuda-unchecked-launch");
}

} // namespace cudatidy
