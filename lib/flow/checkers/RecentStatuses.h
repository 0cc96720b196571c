// Tells whether a path is handling the failure of a CUDA call.

#ifndef CUDA_TIDY_FLOW_CHECKERS_RECENTSTATUSES_H
#define CUDA_TIDY_FLOW_CHECKERS_RECENTSTATUSES_H

#include "flow/effects/Events.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// Of all paths together. A handler comes soon after its call, so a few do.
class RecentStatuses {
public:
  void add(const ApiCall &Event) {
    if (const Symbol *Status = Event.Result.root();
        Status && Status->Is == Symbol::Kind::Status &&
        !llvm::is_contained(Latest, Status))
      Latest[Count++ % Latest.size()] = Status;
  }

  bool haveFailed(const Machine &M) const {
    return llvm::any_of(Latest, [&](const Symbol *Status) {
      return M.Now.isError(M.Values, Status);
    });
  }

private:
  std::array<const Symbol *, 16> Latest{};
  size_t Count = 0;
};

} // namespace cudatidy::flow

#endif
