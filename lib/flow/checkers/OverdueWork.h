// Queued work that a finding has already asked a wait for. That one wait cures
// all later faults with the same work, so they have one cause.

#ifndef CUDA_TIDY_FLOW_CHECKERS_OVERDUEWORK_H
#define CUDA_TIDY_FLOW_CHECKERS_OVERDUEWORK_H

#include "flow/effects/Streams.h"

namespace cudatidy::flow {

/// \p Owner gives each checker a state of its own.
template <typename Owner> class OverdueWork {
public:
  /// Null if the work is not overdue.
  const Cause *causeOf(const Work &Queued) const {
    const auto *Found = llvm::find_if(
        Causes, [&](const Entry &Each) { return Each.first == Queued.Site; });
    return Found == Causes.end() ? nullptr : &Found->second;
  }

  /// Adds all that a wait for the stream of \p Queued would finish.
  OverdueWork with(const Machine &M, const Work &Queued,
                   const Cause &Blamed) const {
    OverdueWork More = *this;
    for (const Work &Each : queueOf(M.Now))
      if (precedes(M, Each, Queued.Stream) && !More.causeOf(Each))
        More.Causes.emplace_back(Each.Site, Blamed);
    return More;
  }

  OverdueWork without(const Work &Queued) const {
    OverdueWork Less = *this;
    llvm::erase_if(Less.Causes, [&](const Entry &Each) {
      return Each.first == Queued.Site;
    });
    return Less;
  }

  void join(const OverdueWork &Other) {
    for (const Entry &Each : Other.Causes)
      if (!causeOf({.Site = Each.first}))
        Causes.push_back(Each);
  }

private:
  using Entry = std::pair<const clang::Expr *, Cause>;
  llvm::SmallVector<Entry, 0> Causes;
};

} // namespace cudatidy::flow

#endif
