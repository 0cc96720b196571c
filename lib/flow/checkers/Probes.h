// Shows what the engine believes, for tests and for debugging.

#ifndef CUDA_TIDY_FLOW_CHECKERS_PROBES_H
#define CUDA_TIDY_FLOW_CHECKERS_PROBES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct Belief {
  std::string Text;
  /// For a dump: one line for each thing that the state holds.
  std::vector<std::string> Lines;
  clang::SourceLocation At;
};

class Probes : public Checker {
public:
  explicit Probes(Machine &M);

private:
  void onApiCall(const ApiCall &Event);
  void onExpressionStart(const ExpressionStart &Event);
  void show(clang::SourceLocation At, Belief Shown);
  std::string describe(Value V, clang::QualType Type) const;
  std::string describe(const Work &Queued) const;
};

} // namespace cudatidy::flow

#endif
