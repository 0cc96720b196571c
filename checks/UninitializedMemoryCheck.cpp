#include "FlowCheck.h"
#include "flow/checkers/BlankBuffers.h"
#include "kernel/Verifier.h"
#include "clang/AST/Expr.h"

namespace cudatidy {
namespace {

class UninitializedMemoryCheck : public FlowCheck {
public:
  explicit UninitializedMemoryCheck(const CheckSetup &Setup)
      : FlowCheck(Setup) {
    listen<flow::BlankBuffers>();
    expect<flow::BlankArgument>();
    phrase<flow::BlankDownload>(describe);
  }

private:
  static Finding describe(const flow::BlankDownload &Fault,
                          const QuotedName &Buffer) {
    return {.Message = Fault.Call + " copies " + Buffer +
                       " to the host, but nothing has written that buffer "
                       "since it was allocated",
            .Level = Impact::Hazard};
  }

  void analyse(UnitAnalysis &Analysis) override {
    FlowCheck::analyse(Analysis);
    const kernel::Subject &Code = Analysis.deviceCode();
    for (const flow::Finding &Each : Analysis.flow().Findings)
      if (const auto *Blank = Each.as<flow::BlankArgument>())
        if (const auto Read =
                findFirstRead(Code, *Blank->Launch, Blank->Parameter))
          report(findingOf(*Blank, *Read));
    for (const kernel::UnwrittenRead &Each : findUnwrittenLocals(Code)) {
      Finding Found{Each.Where.At,
                    llvm::formatv("'{0}' is {1} before anything has set it",
                                  Each.Element,
                                  Each.AddsTo ? "updated" : "used")};
      Found.note(Each.DeclaredAt, "it is declared here, with no value");
      report(std::move(Found));
    }
    for (const kernel::UnwrittenRead &Each : findUnwrittenShared(Code))
      report(findingOf(Each));
  }

  static Finding findingOf(const flow::BlankArgument &Blank,
                           const kernel::UnwrittenRead &Read) {
    // A benchmark may not care what its input is.
    Finding Found{Read.Where.At,
                  llvm::formatv("the kernel {0} '{1}', but nothing has written "
                                "that buffer since it was allocated",
                                Read.AddsTo ? "updates" : "reads",
                                Read.Element),
                  Read.AddsTo ? Impact::Fault : Impact::Hazard};
    Found.note(Blank.AllocatedAt, "it is allocated here, and not cleared");
    Found.note(Blank.Launch->getBeginLoc(), "the kernel is launched here");
    Found.note(Read.Where.CalledAt, "reached through this call");
    Found.Advice = Read.AddsTo ? "clear it with 'cudaMemset' before the launch"
                               : "fill it before the launch";
    Found.Via = Blank.Launch->getBeginLoc();
    Found.Fold = {std::to_string(Found.Via.getRawEncoding())};
    return Found;
  }

  static Finding findingOf(const kernel::UnwrittenRead &Each) {
    Finding Found{
        Each.Where.At,
        llvm::formatv("{0}thread {1} {2} shared '{3}', which no thread has "
                      "written",
                      kernel::spellValues(Each.With),
                      kernel::spellIndex(Each.Thread, Each.BlockShape),
                      Each.AddsTo ? "updates" : "reads", Each.Element),
        Each.With.empty() ? Impact::Fault : Impact::Hazard};
    Found.note(Each.Where.CalledAt, "reached through this call");
    if (Each.Is == kernel::UnwrittenRead::Kind::SkippedSlot) {
      Found.note(
          Each.SkippedAt,
          llvm::formatv("thread {0} would write it here, but does not "
                        "come this way",
                        kernel::spellIndex(Each.Owner, Each.BlockShape)));
      Found.Advice = "let idle threads write a value that does not change the "
                     "result";
    } else {
      Found.note(Each.DeclaredAt, "shared memory starts with no value");
    }
    Found.note(Each.LaunchAt, "the kernel is launched here");
    Found.Fold.Key = std::to_string(Each.KernelAt.getRawEncoding());
    return Found;
  }
};

} // namespace

CheckInfo describeUninitializedMemoryCheck() {
  return {.Name = "cuda-uninitialized-memory",
          .Summary = "Device code reads memory that nothing has written",
          .Rank = 1150,
          .RunsOnDevicePass = true,
          .Create = create<UninitializedMemoryCheck>};
}

} // namespace cudatidy
