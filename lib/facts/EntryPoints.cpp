#include "facts/EntryPoints.h"
#include "facts/Call.h"
#include "facts/Syntax.h"
#include "models/Lookup.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::facts {

/// The function that an expression names or is, without calling it.
static const FunctionDecl *functionNamedBy(const Stmt &S) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return Lambda->getCallOperator();
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  return Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
}

void EntryPoints::findRegistered(const Stmt *Root) const {
  forEachStatement(Root, [&](const Stmt &S) {
    const models::Model *Binder = isa<CallExpr, CXXConstructExpr>(S)
                                      ? Code.modelOf(cast<Expr>(S))
                                      : nullptr;
    if (!Binder || Binder->Enters != models::Entry::Arguments)
      return;
    const auto *Construct = dyn_cast<CXXConstructExpr>(&S);
    const ArrayRef<const Expr *> Given =
        Construct ? ArrayRef<const Expr *>(Construct->getArgs(),
                                           Construct->getNumArgs())
                  : asCall(cast<Expr>(S))->Arguments;
    for (const Expr *Each : Given) {
      // What a lambda calls is not registered itself.
      const bool IsLambda = isa<LambdaExpr>(Each->IgnoreImplicit());
      forEachStatement(Each, [&](const Stmt &Inner) {
        if (const FunctionDecl *Named = functionNamedBy(Inner);
            Named && (!IsLambda || &Inner == Each->IgnoreImplicit()))
          Registered[Named->getCanonicalDecl()] = Binder;
      });
    }
  });
}

/// By name, as a method's parameters differ between a library's versions.
static const models::Model *overriddenModel(const CXXMethodDecl &Method,
                                            models::Lookup &Models) {
  const models::Model *Found = nullptr;
  Method.getParent()->forallBases([&](const CXXRecordDecl *Base) {
    for (const NamedDecl *Each : Base->lookup(Method.getDeclName()))
      if (const models::Model *Own =
              Models.of(*Each, {}, Method.getNumParams());
          Own && Own->Enters == models::Entry::Overrides)
        Found = Own;
    return !Found;
  });
  return Found;
}

constexpr StringRef OperatorMark = "cuda-tidy operator";

void markAsOperator(Decl &Function) {
  Function.getCanonicalDecl()->addAttr(AnnotateAttr::CreateImplicit(
      Function.getASTContext(), OperatorMark, nullptr, 0));
}

const models::Model *EntryPoints::of(const FunctionDecl &Function) const {
  // Which call of the other file registers it is not carried over.
  static const models::Model AnyBinder{.Enters = models::Entry::Arguments};
  for (const auto *Mark :
       Function.getCanonicalDecl()->specific_attrs<AnnotateAttr>())
    if (Mark->getAnnotation() == OperatorMark)
      return &AnyBinder;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    if (const models::Model *Found =
            overriddenModel(*Method, Code.api().models()))
      return Found;
  if (!std::exchange(HasSearched, true)) {
    for (const FunctionDecl *Each : Code.functions())
      findRegistered(Each->getBody());
    for (const Decl *Each : Code.declarations())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        findRegistered(Variable->getInit());
  }
  return Registered.lookup(Function.getCanonicalDecl());
}

} // namespace cudatidy::facts
