// Resources that are released with the wrong function or pointer.

#ifndef CUDA_TIDY_FLOW_CHECKERS_WRONGRELEASES_H
#define CUDA_TIDY_FLOW_CHECKERS_WRONGRELEASES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct WrongRelease {
  std::string Releaser;
  Fit Why;
  bool IsBySmartPointer = false;
  /// What the resource is, who made it and what would release it, if known.
  std::string Noun, Allocator, Fitting;
  bool IsMemory = false;
  /// For a member that may hold other memory too: the allocation that does not
  /// fit.
  clang::SourceLocation StoredAt;
};

struct InteriorRelease {
  std::string Releaser;
};

class WrongReleases : public Checker {
public:
  explicit WrongReleases(Machine &M) : Checker(M) {
    hear(&WrongReleases::onRelease);
  }

private:
  void onRelease(const Release &Call);
  bool isInterior(const Place &At) const;
  bool isChosenByLookup(const Release &Call) const;
  bool canRename(const Release &Call, const Origin &From) const;
};

/// Finds the members and globals that may hold several kinds of memory, of
/// which no release fits one.
void findMismatchedMembers(const CudaProgram &Whole, Findings &Into);

} // namespace cudatidy::flow

#endif
