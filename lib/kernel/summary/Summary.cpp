#include "kernel/Summary.h"
#include "kernel/summary/SummaryWalk.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::kernel {

const Summary &Summaries::of(const FunctionDecl &Kernel) {
  const FunctionDecl *Definition = Unit.definition(&Kernel);
  // A specialisation whose launch had an error may never be instantiated.
  if (!Definition)
    Definition = Unit.definition(Kernel.getTemplateInstantiationPattern());
  auto [Entry, IsNew] = Known.try_emplace(Definition);
  if (IsNew && Definition) {
    Entry->second.IsKnown = true;
    SummaryWalk(Unit, Entry->second).walkKernel(*Definition);
  }
  return Entry->second;
}

void SummaryWalk::walkKernel(const FunctionDecl &Kernel) {
  Frame Outermost{&Kernel};
  llvm::SaveAndRestore Inside(Current, &Outermost);
  for (unsigned Position = 0; Position < Kernel.getNumParams(); ++Position)
    declare(*Kernel.getParamDecl(Position),
            {{{}, {Place::Root::Parameter, Position}, false}},
            {.HasArgument = true, .HasShift = true});
  walk(Kernel.getBody());
}

void SummaryWalk::declare(const VarDecl &Variable, Origins Initial,
                          IndexMakeup Makeup) {
  Current->Variables[&Variable] = Memory.create(
      std::move(Initial), BranchDepth, Variable.getType()->isArrayType());
  Memory.addMakeup({Current->Variables[&Variable]}, Makeup);
}

void SummaryWalk::walk(const Stmt *S) {
  if (!S)
    return;
  if (const auto *E = dyn_cast<Expr>(S)) {
    place(*E);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls()) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      if (const Expr *Initial = Variable ? Variable->getInit() : nullptr)
        declare(*Variable, bind(Variable->getType(), *Initial),
                makeupOf(*Initial));
      else if (Variable)
        declare(*Variable, {}, {});
    }
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    walkIf(*If);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    if (const Expr *Returned = Return->getRetValue()) {
      Origins Value = bind(Current->Function->getReturnType(), *Returned);
      include(Current->Returned, {}, Value);
    }
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    walk(Switch->getInit());
    walk(Switch->getConditionVariableDeclStmt());
    value(*Switch->getCond());
    walkBranch(Switch->getBody(), true);
  } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
    for (const Stmt *Part : S->children())
      walkBranch(Part, false);
  } else {
    for (const Stmt *Child : S->children())
      walk(Child);
  }
}

static bool endsInReturn(const Stmt *S) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    return !Block->body_empty() && endsInReturn(Block->body_back());
  return isa_and_nonnull<ReturnStmt>(S);
}

void SummaryWalk::walkIf(const IfStmt &If) {
  walk(If.getInit());
  walk(If.getConditionVariableDeclStmt());
  if (!If.getCond())
    return;
  if (std::optional<int64_t> Fixed = Unit.constantOf(*If.getCond()))
    return walk(*Fixed != 0 ? If.getThen() : If.getElse());
  value(*If.getCond());
  const bool IsSwitched = testsSwitch(*If.getCond(), true);
  walkBranch(If.getThen(), IsSwitched);
  walkBranch(If.getElse(), IsSwitched);
  // `if (n == 0) return;` is a bounds test, and `if (!bias) return;` is not.
  if (endsInReturn(If.getThen()) || endsInReturn(If.getElse()))
    IsOptional |= testsSwitch(*If.getCond(), false);
}

void SummaryWalk::walkBranch(const Stmt *S, bool IsSwitched) {
  const bool WasOptional = IsOptional;
  llvm::SaveAndRestore Deeper(BranchDepth, BranchDepth + 1);
  IsOptional |= IsSwitched;
  walk(S);
  IsOptional = WasOptional;
}

bool SummaryWalk::testsSwitch(const Expr &Condition, bool CountsToo) {
  const Expr &Test = *unwrap(Condition).IgnoreParenImpCasts();
  if (const auto Not = asUnary(Test))
    return Not->Is == UO_LNot && testsSwitch(*Not->Operand, CountsToo);
  if (const auto Binary = asBinary(Test)) {
    const Expr &Left = *Binary->Left, &Right = *Binary->Right;
    if (BinaryOperator::isLogicalOp(Binary->Is))
      return testsSwitch(Left, CountsToo) || testsSwitch(Right, CountsToo);
    if (!BinaryOperator::isComparisonOp(Binary->Is) && Binary->Is != BO_And)
      return false;
    auto IsFixed = [&](const Expr &E) {
      return isa<CXXNullPtrLiteralExpr, GNUNullExpr>(E.IgnoreParenImpCasts()) ||
             (!E.isInstantiationDependent() && E.isEvaluatable(Unit.context()));
    };
    return (IsFixed(Right) && testsSwitch(Left, CountsToo)) ||
           (IsFixed(Left) && testsSwitch(Right, CountsToo));
  }
  if (!isa<DeclRefExpr, MemberExpr>(Test))
    return false;
  // A template's parameter switches code off as surely as a kernel's does.
  if (Test.isValueDependent() && !Test.isTypeDependent())
    return true;
  const QualType Type = Test.getType();
  if (!CountsToo && Type->isIntegerType() && !Type->isBooleanType() &&
      !Type->isEnumeralType())
    return false;
  return llvm::any_of(Memory.load(place(Test)), [&](const Origin &Each) {
    return Each.From.In == Place::Root::Parameter &&
           (Type->isPointerType() ||
            !llvm::is_contained(Each.From.Path, nullptr));
  });
}

void SummaryWalk::touch(const Places &Objects, Use How, const Expr &At) {
  for (const Place &Object : Objects) {
    if (Object.In == Place::Root::Global) {
      for (Summary::Global &Named : Result.Globals)
        Named.Writes |= Named.Variable == Object.Global && How != Use::Read;
      continue;
    }
    auto LastLoad = llvm::find(llvm::reverse(Object.Path), nullptr);
    if (Object.In != Place::Root::Parameter || LastLoad == Object.Path.rend())
      continue;
    Access New;
    New.Parameter = Object.Index;
    New.Steps.assign(Object.Path.begin(), std::prev(LastLoad.base()));
    New.Reads = How != Use::Write;
    New.Writes = How != Use::Read;
    New.IsAtomic = New.Writes &&
                   (How == Use::Atomic || At.getType().isVolatileQualified());
    New.IsOptional = IsOptional || Objects.size() > 1;
    New.IsShifted = Object.IsShifted;
    New.At = At.getExprLoc();
    record(std::move(New));
  }
}

// Sure and optional accesses stay apart, so that a sure read does not make an
// optional write look sure.
void SummaryWalk::record(Access New) {
  auto Same = llvm::find_if(Result.Accesses, [&](const Access &Old) {
    return Old.Parameter == New.Parameter && Old.Steps == New.Steps &&
           Old.IsOptional == New.IsOptional;
  });
  if (Same == Result.Accesses.end()) {
    Result.Accesses.push_back(std::move(New));
    return;
  }
  Same->Reads |= New.Reads;
  Same->IsShifted |= New.IsShifted;
  if (!New.Writes)
    return;
  if (Same->Writes) {
    Same->IsAtomic &= New.IsAtomic;
  } else {
    Same->Writes = true;
    Same->IsAtomic = New.IsAtomic;
    Same->At = New.At;
  }
}

} // namespace cudatidy::kernel
