// Work that goes to the default stream where the code means another.

#ifndef CUDA_TIDY_FLOW_CHECKERS_WRONGSTREAMS_H
#define CUDA_TIDY_FLOW_CHECKERS_WRONGSTREAMS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct WrongStream {
  enum class Evidence : uint8_t { Parameter, OtherWork, Framework };
  Evidence Is;
  std::string Work;
  /// The function that is given the stream, or the other work.
  std::string Witness;
  clang::SourceLocation WitnessAt;
};

class WrongStreams : public Checker {
public:
  explicit WrongStreams(Machine &M);

private:
  void onEnqueue(const Enqueue &Event);
  void onApiCall(const ApiCall &Event);
  void onRunEnd(const RunEnd &);

  void judgeByCallers(const Work &Queued);
  void judgeByNeighbours(const Work &Queued);
  bool needsOwnOrder(const Symbol *Stream, const Work &Queued) const;
  Finding *reportWork(WrongStream Fault, const clang::Expr &At,
                      const Frame &Owner);
  void offerStream(Finding &Made, const clang::Expr &Site,
                   const clang::ParmVarDecl &Stream);

  /// The sites of all work on the default stream.
  llvm::DenseSet<clang::SourceLocation> OnDefault;
};

} // namespace cudatidy::flow

#endif
