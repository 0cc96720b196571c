// Smart pointers as the owners of CUDA resources.

#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/engine/Naming.h"
#include "models/Lookup.h"

using namespace clang;

namespace cudatidy::flow {

namespace {
struct DeleterRelease {
  const models::Function *Known = nullptr;
  /// Null if the deleter is the release function itself.
  const Expr *Site = nullptr;
};
} // namespace

/// Whether a call is given what stands behind a pointer: `*p`, `p[0]`, `p->m`.
static bool takesContents(const CallExpr &Call) {
  return llvm::any_of(Call.arguments(), [](const Expr *Given) {
    const Expr *Bare = Given->IgnoreParenCasts();
    const std::optional<facts::Unary> Operator = facts::asUnary(*Bare);
    const auto *Member = dyn_cast<MemberExpr>(Bare);
    return (Operator && Operator->Opcode == UO_Deref) ||
           isa<ArraySubscriptExpr>(Bare) ||
           (Member && !Member->isImplicitAccess());
  });
}

/// The release that a deleter is, or the only one that it makes of the pointer.
static DeleterRelease releaseIn(const Machine &M, const FunctionDecl *Deleter) {
  const facts::Unit &Unit = M.Whole.Unit;
  SmallVector<DeleterRelease, 1> Found;
  auto Add = [&](const models::Function *Known, const Expr *Site) {
    if (Known && Known->find(models::Role::Releases))
      Found.push_back({Known, Site});
  };
  if (const FunctionDecl *Body = Unit.definition(Deleter))
    facts::forEachStatement(*Body, [&](const Stmt &S) {
      if (const auto *Call = dyn_cast<CallExpr>(&S);
          Call && !takesContents(*Call))
        Add(Unit.describe(*Call), Call);
    });
  else if (Deleter)
    Add(Unit.api().describe(*Deleter), nullptr);
  return Found.size() == 1 ? Found.front() : DeleterRelease();
}

/// Raises the release that a smart pointer will make, if that does not fit.
static void foreseeRelease(Machine &M, const Invocation &Call, QualType Type,
                           Value Pointer) {
  const Origin *From = M.originOf(Pointer.root());
  if (!From || !From->isMemory() ||
      !Call.Arguments[0].Source->getType()->isPointerType())
    return;
  const Argument *Given = Call.argument(1);
  const FunctionDecl *Deleter =
      Given ? functionIn({Given->Source, valueOf(M, *Given)}) : nullptr;
  const auto [Known, Inside] = releaseIn(
      M, Deleter ? Deleter
                 : models::callOperatorOf(Given ? Given->Source->getType()
                                                : models::deleterOf(Type)));
  if ((Given || !models::deleterOf(Type).isNull()) &&
      (!Known || Known->From == models::Library::User))
    return;
  Release Foreseen{.Site = Call.Site,
                   .Pointer = {pointerIn(Call.Arguments[0].Source), Pointer},
                   .Releaser = Known ? Known->Name : "delete",
                   .Fits = Fit::OtherAllocator,
                   .IsBySmartPointer = true};
  if (From->By == Origin::Source::New && Known && Known->isCuda()) {
    Foreseen.Fits = Fit::New;
    Foreseen.Site = Inside ? Inside : Call.Site;
  } else if (From->By != Origin::Source::Allocator || !From->Allocator ||
             From->Allocator->From == models::Library::User ||
             !(From->isCuda() || (Known && Known->isCuda())) ||
             llvm::is_contained(From->Allocator->ReleasedBy,
                                Foreseen.Releaser)) {
    return;
  }
  Foreseen.At = Foreseen.Site->getBeginLoc();
  M.raise(Foreseen);
  // The code takes it for the deleter's kind of memory, which is reported once.
  if (!From->isCuda())
    M.edit(Pointer.root()).IsExposed = true;
}

static const Place *dataOf(Machine &M, const Place *Owner) {
  return M.Values.member(Owner, part::Data);
}

void own(Machine &M, const Invocation &Call, const Place *Owner,
         QualType Type) {
  const Argument *Given = Call.argument(0);
  const Value Pointer = Given ? addressIn(M, *Given) : M.Values.zero();
  foreseeRelease(M, Call, Type, Pointer);
  if (Given && models::ownsAlone(Given->Source->getType()))
    M.store(dataOf(M, M.target(Given->Is, Given->Source)), M.Values.zero());
  M.store(dataOf(M, Owner), Pointer);
  // After the store, so that an owner that is a member counts as its keeper.
  M.escape(Pointer);
}

Value giveUpOwnership(Machine &M, const Place *Owner) {
  const Value Pointer = M.load(dataOf(M, Owner), M.Ast.VoidPtrTy);
  M.escape(Pointer);
  M.store(dataOf(M, Owner), M.Values.zero());
  return Pointer;
}

void disown(Machine &M, const Place *Owner, QualType Type, SourceLocation At) {
  const Binding *Data = M.Now.binding(dataOf(M, Owner));
  const Resource *Held = Data ? M.Now.resource(Data->Holds.root()) : nullptr;
  if (!Held || !Held->From || !Held->From->isCuda() ||
      models::deleterOf(Type).isNull())
    return;
  if (!Held->isGone())
    return M.edit(Held->Of).markReleased(At);
  if (Held->Is == Life::Released && Held->ReleasedAt != At &&
      releaseIn(M, models::callOperatorOf(models::deleterOf(Type))).Known)
    M.raise(Release{.At = At,
                    .Pointer = {nullptr, Data->Holds},
                    .Fits = Fit::AlreadyGone,
                    .IsBySmartPointer = true});
}

} // namespace cudatidy::flow
