// Memory from an allocator that we cannot see, which the code gives to a
// release function in one place and to nothing in another.

#include "facts/Call.h"
#include "facts/Syntax.h"
#include "flow/checkers/Leaks.h"
#include "models/Names.h"

using namespace clang;

namespace cudatidy::flow {

namespace {
/// A local pointer that a call sets.
struct Acquired {
  const Expr *Call = nullptr;
  StringRef Allocator, Releaser;
  const FunctionDecl *In = nullptr;
  /// Whether it is used in any way that may keep it.
  bool MayBeKept = false;
  bool GoesToDevice = false;
};
using Acquisitions = llvm::MapVector<const ValueDecl *, Acquired>;
} // namespace

/// The name of what a call runs, if that has neither a body nor a model.
static StringRef unseenCallee(const CudaProgram &Whole, const Expr &E) {
  const std::optional<facts::Call> Call = facts::asCall(E);
  if (!Call || isa<CUDAKernelCallExpr>(E) || Whole.Unit.describe(E))
    return {};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call->Callee);
  const bool IsSeen =
      Call->Callee && (!Whole.Unit.isProjectCode(*Call->Callee) ||
                       (Whole.Unit.definition(Call->Callee) &&
                        !(Method && Method->isVirtual())));
  return IsSeen ? StringRef() : Call->Name;
}

static const VarDecl *localPointer(const Expr &E) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(facts::namedBy(E));
  return Variable && Variable->isLocalVarDecl() &&
                 Variable->hasLocalStorage() &&
                 Variable->getType()->isPointerType()
             ? Variable
             : nullptr;
}

/// Whether a call only queues work on the pointers that it is given.
static bool onlyBorrows(const CudaProgram &Whole, const Expr &E) {
  const models::Function *Known = Whole.Unit.describe(E);
  if (Known)
    return Known->isCuda() && !Known->find(models::Role::Releases);
  const auto *Name = dyn_cast<OverloadExpr>(facts::asCall(E)->CalleeExpr);
  const FunctionDecl *Callee = facts::calleeOf(E);
  if (!Callee && Name && Name->getNumDecls())
    Callee = Name->decls_begin()->getAsFunction();
  // So does a function with no body, unless its name says otherwise.
  if (const StringRef Unseen = unseenCallee(Whole, E);
      !Unseen.empty() && Callee && !isa<CXXMethodDecl>(Callee))
    return Callee->getReturnType()->isVoidType() &&
           !models::nameSuggestsOwnership(Unseen);
  return isa<CUDAKernelCallExpr>(E) ||
         (Callee && !Whole.Unit.isProjectCode(*Callee) &&
          !models::isStandard(*Callee) && !isa<CXXConstructorDecl>(Callee) &&
          !cast<Expr>(E).getType()->isRecordType());
}

static void gather(const CudaProgram &Whole, const FunctionDecl &Function,
                   Acquisitions &Into) {
  llvm::SmallPtrSet<const Stmt *, 16> Explained;
  auto Acquire = [&](const VarDecl *Variable, const Expr *From) {
    const Expr *Call =
        From ? From->IgnoreImplicit()->IgnoreParenCasts() : nullptr;
    const StringRef Name = Variable && Call && Variable->hasLocalStorage() &&
                                   Variable->getType()->isPointerType()
                               ? unseenCallee(Whole, *Call)
                               : "";
    return !Name.empty() &&
           Into.insert({Variable, {Call, Name, {}, &Function}}).second;
  };
  auto Pass = [&](const Expr &Call, const Expr &Given) {
    if (const auto Address = facts::asUnary(*Given.IgnoreParenCasts());
        Address && Address->Opcode == UO_AddrOf &&
        Acquire(localPointer(*Address->Operand), &Call))
      Explained.insert(Address->Operand->IgnoreParenCasts());
    auto *Known = Into.find(localPointer(Given));
    if (Known == Into.end())
      return;
    if (const StringRef Name = unseenCallee(Whole, Call);
        !Name.empty() && models::nameSuggestsRelease(Name)) {
      Known->second.Releaser = Name;
    } else if (onlyBorrows(Whole, Call)) {
      Known->second.GoesToDevice |= unseenCallee(Whole, Call).empty();
      Explained.insert(Given.IgnoreParenCasts());
    }
  };
  facts::forEachStatement(Function, [&](const Stmt &S) {
    if (const auto *Declares = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Each : Declares->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Each))
          Acquire(Variable, Variable->getInit());
    } else if (const auto Assign = facts::asBinary(S);
               Assign && Assign->Opcode == BO_Assign) {
      if (Acquire(localPointer(*Assign->Left), Assign->Right))
        Explained.insert(Assign->Left->IgnoreParenCasts());
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      if (auto *Known = Into.find(Name->getDecl()); Known != Into.end())
        Known->second.MayBeKept |= !Explained.contains(&S);
    } else if (const auto Call =
                   isa<Expr>(S) ? facts::asCall(cast<Expr>(S)) : std::nullopt) {
      for (const Expr *Given : Call->Arguments)
        Pass(*Call->Whole, *Given);
    }
  });
}

void findUnpairedAllocations(const CudaProgram &Whole, Findings &Into) {
  Acquisitions All;
  for (const facts::FunctionTraits &Each : Whole.Calls.functions())
    if (Each.has(facts::UsesCuda) &&
        !Each.Function->isTemplateInstantiation() && !Each.Function->isMain())
      gather(Whole, *Each.Function, All);
  llvm::StringMap<SmallVector<const Acquired *>> Released;
  llvm::StringMap<unsigned> Dropped;
  for (const auto &[Variable, Each] : All)
    if (!Each.Releaser.empty())
      Released[Each.Allocator].push_back(&Each);
    else if (!Each.MayBeKept)
      ++Dropped[Each.Allocator];
  for (const auto &[Variable, Each] : All) {
    const auto Others = Released.find(Each.Allocator);
    if (!Each.Releaser.empty() || Each.MayBeKept || !Each.GoesToDevice ||
        Others == Released.end() ||
        Others->second.size() < Dropped[Each.Allocator] ||
        Whole.Unparsed.hasLost(*Each.In, Variable->getName()))
      continue;
    const Acquired &Model = *Others->second.front();
    Into.Made
        .emplace_back(Unpaired{Each.Allocator.str(), Model.Releaser.str(),
                               Model.Call->getBeginLoc()},
                      Each.Call->getBeginLoc(), Variable->getNameAsString())
        .blame(Each.Call->getBeginLoc());
  }
}

} // namespace cudatidy::flow
