#include "facts/ReductionSeeds.h"
#include "facts/Call.h"
#include "facts/CallGraph.h"
#include "facts/Syntax.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::facts {

static const Expr *initializerOf(const Expr &E) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(namedBy(E));
  return Variable && !isa<ParmVarDecl>(Variable) ? Variable->getInit()
                                                 : nullptr;
}

/// FLT_MIN or DBL_MIN, however it is spelled.
static bool isSmallestPositive(const Expr &E, const ASTContext &Ast) {
  const Expr &Bare = *E.IgnoreParenCasts();
  llvm::APFloat Value(0.0);
  if (Bare.isInstantiationDependent() ||
      !Bare.getType()->isRealFloatingType() ||
      !Bare.EvaluateAsFloat(Value, Ast) || Value.isNegative())
    return false;
  bool LosesBits = false;
  llvm::APFloat Single = Value;
  Single.convert(llvm::APFloat::IEEEsingle(),
                 llvm::APFloat::rmNearestTiesToEven, &LosesBits);
  return Value.isSmallestNormalized() || Single.isSmallestNormalized();
}

static bool isCallOf(const Expr &E, ArrayRef<StringRef> Names) {
  const std::optional<Call> Viewed = asCall(*E.IgnoreParenCasts());
  return Viewed && llvm::is_contained(Names, Viewed->Name);
}

/// An element of a buffer, perhaps scaled. The result of any function may be a
/// magnitude, for which the seed is right and spares a division by zero.
static bool isPlainData(const Expr &E, unsigned Depth = 0) {
  constexpr unsigned MostLevels = 4;
  const Expr &Bare = *E.IgnoreParenCasts();
  if (isa<ArraySubscriptExpr>(Bare))
    return true;
  if (Depth == MostLevels)
    return false;
  if (const std::optional<Binary> Operator = asBinary(Bare))
    return (Operator->Opcode == BO_Add || Operator->Opcode == BO_Mul) &&
           (!namedBy(*Operator->Left) ||
            namedBy(*Operator->Left) != namedBy(*Operator->Right)) &&
           isPlainData(*Operator->Left, Depth + 1) !=
               isPlainData(*Operator->Right, Depth + 1);
  const Expr *Initializer = initializerOf(Bare);
  return Initializer && isPlainData(*Initializer, Depth + 1);
}

/// What \p S takes into the running maximum \p Held, if it does that.
static const Expr *candidateFor(const VarDecl &Held, const Stmt &S) {
  auto Other = [&](const Expr *A, const Expr *B) -> const Expr * {
    return namedBy(*A) == &Held ? B : namedBy(*B) == &Held ? A : nullptr;
  };
  const std::optional<Binary> Assignment = asBinary(S);
  if (Assignment && Assignment->Opcode == BO_Assign &&
      namedBy(*Assignment->Left) == &Held &&
      isCallOf(*Assignment->Right, {"max", "fmax", "fmaxf"}))
    if (const ArrayRef<const Expr *> Given =
            asCall(*Assignment->Right->IgnoreParenCasts())->Arguments;
        Given.size() == 2)
      return Other(Given[0], Given[1]);
  const auto *If = dyn_cast<IfStmt>(&S);
  const std::optional<Binary> Test =
      If && If->getCond() ? asBinary(*If->getCond()->IgnoreParenImpCasts())
                          : std::nullopt;
  if (!Test || !BinaryOperator::isRelationalOp(Test->Opcode))
    return nullptr;
  const bool IsLess = Test->Opcode == BO_LT || Test->Opcode == BO_LE;
  bool IsReplaced = false;
  forEachStatement(If->getThen(), [&](const Stmt &Inner) {
    const std::optional<Binary> Store = asBinary(Inner);
    IsReplaced |=
        Store && Store->Opcode == BO_Assign && namedBy(*Store->Left) == &Held;
  });
  return IsReplaced && namedBy(*(IsLess ? Test->Left : Test->Right)) == &Held
             ? Other(Test->Left, Test->Right)
             : nullptr;
}

static bool isMaximumFunctor(const Expr &E, const Unit &Code) {
  const RecordDecl *Class = E.getType()->getAsRecordDecl();
  return Class && !Code.isProjectCode(*Class) &&
         (Class->getName() == "maximum" || Class->getName() == "Max");
}

/// A call with a function of its own may transform the elements first.
static const Expr *seedOfCall(const Call &Made, const Unit &Code) {
  auto IsMaximum = [&](const Expr *E) { return isMaximumFunctor(*E, Code); };
  if (Made.Name.contains_insensitive("transform") ||
      llvm::none_of(Made.Arguments, IsMaximum))
    return nullptr;
  for (const Expr *Given : Made.Arguments) {
    const Expr *Initializer = initializerOf(*Given);
    const bool IsConstant =
        Initializer && namedBy(*Given)->getType().isConstQualified();
    if (const Expr *Seed = IsConstant ? Initializer : Given;
        isSmallestPositive(*Seed, Code.context()))
      return Seed;
  }
  return nullptr;
}

std::vector<PositiveSeed> findPositiveSeeds(const Unit &Code) {
  std::vector<PositiveSeed> Found;
  llvm::DenseSet<SourceLocation> Seen;
  auto Add = [&](const Expr &Seed, const Stmt &Reduction) {
    if (Seen.insert(Seed.getBeginLoc()).second)
      Found.push_back({Seed.getBeginLoc(), Reduction.getBeginLoc()});
  };
  for (const FunctionDecl *Function : Code.functions()) {
    const bool IsOnDevice = isDeviceOnly(*Function);
    SmallVector<const VarDecl *, 1> Seeded;
    forEachStatement(*Function, [&](const Stmt &S) {
      if (const auto *Declares = dyn_cast<DeclStmt>(&S); Declares && IsOnDevice)
        for (const Decl *Each : Declares->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(Each);
              Variable && Variable->getInit() &&
              Variable->getType()->isRealFloatingType() &&
              isSmallestPositive(*Variable->getInit(), Code.context()))
            Seeded.push_back(Variable);
      for (const VarDecl *Held : Seeded)
        if (const Expr *Taken = candidateFor(*Held, S);
            Taken && isPlainData(*Taken))
          Add(*Held->getInit(), S);
      if (const auto *Made = dyn_cast<CallExpr>(&S))
        if (const Expr *Seed = seedOfCall(*asCall(*Made), Code))
          Add(*Seed, S);
    });
  }
  return Found;
}

} // namespace cudatidy::facts
