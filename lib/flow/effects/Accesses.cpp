#include "flow/effects/Accesses.h"
#include "flow/effects/Runtime.h"

namespace cudatidy::flow {

Origin *allocationOf(const Access &What) {
  const Symbol *Root = What.Pointer.Is.root();
  return Root && Root->isObject() && What.By != Actor::Handle
             ? Root->buffer()->Made
             : nullptr;
}

void access(Machine &M, const Access &What) {
  if (!M.Now.isRunning())
    return;
  M.raise(What);
  if (const Symbol *Root =
          What.By == Actor::Kernel ? What.Pointer.Is.root() : nullptr;
      Root && Root->LoadedFrom)
    if (const MemberOrGlobal Home = homeOf(*Root))
      runtimeOf(M).Seen.MembersOnDevice.insert(Home.key());
  Origin *From = allocationOf(What);
  if (!From || From->IsUsed)
    return;
  // A failure is still pending after a copy or a fill, for cudaGetLastError.
  const models::Function *Known =
      From->Status ? M.Whole.Unit.describe(*What.At) : nullptr;
  From->IsUsed = !Known || !Known->isCuda() ||
                 (Known->Does != models::Action::Copy &&
                  Known->Does != models::Action::Fill);
}

} // namespace cudatidy::flow
