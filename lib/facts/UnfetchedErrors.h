// Finds the statuses and launch errors that a program never looks at.

#ifndef CUDA_TIDY_FACTS_UNFETCHEDERRORS_H
#define CUDA_TIDY_FACTS_UNFETCHEDERRORS_H

#include "facts/CallSites.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::facts {

/// The sites that its functions return live as long as it. Each is a different
/// place in the text.
class UnfetchedErrors {
public:
  explicit UnfetchedErrors(const Unit &Unit);

  /// Calls whose status is dropped, other than allocations of CUDA memory.
  std::vector<const CallSite *> droppedStatuses() const;

  /// Launches after which neither their function nor a caller of it fetches the
  /// last error.
  std::vector<const CallSite *> uncheckedLaunches() const;

  std::vector<const CallSite *> allSites() const;

private:
  using Key = const clang::FunctionDecl *;

  void findFetchingFunctions();
  void findFunctionsFetchedAfter();
  bool mayFetch(const CallSite &Site) const;
  /// One more than the index of the last site that may fetch, or 0.
  size_t endOfFetches(llvm::ArrayRef<CallSite> Sites) const;

  const Unit &Code;
  llvm::MapVector<Key, std::vector<CallSite>> Bodies;
  llvm::DenseSet<Key> Fetching;
  llvm::DenseSet<Key> FetchedAfter;
};

} // namespace cudatidy::facts

#endif
