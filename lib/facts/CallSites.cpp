#include "facts/CallSites.h"
#include "facts/Linked.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudatidy::facts {
namespace {

bool isTransparent(const Stmt &S) {
  return isa<ParenExpr, ImplicitCastExpr, FullExpr, CXXBindTemporaryExpr,
             MaterializeTemporaryExpr>(S);
}

/// What becomes of a child's value, given what becomes of its parent's.
ResultUse useOfChild(const Stmt &Parent, const Stmt *Child, ResultUse Own) {
  auto DroppedUnless = [&](const Stmt *Tested) {
    return Child == Tested ? ResultUse::Used : ResultUse::Dropped;
  };
  if (isTransparent(Parent) || isa<StmtExpr>(Parent))
    return Own;
  if (const auto *Block = dyn_cast<CompoundStmt>(&Parent))
    return Child == Block->body_back() ? Own : ResultUse::Dropped;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&Parent))
    return Cast->getType()->isVoidType() ? ResultUse::CastToVoid
                                         : ResultUse::Used;
  if (const auto *Comma = dyn_cast<BinaryOperator>(&Parent);
      Comma && Comma->isCommaOp())
    return Child == Comma->getRHS() ? Own : ResultUse::Dropped;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent))
    return Child == Choice->getCond() ? ResultUse::Used : Own;
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return DroppedUnless(If->getCond());
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return DroppedUnless(For->getCond());
  if (const auto *While = dyn_cast<WhileStmt>(&Parent))
    return DroppedUnless(While->getCond());
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    return DroppedUnless(Do->getCond());
  if (const auto *Switch = dyn_cast<SwitchStmt>(&Parent))
    return DroppedUnless(Switch->getCond());
  return isa<SwitchCase, LabelStmt, AttributedStmt, CXXForRangeStmt, CXXTryStmt,
             CXXCatchStmt>(Parent)
             ? ResultUse::Dropped
             : ResultUse::Used;
}

struct Place {
  const Stmt *Node;
  const Stmt *Parent;
  ResultUse Result;
  const FunctionDecl *Caller;
  std::optional<size_t> LoopStart = std::nullopt;
  bool IsSwitchedOff = false;
  bool ChildrenDone = false;
};

bool switchesOff(const Stmt &Parent, const Stmt *Child) {
  const auto *If = dyn_cast<IfStmt>(&Parent);
  if (!If || Child != If->getThen() || !If->getCond())
    return false;
  const Expr *Test = If->getCond()->IgnoreParenImpCasts();
  if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(Test))
    return !Truth->getValue();
  const auto *Number = dyn_cast<IntegerLiteral>(Test);
  return Number && Number->getValue().isZero();
}

void pushChildren(Place Here, size_t SiteCount, SmallVectorImpl<Place> &Stack) {
  const Stmt &S = *Here.Node;
  if (!Here.LoopStart && isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S))
    Here.LoopStart = SiteCount;
  size_t First = Stack.size();
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    Stack.push_back({Lambda->getBody(), &S, ResultUse::Dropped,
                     Lambda->getCallOperator(), Here.LoopStart});
  } else if (const auto *Region = dyn_cast<CapturedStmt>(&S)) {
    Stack.push_back({Region->getCapturedStmt(), &S, ResultUse::Dropped,
                     Here.Caller, Here.LoopStart});
  } else if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S)) {
    const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&S);
    for (const Stmt *Child : S.children())
      if (!Launch || Child != Launch->getConfig())
        Stack.push_back({Child, isTransparent(S) ? Here.Parent : &S,
                         useOfChild(S, Child, Here.Result), Here.Caller,
                         Here.LoopStart});
  }
  for (Place &Child : llvm::drop_begin(Stack, First))
    Child.IsSwitchedOff = Here.IsSwitchedOff || switchesOff(S, Child.Node);
  std::reverse(Stack.begin() + First, Stack.end());
}

} // namespace

bool CallSite::isLaunch() const { return isa<CUDAKernelCallExpr>(Call.Whole); }

std::vector<CallSite> findCallSites(const Unit &Unit,
                                    const FunctionDecl &Function) {
  std::vector<CallSite> Sites;
  SmallVector<Place, 32> Stack = {
      {Function.getBody(), nullptr, ResultUse::Dropped, &Function}};
  while (!Stack.empty()) {
    Place Here = Stack.pop_back_val();
    if (!Here.Node)
      continue;
    if (!Here.ChildrenDone) {
      Stack.emplace_back(Here).ChildrenDone = true;
      pushChildren(Here, Sites.size(), Stack);
      continue;
    }
    const auto *E = dyn_cast<Expr>(Here.Node);
    if (std::optional<facts::Call> Viewed = E ? asCall(*E) : std::nullopt)
      Sites.push_back({*Viewed, Unit.describe(*E), Here.Result, Here.Caller,
                       Here.Parent, Here.LoopStart.value_or(Sites.size() + 1),
                       Here.IsSwitchedOff, Here.LoopStart.has_value()});
  }
  return Sites;
}

std::vector<const FunctionDecl *> functionsWithLinked(const Unit &Unit) {
  llvm::SetVector<const FunctionDecl *> All(llvm::from_range, Unit.functions());
  const size_t Own = All.size();
  for (const Decl *D : Unit.declarations())
    if (isLinked(*D))
      All.insert(cast<FunctionDecl>(D));
  // Only callers lead from a root to the unit's own code.
  for (size_t Next = Own; Next != All.size(); ++Next)
    for (const CallSite &Site : findCallSites(Unit, *All[Next]))
      if (const FunctionDecl *Callee = Unit.definition(Site.Call.Callee))
        All.insert(Callee);
  return {All.begin(), All.end()};
}

} // namespace cudatidy::facts
