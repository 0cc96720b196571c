#include "facts/Counts.h"
#include "facts/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::facts {

Counts::Counts(const Unit &Code) : Context(Code.context()) {
  for (const FunctionDecl *F : Code.functions())
    scan(*F);
  // Twice, for a kernel behind a launcher.
  for (int Round = 0; Round != 2; ++Round)
    for (const auto &[Parameter, Argument] : Arguments)
      if (Known.contains(Parameter))
        addFactors(Argument);
}

const void *Counts::keyOf(const Expr &E) const {
  if (!isa<IntegerLiteral>(E))
    return namedBy(E);
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation At = E.getBeginLoc();
  while (Sources.isMacroArgExpansion(At))
    At = Sources.getImmediateSpellingLoc(At);
  return At.isMacroID() ? Sources.getCharacterData(At) : nullptr;
}

static void collectFactors(const Expr *E, SmallVectorImpl<const Expr *> &Out) {
  SmallVector<const Expr *> Stack{E};
  while (!Stack.empty()) {
    const Expr *Bare = Stack.pop_back_val()->IgnoreParenCasts();
    if (std::optional<Binary> Product = asBinary(*Bare);
        Product && Product->Opcode == BO_Mul)
      Stack.append({Product->Left, Product->Right});
    else
      Out.push_back(Bare);
  }
}

void Counts::addFactors(const Expr *E) {
  SmallVector<const Expr *> Factors;
  if (E)
    collectFactors(E, Factors);
  for (const Expr *Factor : Factors)
    if (const void *Key = keyOf(*Factor))
      Known.insert(Key);
}

bool Counts::isWide(QualType T) const {
  return !T.isNull() &&
         (T->isDependentType() || sizeOf(T, Context).value_or(0) > 1);
}

void Counts::addLengths(const Decl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || !Variable->getTypeSourceInfo())
    return;
  const auto Array =
      Variable->getTypeSourceInfo()->getTypeLoc().getAsAdjusted<ArrayTypeLoc>();
  if (Array && !Array.getElementLoc().getType()->isArrayType() &&
      isWide(Array.getElementLoc().getType()))
    addFactors(Array.getSizeExpr());
}

void Counts::scan(const FunctionDecl &F) {
  llvm::DenseSet<const Decl *> Indices;
  SmallVector<std::pair<const Decl *, const Expr *>> Bounds;
  auto IsWideSize = [&](const Expr *E) {
    const auto *Size =
        dyn_cast<UnaryExprOrTypeTraitExpr>(E->IgnoreParenCasts());
    return Size && isWide(Size->getTypeOfArgument());
  };
  forEachStatement(F, [&](const Stmt &S) {
    if (std::optional<Binary> Operator = asBinary(S)) {
      const auto [Opcode, Left, Right] = *Operator;
      if (Opcode == BO_Mul && IsWideSize(Right))
        addFactors(Left);
      else if (Opcode == BO_Mul && IsWideSize(Left))
        addFactors(Right);
      else if (Opcode == BO_LT || Opcode == BO_GE)
        Bounds.emplace_back(namedBy(*Left), Right);
    } else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&S)) {
      if (isWide(elementOf(typeOf(*Subscript->getLHS()))))
        if (const Decl *Index = namedBy(*Subscript->getRHS()))
          Indices.insert(Index);
    } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Each : Declaration->decls())
        addLengths(*Each);
    } else if (const auto *New = dyn_cast<CXXNewExpr>(&S)) {
      if (isWide(New->getAllocatedType()))
        addFactors(New->getArraySize().value_or(nullptr));
    } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      if (Callee && !isa<CXXOperatorCallExpr>(Call) && Callee->hasBody(Callee))
        for (const auto &[Parameter, Argument] :
             llvm::zip(Callee->parameters(), Call->arguments()))
          if (Parameter->getType()->isIntegerType())
            Arguments.emplace_back(Parameter, Argument);
    }
  });
  for (const auto &[Index, Bound] : Bounds)
    if (Indices.contains(Index))
      addFactors(Bound);
}

} // namespace cudatidy::facts
