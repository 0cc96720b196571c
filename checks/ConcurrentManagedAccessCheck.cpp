// The host touches managed memory on a platform where a running kernel owns it.

#include "FlowCheck.h"
#include "facts/Architectures.h"
#include "flow/checkers/ManagedAccesses.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy {
namespace {

Finding describe(const flow::ManagedWhileKernelRuns &Fault,
                 const QuotedName &Pointer) {
  return {
      .Message = "the host " + verbOf(Fault.Writes) + " managed memory " +
                 Pointer + " while " + Fault.Kernel +
                 " may be running; on this platform that is a bus error, "
                 "whatever memory the kernel uses",
      .Notes = {{Fault.LaunchedAt,
                 Fault.Kernel + " is launched here, and nothing waits for it"}},
      .Advice =
          "wait for the kernel first, attach the memory to the host or to a "
          "stream with 'cudaStreamAttachMemAsync', or use mapped memory"};
}

Finding describe(const flow::ManagedHandedOver &Fault,
                 const QuotedName &Pointer) {
  return {.Message = Fault.Receiver + " hands managed memory " + Pointer +
                     " to another thread; on this platform its access is a bus "
                     "error whenever any kernel is running",
          .Advice = "attach the memory to the host or to a stream with "
                    "'cudaStreamAttachMemAsync', or use mapped memory from "
                    "'cudaHostAlloc'"};
}

class ConcurrentManagedAccessCheck : public FlowCheck {
public:
  explicit ConcurrentManagedAccessCheck(const CheckSetup &Setup)
      : FlowCheck(Setup), Platform(Options.get("Platform", "")),
        Chosen(Setup.Shared->FlowOptions) {
    listen<flow::ManagedAccesses>();
    phrase<flow::ManagedWhileKernelRuns>(describe);
    phrase<flow::ManagedHandedOver>(describe);
    if (!llvm::is_contained({"", "desktop", "jetson", "windows"}, Platform))
      configurationDiag("invalid value '%0' for option '%1.Platform'; expected "
                        "'desktop', 'jetson' or 'windows'")
          << Platform << Setup.Name;
    Chosen.ForbidsConcurrentAccess =
        Platform == "jetson" || Platform == "windows";
  }

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "Platform", Platform);
  }

  // Under stock clang-tidy, only the compiler knows the architecture.
  void registerPPCallbacks(const clang::SourceManager &Sources,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *Expander) override {
    FlowCheck::registerPPCallbacks(Sources, PP, Expander);
    llvm::StringRef Name = PP->getTargetInfo().getTargetOpts().CPU;
    unsigned Architecture = 0;
    if (Platform.empty() && Name.consume_front("sm_") &&
        !Name.consumeInteger(10, Architecture))
      Chosen.ForbidsConcurrentAccess =
          facts::lacksConcurrentManagedAccess(Architecture);
  }

private:
  std::string Platform;
  flow::Options &Chosen;
};

} // namespace

CheckInfo describeConcurrentManagedAccessCheck() {
  return {.Name = "cuda-concurrent-managed-access",
          .Summary = "The host touches managed memory while a kernel may run",
          .Rank = 900,
          .Options = {"Platform"},
          .Cures = {"sync", "wait", "attach", "cudaMemcpy("},
          .Create = create<ConcurrentManagedAccessCheck>};
}

} // namespace cudatidy
