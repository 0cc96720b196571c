// Copies whose direction contradicts their pointers.

#ifndef CUDA_TIDY_FLOW_CHECKERS_COPYDIRECTIONS_H
#define CUDA_TIDY_FLOW_CHECKERS_COPYDIRECTIONS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct WrongDirection {
  /// The copy's kind, or the function whose name gives the direction.
  std::string Kind;
  bool IsDestination, IsOnDevice;
  /// The kind that the pointers call for, if both are known.
  std::string Fitting;
  clang::SourceLocation KindAt;
  bool MayBeSwapped = false;
};

class CopyDirections : public Checker {
public:
  explicit CopyDirections(Machine &M) : Checker(M) {
    hear(&CopyDirections::onDirection);
  }

private:
  void onDirection(const Direction &Copy);
  bool isInferred(const Direction::End &End) const;
};

} // namespace cudatidy::flow

#endif
