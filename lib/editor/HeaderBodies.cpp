// clangd skips the function bodies in headers. The checks need those of the
// project's own, to see what its helpers allocate, free and wait for.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace cudatidy::editor {
namespace {

class BodyKeeper : public ASTConsumer {
public:
  explicit BodyKeeper(bool IsPreamble) : IsPreamble(IsPreamble) {}

  // A body is skipped only if all consumers agree.
  bool shouldSkipFunctionBody(Decl *Function) override {
    const ASTContext &Context = Function->getASTContext();
    const auto HasSeen = [&](StringRef Name) {
      return Context.Idents.find(Name) != Context.Idents.end();
    };
    return !IsPreamble || !(HasSeen("cudaError") || HasSeen("CUresult")) ||
           Context.getSourceManager().isInSystemHeader(Function->getLocation());
  }

private:
  bool IsPreamble;
};

class KeepBodies : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    return std::make_unique<BodyKeeper>(
        Compiler.getFrontendOpts().ProgramAction == frontend::GeneratePCH);
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    return true;
  }

  ActionType getActionType() override { return AddAfterMainAction; }
};

} // namespace

static const FrontendPluginRegistry::Add<KeepBodies>
    Registration("cuda-header-bodies", "Keeps the bodies in project headers.");

} // namespace cudatidy::editor
