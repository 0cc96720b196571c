// The base of every check, and how checks come to share one analysis.

#ifndef CUDA_TIDY_CHECKS_CUDACHECK_H
#define CUDA_TIDY_CHECKS_CUDACHECK_H

#include "UnitAnalysis.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include <map>
#include <mutex>

namespace cudatidy {

/// What the checks of one translation unit have in common.
struct SharedState {
  std::optional<UnitAnalysis> Analysis;
  /// Checks set these as they are made, before any analysis runs.
  flow::Options FlowOptions;
  bool StatisticsReported = false;
};

struct CheckSetup {
  llvm::StringRef Name;
  clang::tidy::ClangTidyContext *Context;
  std::shared_ptr<SharedState> Shared;
};

class CudaCheck : public clang::tidy::ClangTidyCheck {
public:
  explicit CudaCheck(const CheckSetup &Setup);

  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Match) final;
  void onEndOfTranslationUnit() final;

protected:
  /// Called once for each translation unit.
  virtual void report(UnitAnalysis &Analysis) = 0;

private:
  /// The options under `cuda-tidy.`, which belong to no single check.
  OptionsView CommonOptions;
  std::shared_ptr<SharedState> Shared;
};

/// Adds checks to clang-tidy's factories.
class CheckRegistry {
public:
  explicit CheckRegistry(clang::tidy::ClangTidyCheckFactories &Factories)
      : Factories(Factories) {}

  template <typename Check> void add(llvm::StringRef Name) {
    Factories.registerCheckFactory(
        Name, [Units = Units](llvm::StringRef Name,
                              clang::tidy::ClangTidyContext *Context) {
          return std::make_unique<Check>(
              CheckSetup{Name, Context, Units->stateFor(Context)});
        });
  }

private:
  /// clangd uses one set of factories from many threads, each with a context of
  /// its own. A state ends with the last check of its translation unit.
  class OpenUnits {
  public:
    std::shared_ptr<SharedState> stateFor(const void *Context);

  private:
    std::mutex Lock;
    std::map<const void *, std::weak_ptr<SharedState>> States;
  };

  clang::tidy::ClangTidyCheckFactories &Factories;
  std::shared_ptr<OpenUnits> Units = std::make_shared<OpenUnits>();
};

// Each checks/NameCheck.cpp defines registerNameCheck.
#define CUDA_TIDY_CHECK(Name) void register##Name(CheckRegistry &Registry);
#include "CheckList.inc"
#undef CUDA_TIDY_CHECK

} // namespace cudatidy

#endif
