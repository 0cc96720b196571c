#include "frontend/Compilation.h"
#include "frontend/AttributeKeeper.h"
#include "frontend/ErrorCollector.h"
#include "frontend/HeaderWatcher.h"
#include "frontend/Paths.h"
#include "frontend/SpecializationTargets.h"
#include "clang/AST/ASTContext.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy::frontend {

namespace {

class Action : public ASTFrontendAction {
public:
  Action(TranslationUnitKind Kind, Compilation::ConsumerMaker MakeConsumer,
         ParseProblems &Problems)
      : Kind(Kind), MakeConsumer(MakeConsumer), Problems(Problems) {}

  TranslationUnitKind getTranslationUnitKind() override { return Kind; }

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<HeaderWatcher>(Problems));
    if (Compiler.getLangOpts().CUDA)
      Compiler.getPreprocessor().addPPCallbacks(
          std::make_unique<AttributeKeeper>(Compiler.getPreprocessor()));
    if (Compiler.getLangOpts().CUDA)
      Compiler.getPreprocessor().setTokenWatcher(
          [&Compiler, this, Reconcile = specializationReconciler(Compiler),
           Last = tok::unknown](const Token &Next) mutable {
            Reconcile(Next);
            if (Next.is(tok::lesslessless) && Last != tok::kw_operator)
              noteLaunch(Compiler.getSourceManager(), Next.getLocation());
            Last = Next.getKind();
          });
    return MakeConsumer();
  }

private:
  void noteLaunch(const SourceManager &Sources, SourceLocation Place) {
    if (!Sources.isInSystemHeader(Sources.getFileLoc(Place)))
      Problems.Launches.insert(Sources.getSpellingLoc(Place));
  }

  TranslationUnitKind Kind;
  Compilation::ConsumerMaker MakeConsumer;
  ParseProblems &Problems;
};

} // namespace

llvm::Expected<std::shared_ptr<CompilerInvocation>>
Compilation::invocationFor(const std::vector<std::string> &Arguments) {
  std::vector<const char *> Words;
  Words.reserve(Arguments.size());
  for (const std::string &Each : Arguments)
    Words.push_back(Each.c_str());
  ParseProblems Problems;
  DiagnosticOptions Options;
  CreateInvocationOptions How;
  How.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), Options, new ErrorCollector(Problems));
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(Words, How);
  if (!Invocation || !Problems.Errors.empty())
    return failure("Clang rejects the flags: " +
                   (Problems.Errors.empty() ? "no reason given"
                                            : Problems.Errors.front()));
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getLangOpts().RecoveryAST = true;
  Invocation->getLangOpts().RecoveryASTType = true;
  Invocation->getPreprocessorOpts().DisablePragmaDebugCrash = true;
  return Invocation;
}

Compilation::Compilation(const CompilerInvocation &Invocation,
                         IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files)
    : Compiler(std::make_shared<CompilerInvocation>(Invocation)) {
  Compiler.setVirtualFileSystem(std::move(Files));
  Compiler.createDiagnostics(new ErrorCollector(Problems));
  // After a fatal error, Clang instantiates no more templates.
  Compiler.getDiagnostics().setFatalsAsError(true);
}

bool Compilation::run(TranslationUnitKind Kind, ConsumerMaker MakeConsumer) {
  Action Parse(Kind, MakeConsumer, Problems);
  return run(Parse);
}

// Not ExecuteAction: that tells Clang where the stack starts, whereupon deep
// recursion leaves the worker's large stack for a small one.
bool Compilation::run(FrontendAction &Action) {
  if (!Compiler.createTarget() ||
      !Action.BeginSourceFile(Compiler, Compiler.getFrontendOpts().Inputs[0]))
    return false;
  llvm::Error Problem = Action.Execute();
  Action.EndSourceFile();
  return !llvm::errorToBool(std::move(Problem));
}

bool maySkipBody(const Decl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  SourceLocation Place = Sources.getExpansionLoc(Function.getLocation());
  if (!Sources.isInSystemHeader(Place))
    return false;
  // These call constructors and destructors of the project's class templates,
  // which might not be instantiated otherwise.
  return !llvm::is_contained(
      {"unique_ptr.h", "shared_ptr.h", "shared_ptr_base.h", "alloc_traits.h",
       "allocator_traits.h", "new_allocator.h", "stl_construct.h",
       "construct_at.h"},
      llvm::sys::path::filename(Sources.getFilename(Place)));
}

std::vector<Decl *> parsedProjectDeclarations(ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  std::vector<Decl *> Found;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && D->getLocation().isValid() &&
        !Sources.isInSystemHeader(Sources.getExpansionLoc(D->getLocation())))
      Found.push_back(D);
  return Found;
}

} // namespace cudatidy::frontend
