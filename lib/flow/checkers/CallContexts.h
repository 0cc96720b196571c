// CUDA calls in places where CUDA is not there to be called.

#ifndef CUDA_TIDY_FLOW_CHECKERS_CALLCONTEXTS_H
#define CUDA_TIDY_FLOW_CHECKERS_CALLCONTEXTS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct CallOutOfContext {
  enum class Where : uint8_t { HostFunction, StaticDestructor, ForkedChild };
  Where Is;
  std::string Call;
  /// The launch of the host function, the static object, or the fork.
  clang::SourceLocation ContextAt;
  /// For a fork: the parent's first use of CUDA.
  clang::SourceLocation UsedAt;
};

class CallContexts : public Checker {
public:
  explicit CallContexts(Machine &M);

private:
  void onApiCall(const ApiCall &Event);
  void onLaunch(const KernelLaunch &Event);
  void useCuda(const clang::Expr &Site);
};

/// Finds the objects outside functions whose destructors need CUDA, which has
/// shut down by then.
void findLateDestructors(const CudaProgram &Whole, Findings &Into);

} // namespace cudatidy::flow

#endif
