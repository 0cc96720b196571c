#include "kernel/verify/LaunchSyntax.h"
#include "facts/Call.h"
#include "facts/CallSites.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include <map>

using namespace clang;

namespace cudatidy::kernel {

constexpr size_t MaxDerivationSteps = 64;

static const Expr *findIn(const Stmt *Root,
                          llvm::function_ref<bool(const Expr &)> Meets) {
  const Expr *Found = nullptr;
  facts::forEachStatement(Root, [&](const Stmt &S) {
    if (const auto *E = dyn_cast<Expr>(&S); E && !Found && Meets(*E))
      Found = E;
  });
  return Found;
}

const Expr *
Derivation::find(llvm::function_ref<bool(const Expr &)> Meets) const {
  for (const Expr *Step : Steps)
    if (const Expr *Found = findIn(Step, Meets))
      return Found;
  return nullptr;
}

bool applies(const Expr &E, BinaryOperatorKind Opcode) {
  const std::optional<facts::Binary> Operator = facts::asBinary(E);
  return Operator && Operator->Opcode == Opcode;
}

LaunchSyntax::LaunchSyntax(const facts::Unit &Unit, const Launch &Each)
    : Unit(Unit), Site(*Each.Site), Function(Each.In) {
  while (const auto *Outer = dyn_cast_or_null<FunctionDecl>(
             Function->getParentFunctionOrMethod())) {
    if (!Outer->getBody())
      break;
    Function = Outer;
  }
}

const Expr *
LaunchSyntax::find(llvm::function_ref<bool(const Expr &)> Meets) const {
  return findIn(Function->getBody(), Meets);
}

bool LaunchSyntax::mentions(StringRef Name) const {
  const ASTContext &Context = Unit.context();
  const SourceManager &Sources = Context.getSourceManager();
  return Lexer::getSourceText(
             Sources.getExpansionRange(Function->getBody()->getSourceRange()),
             Sources, Context.getLangOpts())
      .contains(Name);
}

bool LaunchSyntax::isInLoop() const {
  bool IsInLoop = false;
  facts::forEachStatement(Function->getBody(), [&](const Stmt &S) {
    IsInLoop |= isa<ForStmt, WhileStmt, CXXForRangeStmt>(S) &&
                findIn(&S, [&](const Expr &E) { return &E == &Site; });
  });
  return IsInLoop;
}

bool LaunchSyntax::takesRemainder(const Derivation &Of) const {
  auto IsCount = [&](const Expr &Part) {
    return Of.Variables.contains(facts::namedBy(Part)) &&
           Part.getType()->isIntegerType();
  };
  auto IsRemainder = [&](const Expr &E) {
    return (applies(E, BO_Rem) || applies(E, BO_And)) &&
           findIn(facts::asBinary(E)->Left, IsCount) &&
           !Of.find([&](const Expr &Part) { return &Part == &E; });
  };
  return llvm::any_of(facts::functionsWithLinked(Unit),
                      [&](const FunctionDecl *Each) {
                        return !Each->hasAttr<CUDAGlobalAttr>() &&
                               findIn(Each->getBody(), IsRemainder);
                      });
}

// The variable that an assignment sets, wholly or in one member.
static const ValueDecl *assignedBy(const Expr &E, const Expr *&Source) {
  const Expr *Target = nullptr;
  if (const std::optional<facts::Binary> Operator = facts::asBinary(E);
      Operator && BinaryOperator::isAssignmentOp(Operator->Opcode)) {
    Target = Operator->Left;
    Source = Operator->Opcode == BO_Assign ? Operator->Right : &E;
  } else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&E);
             Call && Call->getOperator() == OO_Equal) {
    Target = Call->getArg(0);
    Source = Call->getArg(1);
  }
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(Target))
    Target = Member->getBase();
  return Target ? facts::namedBy(*Target) : nullptr;
}

Derivation LaunchSyntax::derivationOf(Part Wanted) const {
  Derivation Made;
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(&Site);
  if (!Call)
    return Made;
  if (const ArrayRef<const Expr *> Given = facts::configurationOf(*Call);
      Wanted < Given.size())
    Made.Steps.push_back(Given[Wanted]);

  std::multimap<const ValueDecl *, const Expr *> Assignments;
  find([&](const Expr &E) {
    const Expr *Source = nullptr;
    if (const ValueDecl *Target = assignedBy(E, Source))
      Assignments.emplace(Target, Source);
    return false;
  });
  for (size_t Next = 0; Next < std::min(Made.Steps.size(), MaxDerivationSteps);
       ++Next) {
    facts::forEachStatement(Made.Steps[Next], [&](const Stmt &S) {
      if (const auto *Member = dyn_cast<MemberExpr>(&S))
        Made.Variables.insert(Member->getMemberDecl());
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      const auto *Variable =
          Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      if (!Variable || !Made.Variables.insert(Variable))
        return;
      if (Variable->getInit() && !isa<ParmVarDecl>(Variable))
        Made.Steps.push_back(Variable->getInit());
      llvm::append_range(Made.Steps, llvm::make_second_range(llvm::make_range(
                                         Assignments.equal_range(Variable))));
    });
  }
  return Made;
}

} // namespace cudatidy::kernel
