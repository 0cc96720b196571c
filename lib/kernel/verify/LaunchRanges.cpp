#include "kernel/verify/LaunchRanges.h"
#include "facts/Call.h"
#include "facts/CallSites.h"
#include "kernel/DeviceCall.h"
#include "kernel/trace/State.h"
#include "kernel/verify/Counts.h"
#include "kernel/verify/Sizes.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// What a block may use unless the kernel has opted in to more.
constexpr int64_t MaxSharedBytes = 48 * 1024;
/// A bound this many times the limit was not meant as a bound on the launch.
constexpr int64_t UnrelatedBound = 8;
constexpr int64_t HugeValue = 1 << 24;

class RangeFinder {
public:
  RangeFinder(Session &Search, const Launch &From)
      : Search(Search), From(From), Make(Traced.Make) {
    traceGeometry(Search.Code.Unit, {.From = &From}, Traced);
  }

  std::optional<BadLaunch> checkBlock();
  std::optional<BadLaunch> checkShared();
  std::optional<BadLaunch> checkTallGrid();
  std::optional<BadLaunch> checkRounding();

private:
  using Kind = BadLaunch::Kind;

  Formula testsOf(ArrayRef<Formula> Variables);
  bool isMadeLikeBlock() const;
  std::optional<Model> passesLimit(Formula Amount, int64_t Limit);
  BadLaunch describe(Kind Is, Formula Amount, int64_t Limit,
                     const Model &Values) const {
    return {.Is = Is,
            .Value = evaluate(Amount, Values).value_or(0),
            .Limit = Limit,
            .With = namesFor(Traced, Values),
            .IsHazard = !Values.empty()};
  }

  Session &Search;
  const Launch &From;
  Trace Traced;
  Formulas &Make;
};

} // namespace

// Null if a test ties one of the variables to another.
Formula RangeFinder::testsOf(ArrayRef<Formula> Variables) {
  Formula All = Make.constant(1);
  auto IsOwn = [&](Formula Each) {
    return llvm::is_contained(Variables, Each);
  };
  for (const Formula Test : Traced.Tested) {
    const std::vector<Formula> Used = variablesOf(Test, FromHost);
    if (llvm::all_of(Used, IsOwn))
      All = Make.both(All, Test);
    else if (llvm::any_of(Used, IsOwn))
      return nullptr;
  }
  return From.HasHiddenAssumptions ? nullptr : All;
}

// An amount that comes from outside is trusted. One that the code has bounded,
// by a test or by `min`, is meant to be valid up to that bound.
std::optional<Model> RangeFinder::passesLimit(Formula Amount, int64_t Limit) {
  if (Amount->Bounds.High <= Limit)
    return std::nullopt;
  if (Amount->isConstant())
    return Model();
  const std::vector<Formula> Variables = variablesOf(Amount, FromHost);
  const Formula Tested = testsOf(Variables);
  if (Variables.size() != 1 || !Tested ||
      Variables.front()->Bounds.High < HugeValue)
    return std::nullopt;
  auto Exceeds = [&](int64_t Bound) {
    return Make.both(Tested,
                     Make.apply(Op::Less, Make.constant(Bound), Amount));
  };
  const Formula IsUnbounded = Exceeds(Limit * UnrelatedBound);
  // Unless no value that passes the tests is within the limit.
  if (evaluate(IsUnbounded, {{Variables.front(), HugeValue}}) == 1)
    return !Tested->isConstant() &&
                   Search.Logic.isImpossible(Make.both(
                       Tested, Make.apply(Op::LessEqual, Amount, Limit)))
               ? Search.Logic.solve(Exceeds(Limit))
               : std::nullopt;
  std::optional<Model> Values = Search.Logic.solve(Exceeds(Limit));
  return Values && Search.Logic.isImpossible(IsUnbounded) ? Values
                                                          : std::nullopt;
}

std::optional<BadLaunch> RangeFinder::checkBlock() {
  if (llvm::is_contained(From.Block, nullptr))
    return std::nullopt;
  const auto [X, Y, Z] = Traced.BlockShape;
  const Formula Threads = Make.multiply(Make.multiply(X, Y), Z);
  const int64_t Bound = From.MostThreads;
  const int64_t Limit = Bound > 0 ? Bound : MaxBlockThreads;
  const std::optional<Model> Values = passesLimit(Threads, Limit);
  if (!Values)
    return std::nullopt;
  BadLaunch Found =
      describe(Bound > 0 ? Kind::OverLaunchBounds : Kind::TooManyThreads,
               Threads, Limit, *Values);
  if (Bound > 0)
    Found.DeclaredAt = From.Kernel->getLocation();
  return Found;
}

