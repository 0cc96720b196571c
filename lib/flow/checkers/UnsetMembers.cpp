// Pointer members that a constructor, or the whole class, leaves unset.

#include "facts/Call.h"
#include "facts/Directives.h"
#include "facts/Syntax.h"
#include "flow/checkers/UnsetPointers.h"

using namespace clang;

namespace cudatidy::flow {

namespace {
/// What one function does with the pointer members of its own object.
struct MemberUses {
  llvm::SmallPtrSet<const ValueDecl *, 8> Set, Nulled;
  /// The first call that needs each to be allocated, and the first that
  /// releases it whatever other members say.
  llvm::MapVector<const ValueDecl *, const Expr *> Needed, Released;
  /// It calls a method or passes `this` on, so anything may be set.
  bool Delegates = false;
};
} // namespace

static const FieldDecl *ownMember(const Stmt &S) {
  const auto *Member =
      isa<Expr>(S) ? dyn_cast<MemberExpr>(cast<Expr>(S).IgnoreParenCasts())
                   : nullptr;
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : nullptr;
}

static bool isNullValue(const Expr &E, ASTContext &Ast) {
  const Expr *Bare = E.IgnoreParenCasts();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Bare))
    return isNullValue(*Default->getExpr(), Ast);
  if (const auto *List = dyn_cast<InitListExpr>(Bare))
    return List->getNumInits() == 0 || isNullValue(*List->getInit(0), Ast);
  return isa<ImplicitValueInitExpr>(Bare) ||
         Bare->isNullPointerConstant(Ast, Expr::NPC_ValueDependentIsNotNull);
}

static void noteCall(const CudaProgram &Whole, const Expr &E, bool IsGuarded,
                     MemberUses &Uses) {
  const models::Function *Known = Whole.Unit.describe(E);
  if (!Known || !Known->isCuda())
    return;
  const facts::Call Call = *facts::asCall(E);
  const bool Moves = Known->Does == models::Action::Copy ||
                     Known->Does == models::Action::Fill;
  for (const models::Operand &Each : Known->Operands) {
    const FieldDecl *Field =
        Call.argument(Each.At) ? ownMember(*Call.argument(Each.At)) : nullptr;
    if (Field && Each.Does == models::Role::Releases && !IsGuarded)
      Uses.Released.insert({Field, &E});
    if (Field && Moves && !IsGuarded &&
        (Each.Does == models::Role::Reads || Each.Does == models::Role::Writes))
      Uses.Needed.insert({Field, &E});
  }
}

static MemberUses usesIn(const CudaProgram &Whole, const FunctionDecl &Method) {
  MemberUses Uses;
  ASTContext &Ast = Whole.Unit.context();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Method))
    for (const CXXCtorInitializer *Each : Constructor->inits()) {
      // In a template, Clang takes the class itself for one of its bases.
      Uses.Delegates |= Each->isDelegatingInitializer() ||
                        (Each->isBaseInitializer() &&
                         Each->getBaseClass()->getAsCXXRecordDecl() ==
                             Constructor->getParent());
      if (const FieldDecl *Field = Each->getAnyMember())
        (isNullValue(*Each->getInit(), Ast) ? Uses.Nulled : Uses.Set)
            .insert(Field);
    }
  llvm::SmallPtrSet<const Stmt *, 32> Harmless, Guarded;
  bool HasLeft = false;
  facts::forEachStatement(Method.getBody(), [&](const Stmt &S) {
    const auto *If = dyn_cast<IfStmt>(&S);
    // A test of an unset pointer itself guards nothing in a destructor.
    if (If && If->getBeginLoc().isFileID() &&
        !(isa<CXXDestructorDecl>(Method) && ownMember(*If->getCond()) &&
          ownMember(*If->getCond())->getType()->isPointerType()))
      facts::forEachStatement(
          If, [&](const Stmt &Inner) { Guarded.insert(&Inner); });
    HasLeft |= isa<ReturnStmt>(S) && S.getBeginLoc().isFileID();
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S);
        Cast && Cast->getCastKind() == CK_LValueToRValue)
      Harmless.insert(Cast->getSubExpr()->IgnoreParens());
    if (const auto *Assign = dyn_cast<BinaryOperator>(&S);
        Assign && Assign->getOpcode() == BO_Assign &&
        ownMember(*Assign->getLHS()) && isNullValue(*Assign->getRHS(), Ast)) {
      Harmless.insert(Assign->getLHS());
      Uses.Nulled.insert(ownMember(*Assign->getLHS()));
    }
    if (const auto *Member = dyn_cast<MemberExpr>(&S);
        Member && isa<FieldDecl>(Member->getMemberDecl())) {
      Harmless.insert(Member->getBase()->IgnoreParenImpCasts());
      if (!Harmless.contains(&S))
        Uses.Set.insert(Member->getMemberDecl());
    }
    Uses.Delegates |=
        isa<RecoveryExpr>(S) || (isa<CXXThisExpr>(S) && !Harmless.contains(&S));
    if (const auto *E = dyn_cast<CallExpr>(&S))
      noteCall(Whole, *E, HasLeft || Guarded.contains(&S), Uses);
  });
  return Uses;
}

