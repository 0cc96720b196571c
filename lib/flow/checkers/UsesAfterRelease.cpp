#include "flow/checkers/UsesAfterRelease.h"
#include "facts/Syntax.h"

using namespace clang;

namespace cudatidy::flow {

UsesAfterRelease::UsesAfterRelease(Machine &M) : Checker(M) {
  hear(&UsesAfterRelease::onApiCall);
  hear(&UsesAfterRelease::onAccess);
  hear(&UsesAfterRelease::onRelease);
}

void UsesAfterRelease::onAccess(const Access &What) {
  const Resource *Gone = M.goneResource(What.Pointer.Is.root());
  // What the CPU does with its own memory is other tools' business.
  if (Gone && (What.By != Actor::Host || (Gone->From && Gone->From->isCuda())))
    judge(What, *Gone, UseAfterRelease::Deed::Used);
}

/// Whether a call's result is dropped, or goes into a variable that is neither
/// tested nor returned.
static bool isUnheeded(const Frame &Callee) {
  if (!Callee.Call || Callee.Function->getReturnType()->isVoidType())
    return false;
  auto IsCall = [&](const Stmt *S) {
    const auto *E = dyn_cast_or_null<Expr>(S);
    return E && E->IgnoreImplicit()->IgnoreParenCasts() == Callee.Call;
  };
  bool IsDropped = false;
  const ValueDecl *Receiver = nullptr;
  llvm::SmallPtrSet<const ValueDecl *, 16> Heeded;
  auto Heed = [&](const Stmt *Test) {
    facts::forEachStatement(Test, [&](const Stmt &Part) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(&Part))
        Heeded.insert(Name->getDecl());
    });
  };
  facts::forEachStatement(*Callee.Caller->Function, [&](const Stmt &S) {
    if (isa<CompoundStmt>(S)) {
      IsDropped |= llvm::any_of(S.children(), IsCall);
    } else if (const auto *Declares = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Each : Declares->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Each);
            Variable && IsCall(Variable->getInit()))
          Receiver = Variable;
    } else if (const auto Assign = facts::asBinary(S);
               Assign && Assign->Opcode == BO_Assign && IsCall(Assign->Right)) {
      Receiver = facts::namedBy(*Assign->Left);
    } else if (const auto *If = dyn_cast<IfStmt>(&S)) {
      Heed(If->getCond());
    } else if (isa<ReturnStmt, ConditionalOperator>(S)) {
      Heed(&S);
    }
  });
  return IsDropped ||
         (isa_and_present<VarDecl>(Receiver) && !Heeded.contains(Receiver));
}

void UsesAfterRelease::onRelease(const Release &Call) {
  if (Call.Fits == Fit::Right && Statuses.haveFailed(M))
    for (const Frame *In = M.Current; In; In = In->Caller)
      if (isUnheeded(*In))
        Unheeded.insert({Call.Pointer.Is.root(), Call.At});
  if (Call.Fits != Fit::AlreadyGone)
    return;
  const Resource &Gone = *M.Now.resource(Call.Pointer.Is.root());
  if (Call.IsBySmartPointer)
    reportAt(UseAfterRelease{UseAfterRelease::Deed::ReleasedBySmartPointer,
                             false, Gone.ReleasedAt},
             Call.At, nameOf(*Gone.From));
  else
    judge({Call.Site, Call.Pointer}, Gone, UseAfterRelease::Deed::Released);
}

void UsesAfterRelease::judge(const Access &What, const Resource &Gone,
                             UseAfterRelease::Deed Is) {
  const SourceLocation At = What.At->getBeginLoc();
  if (Unheeded.contains({Gone.Of, Gone.ReleasedAt}))
    return;
  // An error check in the clean-up that jumps back to the clean-up.
  if (M.Now.IsOnErrorPath && Gone.ReleasedAt == At && !Gone.ReleasedBy)
    return;
  if (Gone.CopiedAt.isValid() && Gone.ReleasedBy && Gone.From) {
    if (Finding *Made = reportAt(
            OwnerCopied{Gone.ReleasedBy->getParent()->getNameAsString(),
                        Gone.ReleasedAt,
                        At == Gone.ReleasedAt ? SourceLocation() : At},
            Gone.CopiedAt, nameOf(*Gone.From)))
      Made->Source = storyOf(M, Gone.Of);
    return;
  }
  const bool WasReset = Gone.Is == Life::Reset;
  Finding *Made = report(
      UseAfterRelease{Is, WasReset, Gone.ReleasedAt,
                      Gone.From && Gone.From->By == Origin::Source::Container},
      What);
  if (!Made)
    return;
  // A reset is one cause, however many buffers it takes away.
  if (WasReset)
    Made->blame(Gone.ReleasedAt);
  addDecisions(M, *Made, Gone.ReleasedAt);
}

} // namespace cudatidy::flow
