#include "flow/engine/Naming.h"
#include "facts/Syntax.h"
#include "models/Catalog.h"
#include "models/Standard.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::flow {

static const Expr *bare(const Expr *E) {
  for (const Expr *Last = nullptr; E != Last;) {
    Last = E;
    E = E->IgnoreParenCasts()->IgnoreUnlessSpelledInSource();
  }
  return E;
}

std::string spell(const Expr *E, const ASTContext &Ast) {
  if (!E)
    return {};
  E = bare(E);
  std::string Text;
  // A macro's name says more than its number, and broken code prints badly.
  if (isa<IntegerLiteral, BinaryOperator>(E) || E->containsErrors())
    Text = Lexer::getSourceText(
        CharSourceRange::getTokenRange(E->getSourceRange()),
        Ast.getSourceManager(), Ast.getLangOpts());
  if (Text.empty() || StringRef(Text).contains('\n')) {
    Text.clear();
    PrintingPolicy Policy = Ast.getPrintingPolicy();
    Policy.SuppressImplicitBase = true;
    llvm::raw_string_ostream Out(Text);
    if (isa<LambdaExpr>(E))
      Out << "[...]";
    else
      E->printPretty(Out, nullptr, Policy, 0, " ");
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && Member->isImplicitAccess())
    return Member->getMemberDecl()->getNameAsString();
  constexpr size_t Longest = 48;
  return Text.size() > Longest ? Text.substr(0, Longest - 3) + "..." : Text;
}

std::string spell(QualType T, const ASTContext &Ast) {
  PrintingPolicy Policy = Ast.getPrintingPolicy();
  Policy.SuppressTagKeyword = Ast.getLangOpts().CPlusPlus;
  return T.getUnqualifiedType().getAsString(Policy);
}

CharSourceRange fileRangeOf(const Stmt &Code, const ASTContext &Ast) {
  return Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Code.getSourceRange()),
      Ast.getSourceManager(), Ast.getLangOpts());
}

StringRef sourceText(const Stmt &Code, const ASTContext &Ast) {
  return Lexer::getSourceText(fileRangeOf(Code, Ast), Ast.getSourceManager(),
                              Ast.getLangOpts());
}

static bool isAddress(const Expr &E) {
  const QualType Type = facts::typeOf(*bare(&E));
  return !facts::elementOf(Type).isNull() || models::isIntegerHandle(Type);
}

const Expr *pointerIn(const Expr *E) {
  if (!E)
    return nullptr;
  E = bare(E);
  if (std::optional<facts::Unary> Operator = facts::asUnary(*E)) {
    if (Operator->Opcode == UO_AddrOf)
      return pointerBehind(Operator->Operand);
    if (UnaryOperator::isIncrementDecrementOp(Operator->Opcode))
      return pointerIn(Operator->Operand);
  } else if (std::optional<facts::Binary> Sum = facts::asBinary(*E)) {
    if (BinaryOperator::isAdditiveOp(Sum->Opcode))
      return pointerIn(isAddress(*Sum->Right) ? Sum->Right : Sum->Left);
  } else if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E)) {
    if (const FunctionDecl *Method = Call->getDirectCallee();
        Method && models::operationOf(*Method) == models::Operation::Data)
      return bare(Call->getImplicitObjectArgument());
  }
  return E;
}

const Expr *pointerBehind(const Expr *E) {
  E = bare(E);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    const Expr *Base = bare(Subscript->getBase());
    return Base->getType()->isArrayType() ? pointerBehind(Base)
                                          : pointerIn(Base);
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    if (Member->isImplicitAccess())
      return E;
    return Member->isArrow() ? pointerIn(Member->getBase())
                             : pointerBehind(Member->getBase());
  }
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
      Call && Call->getOperator() == OO_Subscript)
    return bare(Call->getArg(0));
  if (std::optional<facts::Unary> Operator = facts::asUnary(*E);
      Operator && Operator->Opcode == UO_Deref)
    return pointerIn(Operator->Operand);
  return E;
}

std::string spellTarget(const Expr *E, const ASTContext &Ast) {
  if (std::optional<facts::Unary> Operator = facts::asUnary(*bare(E));
      Operator && Operator->Opcode == UO_AddrOf)
    return spell(Operator->Operand, Ast);
  const std::string Text = spell(E, Ast);
  return isa<DeclRefExpr>(bare(E)) && isAddress(*E) ? "*" + Text : Text;
}

std::string nameOf(const Place &At) {
  if (At.Parent && !At.Field)
    return At.Part.starts_with("<") ? nameOf(*At.Parent) : At.Part.str();
  const ValueDecl *Named = At.Field ? At.Field : At.Root->Declaration;
  if (!Named)
    return At.Root->Made && !At.Root->Made->Name.empty()
               ? At.Root->Made->Name + "[]"
               : std::string();
  const bool IsElement = Named->getType()->isArrayType() ||
                         (!At.Field && At.Root->Is != Symbol::Kind::Variable);
  return Named->getNameAsString() + (IsElement ? "[]" : "");
}

std::string nameOf(const Symbol &Number) {
  const ValueDecl *Declared = Number.Declaration;
  if (!Declared)
    return {};
  const QualType Element = facts::elementOf(Declared->getType());
  if (Element.isNull() || !Number.LoadedFrom)
    return Declared->getNameAsString();
  const std::optional<int64_t> Offset = Number.LoadedFrom->Offset->constant();
  const int64_t Size =
      facts::sizeOf(Element, Declared->getASTContext()).value_or(0);
  return Declared->getNameAsString() + "[" +
         (Offset && Size ? std::to_string(*Offset / Size) : "...") + "]";
}

std::string nameOf(const Polynomial &P) {
  std::string Text;
  auto AddSign = [&](int64_t N) {
    if (!Text.empty())
      Text += N < 0 ? " - " : " + ";
    else if (N < 0)
      Text += "-";
  };
  for (const Monomial &Term : P.Terms) {
    AddSign(Term.Coefficient);
    if (std::abs(Term.Coefficient) != 1)
      Text += std::to_string(std::abs(Term.Coefficient)) + " * ";
    for (const auto &[Index, Factor] : llvm::enumerate(factorsOf(Term))) {
      if (!Factor->Declaration)
        return {};
      Text += (Index ? " * " : "") + nameOf(*Factor);
    }
  }
  if (Text.empty())
    return std::to_string(P.Constant);
  if (P.Constant != 0) {
    AddSign(P.Constant);
    Text += llvm::utostr(llvm::AbsoluteValue(P.Constant));
  }
  return Text;
}

} // namespace cudatidy::flow
