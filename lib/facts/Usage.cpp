#include "facts/Usage.h"
#include "facts/CallSites.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::facts {

static const FunctionDecl *patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return (Pattern ? Pattern : &Function)->getCanonicalDecl();
}

Usage::Usage(const Unit &Code) {
  for (const FunctionDecl *Caller : functionsWithLinked(Code))
    if (!Caller->hasAttr<CUDAGlobalAttr>())
      for (const CallSite &Site : findCallSites(Code, *Caller))
        if (const FunctionDecl *Callee = Code.definition(Site.Call.Callee))
          Uses[patternOf(*Callee)].push_back(
              {Site.Caller, Site.IsInLoop, Site.IsSwitchedOff});
}

bool Usage::isSwitchedOff(const FunctionDecl &Function) const {
  const auto Found = Uses.find(patternOf(Function));
  return Found != Uses.end() &&
         llvm::all_of(Found->second,
                      [](const Use &Each) { return Each.IsSwitchedOff; });
}

/// What GoogleTest's TEST and its kin define.
static bool isTest(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && llvm::any_of(Method->overridden_methods(),
                                [](const CXXMethodDecl *Base) {
                                  return Base->getQualifiedNameAsString() ==
                                         "testing::Test::TestBody";
                                });
}

/// No other file can instantiate a template that stands in a program's main
/// file.
static bool isUnusedBesideMain(const FunctionDecl &Function) {
  ASTContext &Context = Function.getASTContext();
  return Function.isDependentContext() &&
         Context.getSourceManager().isInMainFile(Function.getLocation()) &&
         !Context.getTranslationUnitDecl()
              ->lookup(&Context.Idents.get("main"))
              .empty();
}

bool Usage::runsOnce(const FunctionDecl &Function, unsigned Depth) const {
  constexpr unsigned MostLevels = 4, MostCalls = 8;
  if (Function.isMain() || isTest(Function))
    return true;
  const auto Found = Uses.find(patternOf(Function));
  if (Found == Uses.end())
    return isUnusedBesideMain(Function);
  return Depth < MostLevels && Found->second.size() <= MostCalls &&
         llvm::all_of(
             Found->second,
             [&](const Use &Each) {
               return !Each.IsInLoop && runsOnce(*Each.Caller, Depth + 1);
             });
}

} // namespace cudatidy::facts
