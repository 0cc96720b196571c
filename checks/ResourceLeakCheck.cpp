// The last reference to a CUDA resource is lost.

#include "FlowCheck.h"
#include "flow/checkers/Leaks.h"

namespace cudatidy {
namespace {

using When = flow::Leak::When;

/// The end of the message, and the note at the place of the loss.
std::pair<std::string, std::string> occasionOf(const flow::Leak &Fault) {
  const std::string In = quote(Fault.Function);
  const char *Ends = "the last reference to it ends here";
  switch (Fault.Is) {
  case When::ScopeEnds:
    return {"is never released", Ends};
  case When::Throws:
    return {"leaks when an exception leaves " + In, "it is thrown here"};
  case When::Returns:
    return {"leaks when " + In + " returns", "the function returns here"};
  case When::TurnEnds:
    return {"leaks on the turns of the loop that end early",
            "the turn ends here"};
  case When::JumpsOut:
    return {"leaks when a jump leaves its scope", Ends};
  case When::AllocatedAgain:
    return {"leaks each time it is allocated again",
            "the next allocation overwrites the only pointer to it"};
  case When::Overwritten:
    return {"leaks when its last reference is lost",
            "the last reference to it is overwritten or dropped here"};
  case When::MissingFromFrees:
    return {"is missing from the frees at the end of the program",
            "the program ends here"};
  case When::ProgramEnds:
    return {"is not released before the program ends", "the program ends here"};
  case When::ForgottenAmongOthers:
    return {"is never released: " + In + " forgets it",
            In + " releases other resources, but not this one"};
  case When::Forgotten:
    return {"is never released: " + In + " forgets it",
            In + " should release it"};
  }
  llvm_unreachable("every occasion has its words");
}

Finding describe(const flow::Leak &Fault, const QuotedName &Resource) {
  const auto [Occasion, Loss] = occasionOf(Fault);
  const bool IsAtExit =
      Fault.Is == When::ProgramEnds || Fault.Is == When::MissingFromFrees;
  return {.Message = Fault.Noun + " " + Resource + " " + Occasion +
                     (Fault.IsAfterError ? " after an error" : ""),
          .Level = IsAtExit || Fault.IsOnce ? Impact::Hygiene
                   : Fault.IsAfterError || Fault.FollowsFailure ? Impact::Hazard
                                                                : Impact::Fault,
          .Notes = {{Fault.LostAt, Fault.Releaser.empty()
                                       ? Loss
                                       : Loss + "; release it first with " +
                                             quote(Fault.Releaser)}},
          .Fold = {.Note = Resource + " leaks there too", .ApartUpTo = 3}};
}

Finding describe(const flow::Unpaired &Fault, const QuotedName &Pointer) {
  return {.Message = Pointer + " comes from " + quote(Fault.Allocator) +
                     " and is never given to " + quote(Fault.Releaser),
          .Notes = {{Fault.PairedAt, "what this call gives is released with " +
                                         quote(Fault.Releaser)}}};
}

class ResourceLeakCheck : public FlowCheck {
public:
  explicit ResourceLeakCheck(const CheckSetup &Setup)
      : FlowCheck(Setup), ReportAtExit(Options.get("ReportAtExit", false)),
        ReportOnErrorPaths(Options.get("ReportOnErrorPaths", false)) {
    Setup.Shared->FlowOptions.Paths.FollowsUncaughtThrows = ReportOnErrorPaths;
    listen<flow::Leaks>();
    search(flow::findForgottenMembers);
    search(flow::findOverwrittenMembers);
    search(flow::findUnpairedAllocations);
    phrase<flow::Leak>(describe);
    phrase<flow::Unpaired>(describe);
  }

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "ReportAtExit", ReportAtExit);
    Options.store(Map, "ReportOnErrorPaths", ReportOnErrorPaths);
  }

private:
  bool wants(const flow::Finding &Found) const override {
    const auto *Fault = Found.as<flow::Leak>();
    return !Fault || ((Fault->Is != When::ProgramEnds || ReportAtExit) &&
                      (!Fault->IsAfterError || ReportOnErrorPaths));
  }

  bool ReportAtExit, ReportOnErrorPaths;
};

} // namespace

CheckInfo describeResourceLeakCheck() {
  return {.Name = "cuda-resource-leak",
          .Summary = "The last reference to a CUDA resource is lost",
          .Rank = 1400,
          .Options = {"ReportAtExit", "ReportOnErrorPaths"},
          .Cures = {"free", "destroy", "release", "delete", "clean", "close",
                    "dispose"},
          .Create = create<ResourceLeakCheck>};
}

} // namespace cudatidy
