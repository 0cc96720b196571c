// Work goes to the default stream where another is meant.

#include "FlowCheck.h"
#include "flow/checkers/WrongStreams.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {

bool namesStream(const kernel::Launch &Each) {
  constexpr unsigned Position = 3;
  const auto *Launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(Each.Site);
  const clang::CallExpr *Given = Launch ? Launch->getConfig() : nullptr;
  return !Given || (Given->getNumArgs() > Position &&
                    !Given->getArg(Position)->isDefaultArgument());
}

Finding describe(const flow::WrongStream &Fault, const QuotedName &) {
  using Evidence = flow::WrongStream::Evidence;
  Finding Words{.Message = Fault.Work + " goes to the default stream, ",
                .Level = Impact::Hazard};
  if (Fault.Is == Evidence::Parameter) {
    Words.Message +=
        "although " + quote(Fault.Witness) +
        " is given another; a non-blocking stream is not ordered with it";
    Words.note(Fault.WitnessAt, "the stream comes in here");
    Words.Advice = "pass that stream on";
    Words.Fold = {.Note = "this work goes there too", .ApartUpTo = 3};
  } else if (Fault.Is == Evidence::OtherWork) {
    Words.Message += "although " + Fault.Witness +
                     " uses the same memory on another; a non-blocking stream "
                     "is not ordered with it";
    Words.note(Fault.WitnessAt, Fault.Witness + " is queued here");
    Words.Advice = "queue both on that stream";
  } else {
    Words.Message += "not to the framework's current one; under another stream "
                     "it races with the tensors' other work";
    Words.Advice = "pass 'at::cuda::getCurrentCUDAStream()'";
    Words.Fold.Note = "this work goes there too";
  }
  return Words;
}

class WrongStreamCheck : public FlowCheck {
public:
  explicit WrongStreamCheck(const CheckSetup &Setup) : FlowCheck(Setup) {
    listen<flow::WrongStreams>();
    phrase<flow::WrongStream>(describe);
  }

private:
  void analyse(UnitAnalysis &Analysis) override {
    KnowsStreams = llvm::any_of(Analysis.flow().Launches, namesStream);
    FlowCheck::analyse(Analysis);
  }

  // A file whose launches never name a stream has made one choice.
  std::string causeOf(const flow::Finding &Found) const override {
    using Evidence = flow::WrongStream::Evidence;
    const flow::WrongStream &Fault = *Found.as<flow::WrongStream>();
    if (Fault.Is == Evidence::Parameter)
      return std::to_string(Fault.WitnessAt.getRawEncoding());
    return Fault.Is == Evidence::Framework && !KnowsStreams
               ? "file"
               : FlowCheck::causeOf(Found);
  }

  bool KnowsStreams = false;
};

} // namespace

CheckInfo describeWrongStreamCheck() {
  return {.Name = "cuda-wrong-stream",
          .Summary = "Work goes to the default stream where another is meant",
          .Rank = 1020,
          .Create = create<WrongStreamCheck>};
}

} // namespace cudatidy
