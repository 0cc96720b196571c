// Allocations that nobody tests for failure.

#ifndef CUDA_TIDY_FLOW_CHECKERS_UNTESTEDALLOCATIONS_H
#define CUDA_TIDY_FLOW_CHECKERS_UNTESTEDALLOCATIONS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct UntestedAllocation {
  enum class Then : uint8_t { Used, KeptByConstructor, StatusDropped };
  Then Is;
  std::string Allocator;
  /// The first use, the constructor's end, or where a wrapper's status began.
  clang::SourceLocation SeenAt;
};

class UntestedAllocations : public Checker {
public:
  explicit UntestedAllocations(Machine &M);

private:
  void onAccess(const Access &What);
  void onConstructorEnd(const ConstructorEnd &End);
  void onRunEnd(const RunEnd &);
  void reportPointer(const Origin &From, UntestedAllocation::Then Is,
                     clang::SourceLocation SeenAt);

  llvm::DenseMap<const Origin *, const clang::Expr *> FirstUses;
};

} // namespace cudatidy::flow

#endif
