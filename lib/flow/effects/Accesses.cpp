#include "flow/effects/Accesses.h"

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