// The attribute may be set through a pointer, or in text that did not parse.
static bool mayOptIn(const facts::Unit &Unit, const Launch &Each) {
  bool Sets = false, SetsOwn = false;
  for (const FunctionDecl *Function : facts::functionsWithLinked(Unit)) {
    facts::forEachStatement(*Function, [&](const Stmt &S) {
      const auto *E = dyn_cast<Expr>(&S);
      const std::optional<facts::Call> Call =
          E ? facts::asCall(*E) : std::nullopt;
      if (!Call || Call->Arguments.empty() ||
          !llvm::is_contained<std::initializer_list<StringRef>>(
              {"cudaFuncSetAttribute", "cuFuncSetAttribute",
               "cudaKernelSetAttributeForDevice"},
              Call->Name))
        return;
      const auto *Named =
          dyn_cast_or_null<FunctionDecl>(facts::namedBy(*Call->Arguments[0]));
      Sets = true;
      SetsOwn |= !Named || Named->getDeclName() == Each.Kernel->getDeclName();
    });
  }
  const SourceManager &Sources = Unit.context().getSourceManager();
  return SetsOwn ||
         ((!Sets || Unit.context().getDiagnostics().hasErrorOccurred()) &&
          Sources
              .getBufferData(Sources.getFileID(
                  Sources.getExpansionLoc(Each.Site->getBeginLoc())))
              .contains("MaxDynamicSharedMemorySize"));
}

std::optional<BadLaunch> RangeFinder::checkShared() {
  const FunctionDecl *Kernel = Search.Code.Unit.definition(From.Kernel);
  if (!Kernel || !Traced.SharedBytes || Traced.SharedBytes->is(0))
    return std::nullopt;
  int64_t Static = 0;
  if (Search.Uses.of(*Kernel).HasShared) {
    const std::unique_ptr<Trace> Whole = Search.trace(*Kernel, {.From = &From});
    for (const Buffer &Each : Whole->Buffers)
      if (Each.Is == Buffer::Kind::Shared && Each.Bytes &&
          !Each.IsElementGuessed)
        Static += Each.Bytes->constant().value_or(0);
  }
  const Formula Bytes = Make.apply(Op::Add, Traced.SharedBytes, Static);
  const std::optional<Model> Values = passesLimit(Bytes, MaxSharedBytes);
  if (!Values || mayOptIn(Search.Code.Unit, From))
    return std::nullopt;
  BadLaunch Found =
      describe(Kind::TooMuchShared, Bytes, MaxSharedBytes, *Values);
  Found.StaticBytes = Static;
  return Found;
}

std::optional<BadLaunch> RangeFinder::checkTallGrid() {
  for (const unsigned Axis : {1, 2}) {
    const Formula Blocks = Traced.GridShape[Axis];
    if (!From.Grid[Axis] || !Traced.GridShape[0]->is(1) ||
        !Traced.GridShape[3 - Axis]->is(1) || Blocks->Bounds.High < HugeValue ||
        Expansion(Blocks).terms().size() != 1 ||
        llvm::any_of(
            Expansion(Blocks).terms().front().Atoms,
            [](Formula Atom) { return Atom->Is != Op::Variable; }))
      continue;
    const Formula Tested = testsOf(variablesOf(Blocks, FromHost));
    const std::optional<Model> Values =
        Tested ? Search.Logic.solve(Make.both(
                     Tested, Make.apply(Op::Less, Make.constant(MaxGrid[Axis]),
                                        Blocks)))
               : std::nullopt;
    if (!Values)
      continue;
    BadLaunch Found = describe(Kind::TallGrid, Blocks, MaxGrid[Axis], *Values);
    Found.Axis = Axis;
    return Found;
  }
  return std::nullopt;
}

static Formula soleAtomOf(const Expansion &Sum) {
  return Sum.terms().size() == 1 && Sum.terms().front().Factor == 1 &&
                 Sum.terms().front().Atoms.size() == 1
             ? Sum.terms().front().Atoms.front()
             : nullptr;
}

