// The base of every check, and how checks come to share one analysis.

#ifndef CUDA_TIDY_CHECKS_CUDACHECK_H
#define CUDA_TIDY_CHECKS_CUDACHECK_H

#include "checks/EditorNotes.h"
#include "checks/Finding.h"
#include "checks/Manifest.h"
#include "checks/UnitAnalysis.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

/// What the checks of one translation unit have in common.
struct SharedState {

  /// Checks set these as they are made, before any analysis runs.
  flow::Options FlowOptions;
  memo::KnownTypes Faults;
  /// What the last analysis of the file has left, if the host program keeps
  /// that.
  std::optional<memo::Notebook> Notes;
  std::optional<UnitAnalysis> Analysis;
  /// Null in the driver, which has its cache.
  std::shared_ptr<EditorNotes> Editor;
};

struct CheckSetup {
  llvm::StringRef Name;
  clang::tidy::ClangTidyContext *Context;
  std::shared_ptr<SharedState> Shared;
};

class CudaCheck : public clang::tidy::ClangTidyCheck {
public:
  explicit CudaCheck(const CheckSetup &Setup);
  CudaCheck(const CudaCheck &) = delete;
  CudaCheck &operator=(const CudaCheck &) = delete;
  ~CudaCheck() override;

  /// Every site, in the order of the source, neither filtered nor folded. This
  /// is all that the driver calls.
  std::vector<Finding> findAll(clang::ASTContext &Context);

  /// For clang-tidy and clangd, which take findings as diagnostics.
  void registerPPCallbacks(const clang::SourceManager &,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *) override {
    Lexed = PP;
  }
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Match) final;

protected:
  /// Called once for each translation unit.
  virtual void analyse(UnitAnalysis &Analysis) = 0;

  void report(Finding Found) { Reported.push_back(std::move(Found)); }

  /// The entries of a list with semicolons. Warns of those that are malformed.
  std::vector<std::string> splitList(llvm::StringRef Option,
                                     llvm::StringRef List);

private:
  void prepare(clang::ASTContext &Context);
  void diagnose(const Finding &Found, llvm::ArrayRef<const Finding *> Folded,
                const clang::SourceManager &Sources);

  std::string Name;
  OptionsView CommonOptions;
  std::shared_ptr<SharedState> Shared;
  bool IsInEditor;
  const clang::tidy::ClangTidyContext &Tidy;
  const clang::Preprocessor *Lexed = nullptr;
  /// Set in the check that has taken the file's notes from the editor's.
  std::string NotedFile;
  std::vector<Finding> Reported;
};

/// For CheckInfo::Create.
template <typename Check>
std::unique_ptr<CudaCheck> create(const CheckSetup &Setup) {
  return std::make_unique<Check>(Setup);
}

} // namespace cudatidy

#endif
