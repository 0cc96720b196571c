#include "CudaCheck.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace cudatidy {

static std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items;
  for (StringRef Item : llvm::split(List, ';'))
    if (!Item.trim().empty())
      Items.push_back(Item.trim().str());
  return Items;
}

static std::string toJson(const facts::Statistics &Counts) {
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::json::Value(
      llvm::json::Object{{"functions", Counts.Functions},
                         {"launches", Counts.Launches},
                         {"launchesReached", Counts.LaunchesReached},
                         {"cutShort", Counts.CutShort},
                         {"solverQueries", Counts.SolverQueries},
                         {"solverUnknown", Counts.SolverUnknown},
                         {"flowSeconds", Counts.FlowSeconds},
                         {"kernelSeconds", Counts.KernelSeconds}});
  return Text;
}

CudaCheck::CudaCheck(const CheckSetup &Setup)
    : ClangTidyCheck(Setup.Name, Setup.Context),
      CommonOptions("cuda-tidy", Setup.Context->getOptions().CheckOptions,
                    Setup.Context),
      Shared(Setup.Shared) {}

void CudaCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void CudaCheck::check(const ast_matchers::MatchFinder::MatchResult &Match) {
  if (!Shared->Analysis) {
    Shared->Analysis.emplace(
        *Match.Context,
        api::UserFunctions{splitList(CommonOptions.get("Allocators", "")),
                           splitList(CommonOptions.get("Deallocators", "")),
                           splitList(CommonOptions.get("OwnershipTakers", ""))},
        Shared->FlowOptions);
    for (const std::string &Error :
         Shared->Analysis->unit().api().optionErrors())
      configurationDiag("%0") << Error;
  }
  report(*Shared->Analysis);
}

// Diagnostics are the one channel from a check to whichever program runs it.
void CudaCheck::onEndOfTranslationUnit() {
  if (!Shared->Analysis || !CommonOptions.get("Statistics", false) ||
      std::exchange(Shared->StatisticsReported, true))
    return;
  diag("statistics: %0", DiagnosticIDs::Remark)
      << toJson(Shared->Analysis->statistics());
}

std::shared_ptr<SharedState>
CheckRegistry::OpenUnits::stateFor(const void *Context) {
  std::scoped_lock Guard(Lock);
  std::erase_if(States, [](const auto &Each) { return Each.second.expired(); });
  std::shared_ptr<SharedState> State = States[Context].lock();
  if (!State || State->Analysis)
    States[Context] = State = std::make_shared<SharedState>();
  return State;
}

} // namespace cudatidy