using ClassUses = llvm::MapVector<const FunctionDecl *, MemberUses>;

static void findLeftByConstructor(const ClassUses &All, const FieldDecl &Field,
                                  const Expr &Release, Findings &Into) {
  auto Sets = [&](const MemberUses &Uses) {
    return Uses.Set.contains(&Field) || Uses.Nulled.contains(&Field);
  };
  // With no constructor that sets it, the class is set up in a second step.
  if (llvm::none_of(All, [&](const auto &Each) {
        return isa<CXXConstructorDecl>(Each.first) && Sets(Each.second);
      }))
    return;
  for (const auto &[Method, Uses] : All)
    if (isa<CXXConstructorDecl>(Method) && !Method->isDefaulted() &&
        !Uses.Delegates && !Sets(Uses))
      Into.Made
          .emplace_back(
              UnsetMember{true, nameOfCall(Release), Release.getBeginLoc()},
              Method->getLocation(), Field.getNameAsString())
          .blame(Method->getLocation());
}

/// Whether only the code in view can set a class's private members.
static bool isClosed(const CXXRecordDecl &Class, const CudaProgram &Whole) {
  return !Class.hasFriends() && !Class.isDependentContext() &&
         llvm::all_of(Class.decls(), [&](const Decl *Each) {
           const auto *Method = dyn_cast<CXXMethodDecl>(Each);
           return Each->isImplicit() ||
                  (!isa<FunctionTemplateDecl, CXXRecordDecl>(Each) &&
                   (!Method || !Method->isUserProvided() ||
                    Method->isPureVirtual() || Whole.Calls.of(Method)));
         });
}

void findUnsetMembers(const CudaProgram &Whole, Findings &Into) {
  llvm::MapVector<const CXXRecordDecl *, SmallVector<const FunctionDecl *>>
      Classes;
  llvm::SmallPtrSet<const CXXRecordDecl *, 8> UseCuda;
  for (const facts::FunctionTraits &Each : Whole.Calls.functions())
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each.Function);
        Method && !Method->getParent()->isLambda()) {
      Classes[Method->getParent()].push_back(Method);
      if (Each.OwnEffects & facts::UsesCuda)
        UseCuda.insert(Method->getParent());
    }
  for (const auto &[Class, Methods] : Classes) {
    if (!UseCuda.contains(Class) || Class->isInvalidDecl() ||
        llvm::any_of(Methods, [&](const FunctionDecl *Each) {
          return Whole.Unparsed.isDamaged(*Each) ||
                 facts::hasConditionalCode(*Each);
        }))
      continue;
    ClassUses All;
    for (const FunctionDecl *Method : Methods)
      All[Method] = usesIn(Whole, *Method);
    const bool IsClosed =
        isClosed(*Class, Whole) && !Class->getTemplateInstantiationPattern();
    for (const auto &[Method, Uses] : All) {
      for (const auto &[Member, Release] : Uses.Released)
        if (const auto &Field = cast<FieldDecl>(*Member);
            isa<CXXDestructorDecl>(Method) && Field.getParent() == Class &&
            !Field.hasInClassInitializer())
          findLeftByConstructor(All, Field, *Release, Into);
      for (const auto &[Member, Use] : Uses.Needed)
        if (IsClosed && Member->getAccess() == AS_private &&
            Member->getType()->isPointerType() &&
            llvm::none_of(All, [&](const auto &Each) {
              return Each.second.Set.contains(Member);
            }))
          Into.Made
              .emplace_back(
                  UnsetMember{false, nameOfCall(*Use), Member->getLocation()},
                  Use->getBeginLoc(), Member->getNameAsString())
              .blame(Member->getLocation());
    }
  }
}

} // namespace cudatidy::flow
