// Memory that the host or a stream touches while queued work still uses it.

#ifndef CUDA_TIDY_FLOW_CHECKERS_RACES_H
#define CUDA_TIDY_FLOW_CHECKERS_RACES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

/// The work that has not been waited for.
struct Pending {
  enum class Deed : uint8_t { Reading, Writing, Allocating };
  std::string Name;
  clang::SourceLocation At;
  Deed Is = Deed::Writing;
};

struct HostRacesWork {
  Pending Earlier;
  bool Writes;
};

struct PageableDownload {
  Pending Earlier;
};

struct StreamsRace {
  Pending Earlier;
  std::string Later;
  bool Writes;
};

struct EventIncomplete {
  Pending Earlier;
};

class Races : public Checker {
public:
  explicit Races(Machine &M);

private:
  void onAccess(const Access &What);
  void onEnqueue(const Enqueue &Event);
  void onApiCall(const ApiCall &Event);
  bool racesWith(const Access &What, const Work &Queued,
                 const Touch &Theirs) const;
  void compareWork(const Work &Earlier, const Work &Later);
  void shareCause(Finding *Made, const Work &Queued);
};

} // namespace cudatidy::flow

#endif
