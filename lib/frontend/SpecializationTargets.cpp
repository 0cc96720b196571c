#include "frontend/SpecializationTargets.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudatidy::frontend {

namespace {

class SpecializationWatcher {
public:
  explicit SpecializationWatcher(CompilerInstance &Compiler)
      : Compiler(Compiler) {}

  void operator()(const Token &Next) {
    if (BeforeLast == tok::kw_template && Last == tok::less &&
        Next.is(tok::greater)) {
      IsInHead = true;
      IsHost = IsDevice = false;
    } else if (IsInHead) {
      readHead(Next);
    }
    BeforeLast = std::exchange(Last, Next.getKind());
  }

private:
  void readHead(const Token &Next) {
    if (Next.is(tok::identifier)) {
      // The macros have become attributes by now.
      Name = Next.getIdentifierInfo();
      IsHost |= Name->isStr("host");
      IsDevice |= Name->isStr("device");
    } else if (Next.isOneOf(tok::l_brace, tok::semi)) {
      IsInHead = false;
    } else if (IsHost && IsDevice && Last == tok::identifier &&
               Next.isOneOf(tok::l_paren, tok::less)) {
      widenTemplates();
    }
  }

  void widenTemplates() {
    DeclContext *Scope = Compiler.getSema().CurContext->getRedeclContext();
    SmallVector<FunctionDecl *> Narrow;
    for (NamedDecl *Found : Scope->lookup(Name)) {
      auto *Template = dyn_cast<FunctionTemplateDecl>(Found);
      if (!Template)
        continue;
      // With a template for the host, that may be the one that is meant.
      FunctionDecl *Pattern = Template->getTemplatedDecl();
      if (!Pattern->hasAttr<CUDADeviceAttr>() ||
          Pattern->hasAttr<CUDAHostAttr>())
        return;
      Narrow.push_back(Pattern);
    }
    for (FunctionDecl *Pattern : Narrow)
      Pattern->addAttr(CUDAHostAttr::Create(Compiler.getASTContext()));
  }

  CompilerInstance &Compiler;
  tok::TokenKind Last = tok::unknown, BeforeLast = tok::unknown;
  const IdentifierInfo *Name = nullptr;
  /// Between `template <>` and the body.
  bool IsInHead = false;
  bool IsHost = false, IsDevice = false;
};

} // namespace

llvm::unique_function<void(const Token &)>
specializationReconciler(CompilerInstance &Compiler) {
  return SpecializationWatcher(Compiler);
}

} // namespace cudatidy::frontend
