#include "facts/Descriptors.h"
#include "facts/Call.h"
#include "facts/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;

namespace cudatidy::facts {

using Kind = BadDescriptor::Kind;

namespace {
/// What one function does to a local struct.
struct Filling {
  /// By the outermost member.
  llvm::StringMap<SmallVector<const Expr *, 1>> Assigned;
  /// Its other uses, but for those by the calls that only read it.
  unsigned OtherUses = 0;
  bool IsCleared = false;
};
} // namespace

static const VarDecl *addressedBy(const Expr *Argument) {
  const std::optional<Unary> Address =
      Argument ? asUnary(*Argument->IgnoreParenCasts()) : std::nullopt;
  const auto *Variable =
      Address && Address->Opcode == UO_AddrOf
          ? dyn_cast_or_null<VarDecl>(namedBy(*Address->Operand))
          : nullptr;
  return Variable && Variable->isLocalVarDecl() &&
                 Variable->hasLocalStorage() &&
                 Variable->getType()->isRecordType()
             ? Variable
             : nullptr;
}

static bool readsDescriptors(StringRef Name) {
  return llvm::is_contained({"cudaCreateTextureObject", "cudaMemcpy3D",
                             "cudaMemcpy3DAsync", "cudaMemcpy3DPeer",
                             "cudaMemcpy3DPeerAsync"},
                            Name);
}

/// The member of \p Variable that an expression is, or lies within.
static StringRef memberOf(const VarDecl &Variable, const Expr &Place) {
  const Expr *Bare = Place.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare))
    return memberOf(Variable, *Element->getBase());
  const auto *Member = dyn_cast<MemberExpr>(Bare);
  if (!Member)
    return {};
  return namedBy(*Member->getBase()) == &Variable
             ? Member->getMemberDecl()->getName()
             : memberOf(Variable, *Member->getBase());
}

static std::optional<Binary> asAssignment(const Stmt &S) {
  if (const auto *OfStruct = dyn_cast<CXXOperatorCallExpr>(&S);
      OfStruct && OfStruct->getOperator() == OO_Equal)
    return Binary{BO_Assign, OfStruct->getArg(0), OfStruct->getArg(1)};
  const std::optional<Binary> Plain = asBinary(S);
  return Plain && Plain->Opcode == BO_Assign ? Plain : std::nullopt;
}

static Filling fillingOf(const VarDecl &Variable, const FunctionDecl &In) {
  Filling Found;
  unsigned Explained = 0;
  forEachStatement(In, [&](const Stmt &S) {
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    Found.OtherUses += Name && Name->getDecl() == &Variable;
    if (const std::optional<Binary> Store = asAssignment(S)) {
      if (const StringRef Member = memberOf(Variable, *Store->Left);
          !Member.empty()) {
        Found.Assigned[Member].push_back(Store->Right);
        ++Explained;
      }
    } else if (const std::optional<Call> Made =
                   isa<Expr>(S) ? asCall(cast<Expr>(S)) : std::nullopt) {
      const auto Uses = llvm::count_if(Made->Arguments, [&](const Expr *Each) {
        return addressedBy(Each) == &Variable;
      });
      const bool Clears = Made->Name == "memset";
      Found.IsCleared |= Clears && Uses != 0;
      Explained += Clears || readsDescriptors(Made->Name) ? Uses : 0;
    } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
      Explained += !Size->isArgumentType() &&
                   namedBy(*Size->getArgumentExpr()) == &Variable;
    }
  });
  Found.OtherUses -= Explained;
  return Found;
}

static bool hasNoInitializer(const VarDecl &Variable) {
  const auto *Implicit = dyn_cast_or_null<CXXConstructExpr>(Variable.getInit());
  return !Variable.getInit() || (Implicit && Implicit->getNumArgs() == 0 &&
                                 !Implicit->requiresZeroInitialization());
}

/// The members that CUDA reads whatever the others hold.
static StringRef firstUnset(const VarDecl &Variable, const Filling &Filled) {
  static constexpr StringRef AlwaysRead[] = {
      "readMode", "normalizedCoords", "sRGB",   "srcArray", "srcPos",
      "srcPtr",   "dstArray",         "dstPos", "dstPtr"};
  for (const FieldDecl *Field : Variable.getType()->getAsRecordDecl()->fields())
    if (llvm::is_contained(AlwaysRead, Field->getName()) &&
        !Filled.Assigned.contains(Field->getName()))
      return Field->getName();
  return {};
}

/// The assignment of the resource's type, if it is the only one.
static const DeclRefExpr *resourceTypeIn(const Filling &Resource) {
  const auto Found = Resource.Assigned.find("resType");
  return Resource.OtherUses == 0 && Found != Resource.Assigned.end() &&
                 Found->second.size() == 1
             ? dyn_cast<DeclRefExpr>(Found->second[0]->IgnoreParenImpCasts())
             : nullptr;
}

static void checkTexture(const Call &Made, const FunctionDecl &In,
                         std::vector<BadDescriptor> &Into) {
  const VarDecl *Resource = addressedBy(Made.argument(1));
  const DeclRefExpr *Type =
      Resource ? resourceTypeIn(fillingOf(*Resource, In)) : nullptr;
  if (!Type)
    return;
  const StringRef Is = Type->getDecl()->getName();
  if (const VarDecl *View = addressedBy(Made.argument(3));
      View &&
      (Is == "cudaResourceTypeLinear" || Is == "cudaResourceTypePitch2D"))
    Into.push_back({Kind::ViewOfNoArray, Made.argument(3)->getBeginLoc(),
                    Type->getBeginLoc(), View->getName()});
  const VarDecl *Texture = addressedBy(Made.argument(2));
  if (!Texture || Is != "cudaResourceTypeMipmappedArray")
    return;
  if (const Filling Filled = fillingOf(*Texture, In);
      Filled.IsCleared && Filled.OtherUses == 0 &&
      !Filled.Assigned.contains("normalizedCoords"))
    Into.push_back({Kind::MipmapNotNormalized, Made.argument(2)->getBeginLoc(),
                    Type->getBeginLoc(), Texture->getName()});
}

std::vector<BadDescriptor> findBadDescriptors(const Unit &Code) {
  std::vector<BadDescriptor> Found;
  for (const FunctionDecl *Function : Code.functions()) {
    if (Function->isTemplateInstantiation())
      continue;
    forEachStatement(*Function, [&](const Stmt &S) {
      const std::optional<Call> Made =
          isa<CallExpr>(S) ? asCall(cast<Expr>(S)) : std::nullopt;
      if (!Made || !readsDescriptors(Made->Name) ||
          Code.definition(Made->Callee))
        return;
      checkTexture(*Made, *Function, Found);
      for (const Expr *Given : Made->Arguments) {
        const VarDecl *Variable = addressedBy(Given);
        if (!Variable || !hasNoInitializer(*Variable) ||
            Code.context().getDiagnostics().hasErrorOccurred())
          continue;
        const Filling Filled = fillingOf(*Variable, *Function);
        if (const StringRef Unset = firstUnset(*Variable, Filled);
            !Unset.empty() && !Filled.IsCleared && Filled.OtherUses == 0)
          Found.push_back({Kind::NotCleared, Given->getBeginLoc(),
                           Variable->getLocation(), Variable->getName(),
                           Unset});
      }
    });
  }
  return Found;
}

} // namespace cudatidy::facts
