// Managed memory on devices whose concurrentManagedAccess is 0. There a running
// kernel owns all globally attached managed memory, whether it uses it or not.

#ifndef CUDA_TIDY_FLOW_CHECKERS_MANAGEDACCESSES_H
#define CUDA_TIDY_FLOW_CHECKERS_MANAGEDACCESSES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct ManagedWhileKernelRuns {
  std::string Kernel;
  clang::SourceLocation LaunchedAt;
  bool Writes;
};

struct ManagedHandedOver {
  std::string Receiver;
};

class ManagedAccesses : public Checker {
public:
  explicit ManagedAccesses(Machine &M);

private:
  void onAccess(const Access &What);
  void onEnqueue(const Enqueue &Event);
  void onHandOver(const HandOver &Event);
};

/// The latest kernel that keeps the host away from some memory, if any does.
const Work *kernelOwning(const Machine &M, const Symbol *Root);

} // namespace cudatidy::flow

#endif
