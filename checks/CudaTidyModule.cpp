// Makes the checks known to clang-tidy and clangd.

#include "checks/CudaCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include <map>
#include <mutex>

using namespace clang::tidy;

namespace cudatidy {
namespace {

/// clangd uses one set of factories from many threads, each with a context of
/// its own. A state ends with the last check of its translation unit.
class OpenUnits {
public:
  std::shared_ptr<SharedState> stateFor(const ClangTidyContext *Context) {
    std::scoped_lock Guard(Lock);
    std::erase_if(States,
                  [](const auto &Each) { return Each.second.expired(); });
    std::shared_ptr<SharedState> State = States[Context].lock();
    if (!State || State->Analysis)
      States[Context] = State = std::make_shared<SharedState>();
    State->Editor = Notes;
    return State;
  }

private:
  std::mutex Lock;
  std::shared_ptr<EditorNotes> Notes = std::make_shared<EditorNotes>();
  std::map<const ClangTidyContext *, std::weak_ptr<SharedState>> States;
};

class CudaTidyModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    const auto Units = std::make_shared<OpenUnits>();
    for (const CheckInfo &Check : allChecks())
      Factories.registerCheckFactory(
          Check.Name,
          [Units, &Check](llvm::StringRef Name, ClangTidyContext *Context) {
            return Check.Create({Name, Context, Units->stateFor(Context)});
          });
  }
};

} // namespace

static ClangTidyModuleRegistry::Add<CudaTidyModule>
    Registration("cuda-module", "Finds faults in CUDA programs.");

} // namespace cudatidy
