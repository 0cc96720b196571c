// Graphics resources that CUDA uses while they are not mapped.

#ifndef CUDA_TIDY_FLOW_CHECKERS_GRAPHICSMAPPINGS_H
#define CUDA_TIDY_FLOW_CHECKERS_GRAPHICSMAPPINGS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct UnmappedResource {
  std::string User;
  /// It asks for the address, rather than use one that it got earlier.
  bool Fetches;
  /// Where the resource was unmapped, or else registered.
  clang::SourceLocation Since;
  bool WasMapped;
};

class GraphicsMappings : public Checker {
public:
  explicit GraphicsMappings(Machine &M);

private:
  void onAllocation(const Allocation &Event);
  void onApiCall(const ApiCall &Event);
  void onLoan(const Loan &Event);
  void onAccess(const Access &What);
  void onUnseenCall(const UnseenCall &Event);
  void changeMapping(const ApiCall &Event);

  /// The resource that each fetched address belongs to.
  llvm::DenseMap<const Symbol *, const Symbol *> ResourceOf;
};

} // namespace cudatidy::flow

#endif
