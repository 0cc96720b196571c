// An allocation is not tested for failure.

#include "FlowCheck.h"

namespace cudatidy {
namespace {

using flow::Fault;

constexpr Wording UncheckedMallocWordings[] = {
    {Fault::UntestedPointerUsed,
     "'%0' is used with no test for null; if '%1' fails, the program crashes"},
    {Fault::UntestedPointerStored,
     "the constructor keeps '%0' with no test for null; if '%1' fails, a later "
     "use crashes"},
    {Fault::UntestedStatus,
     "the status of '%1' for '%0' is never read; if it fails, the program goes "
     "on with an invalid pointer"},
};

} // namespace

void registerUncheckedMallocCheck(CheckRegistry &Registry) {
  Registry.add<WordedCheck<UncheckedMallocWordings>>("cuda-unchecked-malloc");
}

} // namespace cudatidy
