#include "facts/Call.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::facts {

static StringRef identifierOf(DeclarationName Name) {
  const IdentifierInfo *Identifier = Name.getAsIdentifierInfo();
  return Identifier ? Identifier->getName() : StringRef();
}

static StringRef calleeName(const Expr &Callee) {
  if (const auto *Overloads = dyn_cast<OverloadExpr>(&Callee))
    return identifierOf(Overloads->getName());
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&Callee))
    return identifierOf(Member->getMember());
  if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(&Callee))
    return identifierOf(Scoped->getDeclName());
  if (const auto *Named =
          dyn_cast_or_null<FunctionDecl>(Callee.getReferencedDeclOfCallee()))
    return identifierOf(Named->getDeclName());
  return {};
}

std::optional<Call> asCall(const Expr &E) {
  if (const auto *Resolved = dyn_cast<CallExpr>(&E)) {
    const Expr *Callee = Resolved->getCallee()->IgnoreParenImpCasts();
    return Call{&E, Callee, Resolved->getDirectCallee(), calleeName(*Callee),
                ArrayRef(Resolved->getArgs(), Resolved->getNumArgs())};
  }
  const auto *Broken = dyn_cast<RecoveryExpr>(&E);
  if (!Broken || Broken->subExpressions().empty())
    return std::nullopt;
  const Expr *Callee = Broken->subExpressions().front()->IgnoreParenImpCasts();
  StringRef Name = calleeName(*Callee);
  if (Name.empty())
    return std::nullopt;
  return Call{&E, Callee, nullptr, Name, Broken->subExpressions().drop_front()};
}

bool hasLostArgument(const Expr &E, const ASTContext &Context) {
  const std::optional<Call> Broken =
      isa<RecoveryExpr>(E) ? asCall(E) : std::nullopt;
  if (!Broken)
    return false;
  const SourceManager &Sources = Context.getSourceManager();
  std::optional<Token> Next;
  SourceLocation At = Sources.getSpellingLoc(Broken->CalleeExpr->getEndLoc());
  size_t Written = 0;
  int Depth = 0;
  do {
    Next = Lexer::findNextToken(At, Sources, Context.getLangOpts());
    if (!Next || Next->is(tok::eof))
      return true;
    At = Next->getLocation();
    Depth -= Next->isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    Written += Depth == 1 && (Written == 0 || Next->is(tok::comma));
    Depth += Next->isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
  } while (Depth > 0);
  // A macro may rename the function, and then the arguments are elsewhere.
  if (Written == 0)
    if (const FunctionDecl *Only = soleCandidate(*Broken->CalleeExpr))
      Written = Only->getMinRequiredArguments();
  return Broken->Arguments.size() < Written;
}

const FunctionDecl *soleCandidate(const Expr &Callee) {
  if (const auto *Overloads = dyn_cast<OverloadExpr>(&Callee))
    return Overloads->getNumDecls() == 1
               ? Overloads->decls_begin()->getUnderlyingDecl()->getAsFunction()
               : nullptr;
  return dyn_cast_or_null<FunctionDecl>(Callee.getReferencedDeclOfCallee());
}

ArrayRef<const Expr *> configurationOf(const CUDAKernelCallExpr &Launch) {
  const CallExpr *Config = Launch.getConfig();
  if (!Config)
    return {};
  // Where device code might run it, as in a lambda, Clang configures it with
  // a function that takes two more pointers first.
  constexpr unsigned HostParameters = 4;
  const FunctionDecl *Configure =
      soleCandidate(*Config->getCallee()->IgnoreParenImpCasts());
  return ArrayRef(Config->getArgs(), Config->getNumArgs())
      .drop_front(Configure && Configure->getNumParams() > HostParameters ? 2
                                                                          : 0);
}

} // namespace cudatidy::facts
