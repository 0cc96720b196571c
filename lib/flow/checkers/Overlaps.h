// Input and output ranges that a library's algorithm needs apart.

#ifndef CUDA_TIDY_FLOW_CHECKERS_OVERLAPS_H
#define CUDA_TIDY_FLOW_CHECKERS_OVERLAPS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct RangesOverlap {
  std::string Call, Input;
};

class Overlaps : public Checker {
public:
  explicit Overlaps(Machine &M) : Checker(M) { hear(&Overlaps::onOverlap); }

private:
  void onOverlap(const Overlap &Event) {
    report(
        RangesOverlap{nameOfCall(Event.Site), spell(Event.Input.Source, M.Ast)},
        Event.Site, Event.Output);
  }
};

} // namespace cudatidy::flow

#endif
