// Buffers with padded rows that a kernel can only index by their width.

#ifndef CUDA_TIDY_FLOW_CHECKERS_PITCHES_H
#define CUDA_TIDY_FLOW_CHECKERS_PITCHES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct PitchIgnored {
  std::string Kernel;
  /// Only for the checker, which waits to see the buffer used row by row.
  const Symbol *Buffer;
};

class Pitches : public Checker {
public:
  explicit Pitches(Machine &M);

private:
  void onAllocation(const Allocation &Event);
  void onTransfer(const Transfer &Event);
  void onFact(const ArrayFact &Event);
  void onLaunch(const KernelLaunch &Event);
  void onEnd(const RunEnd &);
  bool canOnlyUseWidth(const Invocation &Call, const Place &At) const;

  /// The width of each buffer, in bytes or in elements.
  llvm::DenseMap<const Symbol *, const Polynomial *> Widths;
  /// Those whose contents some call lays out by the pitch.
  llvm::DenseSet<const Symbol *> Padded;
};

} // namespace cudatidy::flow

#endif
