// What may not happen while a stream is captured, nor before its graph runs.

#ifndef CUDA_TIDY_FLOW_CHECKERS_CAPTURERULES_H
#define CUDA_TIDY_FLOW_CHECKERS_CAPTURERULES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct CaptureFault {
  enum class Kind : uint8_t {
    Forbidden,
    ForbiddenUnlessRelaxed,
    UsesLegacyStream,
    MissesGraph,
    NotJoined,
    PointerDies,
  };
  Kind Is;
  std::string Call;
  clang::SourceLocation BeganAt;
  /// The work that is not joined, or the end of the memory.
  clang::SourceLocation OtherAt;
};

class CaptureRules : public Checker {
public:
  explicit CaptureRules(Machine &M);

private:
  void onApiCall(const ApiCall &Event);
  void onEnqueue(const Enqueue &Event);
  void onTransfer(const Transfer &Event);
  void onCapturedWork(const CapturedWork &Event);
  void onObjectEnd(const ObjectEnd &Event);
  void onLoss(const Loss &Event);
  void onRelease(const Release &Call);

  bool isInevitable(const Capture &Open) const;
  std::optional<CaptureFault::Kind> ruleAgainst(const ApiCall &Event,
                                                const Capture &Open) const;
  void keep(const Capture &Open, const clang::Expr &Site,
            const Argument &Pointer);
  void end(const Symbol *Root, clang::SourceLocation At);
  void replay(const Capture &Graph);

  /// How many choices the path had made when each capture began.
  llvm::DenseMap<const clang::Expr *, unsigned> ChoicesBefore;
};

} // namespace cudatidy::flow

#endif
