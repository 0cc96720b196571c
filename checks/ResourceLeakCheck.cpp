// The last reference to a CUDA resource is lost.

#include "FlowCheck.h"

namespace cudatidy {
namespace {

using flow::Fault;

constexpr Wording ResourceLeakWordings[] = {
    {Fault::Leak, "%1 '%0' %2"},
    {Fault::LeakOnErrorPath, "%1 '%0' %2 after an error"},
    {Fault::LeakAtExit, "%1 '%0' %2"},
};

class ResourceLeakCheck : public FlowCheck {
public:
  explicit ResourceLeakCheck(const CheckSetup &Setup)
      : FlowCheck(Setup, ResourceLeakWordings),
        ReportAtExit(Options.get("ReportAtExit", false)),
        ReportOnErrorPaths(Options.get("ReportOnErrorPaths", false)) {
    Setup.Shared->FlowOptions.FollowsUncaughtThrows = ReportOnErrorPaths;
  }

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "ReportAtExit", ReportAtExit);
    Options.store(Map, "ReportOnErrorPaths", ReportOnErrorPaths);
  }

private:
  bool wants(Fault Is) const override {
    return (Is != Fault::LeakAtExit || ReportAtExit) &&
           (Is != Fault::LeakOnErrorPath || ReportOnErrorPaths);
  }

  bool ReportAtExit, ReportOnErrorPaths;
};

} // namespace

void registerResourceLeakCheck(CheckRegistry &Registry) {
  Registry.add<ResourceLeakCheck>("cuda-resource-leak");
}

} // namespace cudatidy