// Whether the grid is chosen from whole warps up to a block's limit, and is no
// quotient.
bool RangeFinder::isMadeLikeBlock() const {
  const Derivation Grid =
      LaunchSyntax(Search.Code.Unit, From).derivationOf(LaunchSyntax::Grid);
  return !Grid.find([](const Expr &E) { return applies(E, BO_Div); }) &&
         Grid.find([&](const Expr &E) {
           const int64_t Value = Search.Code.Unit.constantOf(E).value_or(0);
           return Value > WarpSize && Value <= MaxBlockThreads &&
                  Value % WarpSize == 0;
         });
}

std::optional<BadLaunch> RangeFinder::checkRounding() {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Formula Blocks = Traced.GridShape[Axis];
    const Expansion Width(Traced.BlockShape[Axis]);
    const std::optional<Rounding> Grid = roundingOf(Blocks);
    if (const std::optional<Rounding> Block =
            roundingOf(Traced.BlockShape[Axis]);
        Block && Block->IsUp && !Block->IsCapped && isOpaque(Blocks) &&
        Block->Piece == Expansion(Blocks) && isMadeLikeBlock())
      return BadLaunch{.Is = Kind::Swapped, .IsHazard = true};
    if (!Grid)
      continue;
    if (const Formula Piece = soleAtomOf(Grid->Piece);
        Piece && Piece->Is == Op::Min && !Width.constant() &&
        (Expansion(Piece->Operands[0]) == Width ||
         Expansion(Piece->Operands[1]) == Width))
      return BadLaunch{.Is = Kind::UnclampedBlock, .IsHazard = true};

    // What was rounded up is uneven, and may be small.
    const std::optional<Rounding> Inner = roundingOf(Grid->Count.formula(Make));
    const std::vector<Formula> Sizes = variablesOf(Blocks, FromHost);
    if (Grid->IsUp || Grid->IsAtLeastOne || !Inner || !Inner->IsUp ||
        Inner->Piece != Width || Sizes.size() != 1)
      continue;
    const Model Values{{Sizes.front(), 1}};
    if (const Formula Tested = testsOf(Sizes); !Tested ||
                                               evaluate(Tested, Values) != 1 ||
                                               evaluate(Blocks, Values) != 0)
      continue;
    BadLaunch Found = describe(Kind::GridExtent, Blocks, MaxGrid[Axis], Values);
    Found.Axis = Axis;
    return Found;
  }
  return std::nullopt;
}

std::optional<BadLaunch> rangeFault(Session &Search, const Launch &Each) {
  RangeFinder Finder(Search, Each);
  for (const auto Check :
       {&RangeFinder::checkBlock, &RangeFinder::checkShared,
        &RangeFinder::checkTallGrid, &RangeFinder::checkRounding}) {
    if (std::optional<BadLaunch> Found = (Finder.*Check)())
      return Found;
  }
  return std::nullopt;
}

const Expr *findZeroCount(const facts::Unit &Unit, const Launch &Each) {
  const LaunchSyntax Around(Unit, Each);
  const Derivation Grid = Around.derivationOf(LaunchSyntax::Grid);
  auto IsZero = [&](const Expr *E) {
    return isa<IntegerLiteral>(E->IgnoreParenImpCasts()) &&
           Unit.constantOf(*E) == 0;
  };
  // A choice of no blocks is deliberate. One of no elements is not.
  if (!Grid.find([](const Expr &E) { return applies(E, BO_Div); }))
    return nullptr;
  for (const Expr *Step : Grid.Steps)
    if (const auto *Choice =
            dyn_cast<ConditionalOperator>(Step->IgnoreParenImpCasts());
        Choice &&
        (IsZero(Choice->getTrueExpr()) || IsZero(Choice->getFalseExpr())) &&
        !Derivation{{Choice}}.find(
            [](const Expr &E) { return applies(E, BO_Div); }))
      return Choice;
  return Around.find([&](const Expr &E) {
    const std::optional<facts::Binary> Test = facts::asBinary(E);
    return Test && llvm::is_contained({BO_EQ, BO_NE, BO_GT}, Test->Opcode) &&
           IsZero(Test->Right) &&
           Grid.Variables.contains(facts::namedBy(*Test->Left)) &&
           !Grid.find([&](const Expr &Part) { return &Part == &E; });
  });
}

} // namespace cudatidy::kernel
