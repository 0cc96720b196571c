// Finds launches with fewer threads than the kernel has elements to do.

#include "kernel/Coverage.h"
#include "facts/Call.h"
#include "kernel/verify/LaunchSyntax.h"
#include "kernel/verify/Sizes.h"
#include "kernel/verify/StrideLoops.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

constexpr int64_t LargeCount = 100000000, LargeSide = 10000;

class CoverageFinder {
public:
  CoverageFinder(Session &Search, Trace &Traced, const Launch &From)
      : Search(Search), Traced(Traced), Make(Traced.Make), From(From),
        Limits(limitsTestedIn(Traced)), Samples(Search, Traced, &From) {}

  std::optional<LeftOut> find();

private:
  using Kind = LeftOut::Kind;

  bool isOnlyIndex(const Limit &Guard, const Event &Write) const;
  bool isPlainlyIndexed(const Limit &Guard, bool IsFloating) const;
  std::optional<LeftOut> checkGuard(const Limit &Guard, const Event &Write);
  std::optional<LeftOut> checkExtent(const Limit &Guard, unsigned Axis,
                                     Formula Span);
  std::optional<LeftOut> checkUnguarded(unsigned Axis, const Event &Write);
  std::optional<LeftOut> describe(Kind Is, unsigned Axis, Formula Done,
                                  Formula Count,
                                  const std::optional<Model> &Values) const;

  Session &Search;
  Trace &Traced;
  Formulas &Make;
  const Launch &From;
  std::vector<Limit> Limits;
  SizeSampler Samples;
};

} // namespace

static bool isGlobal(const Trace &Traced, const Event &Each) {
  return Each.isAccess() && Traced.Buffers[Each.In].Is == Buffer::Kind::Global;
}

static Expansion offsetOf(const Trace &Traced, const Event &Access) {
  return Expansion(Access.Offset) - Expansion(Traced.Buffers[Access.In].Start);
}

// Whether the guarded index is the only way to the buffer's elements: no other
// index is held against the count, and no other write lies a distance away.
bool CoverageFinder::isOnlyIndex(const Limit &Guard, const Event &Write) const {
  const std::optional<Scaled> Own =
      inTermsOf(Guard.Index, offsetOf(Traced, Write));
  const Expansion Moving = Guard.Index.termsOf(FromPosition);
  return Own &&
         llvm::none_of(Limits,
                       [&](const Limit &Other) {
                         return (Other.Count - Guard.Count).constant() &&
                                Other.Index.dependsOn(FromCounter) &&
                                inTermsOf(Moving, Other.Index);
                       }) &&
         llvm::all_of(Traced.Events, [&](const Event &Other) {
           if (!isGlobal(Traced, Other) || Other.In != Write.In ||
               Other.Is == Event::Kind::Read)
             return true;
           const std::optional<Expansion> Apart =
               (offsetOf(Traced, Other) - offsetOf(Traced, Write))
                   .dividedBy(Own->Scale);
           return Apart ? Apart->isZero()
                        : (offsetOf(Traced, Other) - offsetOf(Traced, Write))
                              .constant()
                              .has_value();
         });
}

// Whether the kernel touches nothing but the one element at the index.
bool CoverageFinder::isPlainlyIndexed(const Limit &Guard,
                                      bool IsFloating) const {
  return llvm::all_of(Traced.Events, [&](const Event &Each) {
    if (!Each.isAccess())
      return false;
    const Expansion Offset = offsetOf(Traced, Each);
    const Buffer &In = Traced.Buffers[Each.In];
    return !Offset.dependsOn(FromThread | FromBlock) ||
           (Offset == Guard.Index * Expansion(In.ElementBytes) &&
            Each.Bytes == In.ElementBytes &&
            (!IsFloating || In.Element->isRealFloatingType()));
  });
}

std::optional<LeftOut>
CoverageFinder::describe(Kind Is, unsigned Axis, Formula Done, Formula Count,
                         const std::optional<Model> &Values) const {
  if (!Values)
    return std::nullopt;
  return LeftOut{.Is = Is,
                 .With = namesFor(Traced, *Values),
                 .Done = evaluate(Done, *Values).value_or(0),
                 .Count = evaluate(Count, *Values).value_or(0),
                 .Axis = Axis};
}

std::optional<LeftOut>
CoverageFinder::checkExtent(const Limit &Guard, unsigned Axis, Formula Span) {
  const Formula Count = Guard.Count.formula(Make);
  const Formula Fault = Make.apply(Op::Less, Span, Count);
  const std::optional<Rounding> Grid = roundingOf(Traced.GridShape[Axis]);
  if (Fault->is(0) || (Grid && Grid->IsUp && !Grid->IsCapped &&
                       (Guard.Count - Grid->Count).constant() > 0))
    return std::nullopt;
  const std::vector<Formula> Sizes = variablesOf(Count, FromHost);
  const bool IsClosed =
      llvm::all_of(variablesOf(Span, FromHost), [&](Formula Each) {
        return llvm::is_contained(Sizes, Each);
      });
  // The host has cut the grid down: by `min`, or on this one of two paths.
  if (!Sizes.empty() && IsClosed &&
      (Span->isConstant() || (Grid && Grid->IsCapped))) {
    const Formula Possible = Make.both(
        assumptionsOn(Traced, Sizes),
        Make.apply(Op::LessEqual, Count, std::numeric_limits<int32_t>::max()));
    if (Span->isConstant() &&
        !Search.Logic.isImpossible(Make.both(Possible, Make.negate(Fault))))
      return std::nullopt;
    Model Hints;
    for (const Formula Size : Sizes)
      Hints[Size] = Sizes.size() == 1 ? LargeCount : LargeSide;
    return describe(Kind::Capped, Axis, Span, Count,
                    Search.Logic.solve(Make.both(Possible, Fault), Hints));
  }
  // The count and the grid have to be made of the same sizes.
  const std::vector<Formula> InSpan = variablesOf(Span, FromHost);
  if (!llvm::all_of(Sizes, [&](Formula Each) {
        return llvm::is_contained(InSpan, Each);
      }))
    return std::nullopt;
  Unknowns Asked = Samples.classify(Fault, Count);
  Asked.AreLarge = true;
  return describe(Grid && !Grid->IsUp ? Kind::RoundedDown : Kind::TooSmall,
                  Axis, Span, Count, Samples.findWitness(Asked, Fault));
}

std::optional<LeftOut> CoverageFinder::checkGuard(const Limit &Guard,
                                                  const Event &Write) {
  const Expansion Moving = Guard.Index.termsOf(FromPosition);
  const std::optional<int64_t> Shift = (Guard.Index - Moving).constant();
  // A launch that starts further in does a part of the work.
  if (!Shift || *Shift > WarpSize || Moving.dependsOn(FromCounter) ||
      !isOnlyIndex(Guard, Write))
    return std::nullopt;
  Replacements Last;
  Formula Span = nullptr;
  unsigned Axis = 0, Axes = 0;
  for (unsigned Each = 0; Each < 3; ++Each) {
    Last[Traced.Thread[Each]] =
        Make.apply(Op::Add, Traced.BlockShape[Each], -1);
    Last[Traced.Block[Each]] = Make.apply(Op::Add, Traced.GridShape[Each], -1);
    if (!Moving.has(Traced.Block[Each]))
      continue;
    const Formula Own =
        Make.multiply(Moving.coefficientOf(Traced.Block[Each]).formula(Make),
                      Traced.GridShape[Each]);
    Span = Span ? Make.apply(Op::Max, Span, Own) : Own;
    Axis = Axes++ == 0 ? Each : Axis;
  }
  if (!Span || Span->dependsOn(~FromHost) ||
      (Axes == 1 && Search.featuresOf(From).ReadsGrid[Axis]))
    return std::nullopt;

  const Formula Width = Traced.BlockShape[Axis];
  const Expansion Piece = Moving.coefficientOf(Traced.Block[Axis]);
  const bool IsOwnThread = Moving == Piece * Expansion(Traced.Block[Axis]) +
                                         Expansion(Traced.Thread[Axis]);
  if (IsOwnThread && (Piece - Expansion(Width)).constant() > 0 &&
      Width->isConstant() && Traced.BlockShape[(Axis + 1) % 3]->is(1) &&
      Traced.BlockShape[(Axis + 2) % 3]->is(1) &&
      isPlainlyIndexed(Guard, false))
    return describe(Kind::NarrowBlock, Axis, Width, Piece.formula(Make),
                    Model());
  const Formula Count = Guard.Count.formula(Make);
  if (const std::optional<Rounding> Grid = roundingOf(Traced.GridShape[Axis]);
      Grid && IsOwnThread && Grid->Piece == Piece && Count->Is == Op::Div &&
      Count->Operands[1]->isConstant() &&
      Expansion(Count->Operands[0]) == Grid->Count &&
      isPlainlyIndexed(Guard, true)) {
    const Formula Whole = Count->Operands[0];
    const Formula Fault = Make.apply(Op::Less, Count, Whole);
    return describe(Kind::NarrowGuard, Axis, Count, Whole,
                    Samples.findWitness(Samples.classify(Fault, Whole), Fault));
  }

  if (!IsOwnThread || Piece != Expansion(Width))
    Span = Make.apply(
        Op::Max, Span,
        Make.apply(Op::Add,
                   Make.substitute(Moving.formula(Make), Last, FromPosition),
                   1));
  return checkExtent(Guard, Axis,
                     Make.apply(Op::Add, Span, std::max<int64_t>(*Shift, 0)));
}

static const Expr *findCeilOfQuotient(const Derivation &Grid) {
  return Grid.find([](const Expr &E) {
    const std::optional<facts::Call> Call = facts::asCall(E);
    if (!Call || Call->Arguments.size() != 1 ||
        !llvm::is_contained<std::initializer_list<StringRef>>({"ceil", "ceilf"},
                                                              Call->Name))
      return false;
    const Expr &Given = *Call->Arguments.front()->IgnoreParenCasts();
    return applies(Given, BO_Div) && Given.getType()->isIntegerType();
  });
}

// With no guard, a grid that is rounded down says that the count is round:
// unless the host tries to round it up, or provides for less than one block.
std::optional<LeftOut> CoverageFinder::checkUnguarded(unsigned Axis,
                                                      const Event &Write) {
  const std::optional<Rounding> Grid = roundingOf(Traced.GridShape[Axis]);
  if (!Grid || Grid->IsUp || Search.featuresOf(From).ReadsGrid[Axis] ||
      !Expansion(Write.Offset).has(Traced.Block[Axis]) ||
      Write.Offset->dependsOn(FromCounter) ||
      Grid->Piece != Expansion(Traced.BlockShape[Axis]))
    return std::nullopt;
  if (!Grid->IsAtLeastOne &&
      !findCeilOfQuotient(LaunchSyntax(Search.Code.Unit, From)
                              .derivationOf(LaunchSyntax::Grid)))
    return std::nullopt;
  return checkExtent(
      {.Count = Grid->Count}, Axis,
      Make.multiply(Traced.GridShape[Axis], Traced.BlockShape[Axis]));
}

std::optional<LeftOut> CoverageFinder::find() {
  std::set<std::pair<unsigned, Formula>> Seen;
  for (const Event &Write : Traced.Events) {
    const Formula IsMade = isMade(Traced, Write);
    if (!isGlobal(Traced, Write) || Write.Is == Event::Kind::Read ||
        !Seen.emplace(Write.In, IsMade).second)
      continue;
    const std::vector<Limit> Guards = limitsDemandedBy(IsMade);
    for (const Limit &Guard : Guards) {
      std::optional<LeftOut> Found = checkGuard(Guard, Write);
      if (!Found)
        continue;
      // A count of narrow elements may be meant, where a write takes several.
      if (Found->Is == Kind::TooSmall &&
          Write.Bytes != Traced.Buffers[Write.In].ElementBytes)
        return std::nullopt;
      // Where the index is tested twice, only the lower count is meant.
      if (llvm::count_if(Guards, [&](const Limit &Other) {
            return Other.Index == Guard.Index;
          }) > 1)
        return std::nullopt;
      for (const Limit &Tested : llvm::reverse(Limits))
        if (Tested.Index == Guard.Index && Tested.Count == Guard.Count)
          Found->CountAt = Tested.At;
      return Found;
    }
    for (unsigned Axis = 0; Guards.empty() && Axis < 3; ++Axis)
      if (std::optional<LeftOut> Found = checkUnguarded(Axis, Write))
        return Found;
  }
  return std::nullopt;
}

static bool movesPointer(const Expr &Given) {
  const Expr &E = *Given.IgnoreParenCasts();
  const std::optional<facts::Unary> Operator = facts::asUnary(E);
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(facts::namedBy(E));
      Variable && Variable->getInit() && Variable->getType()->isPointerType())
    return applies(*Variable->getInit()->IgnoreParenCasts(), BO_Add);
  return Operator ? Operator->Opcode == UO_AddrOf
                  : applies(E, BO_Add) && Given.getType()->isPointerType();
}

// Whether the function does its work in parts.
static bool mayDoTheRest(const LaunchSyntax &Around, const Launch &From) {
  const bool StartsAtZero =
      llvm::any_of(From.Arguments, [](const Argument &Each) {
        return Each.Value && Each.Value->is(0);
      });
  if (StartsAtZero && Around.isInLoop())
    return true;
  return Around.find([&](const Expr &E) {
    const auto *Other = dyn_cast<CUDAKernelCallExpr>(&E);
    return Other && (llvm::any_of(Other->arguments(),
                                  [](const Expr *Each) {
                                    return movesPointer(*Each);
                                  }) ||
                     (StartsAtZero && Other != From.Site &&
                      Other->getDirectCallee() == From.Kernel));
  });
}

static std::optional<LeftOut>
checkLaunch(Session &Search, const FunctionDecl &Kernel, const Launch &From) {
  const std::unique_ptr<Trace> Traced = Search.trace(
      Kernel,
      {.From = &From, .FollowsLoadedPointers = true, .KeepsIndicesOpen = true});
  std::optional<LeftOut> Found = CoverageFinder(Search, *Traced, From).find();
  if (!Found)
    return std::nullopt;
  const LaunchSyntax Around(Search.Code.Unit, From);
  const Derivation Grid = Around.derivationOf(LaunchSyntax::Grid);
  if (mayDoTheRest(Around, From) || Around.takesRemainder(Grid) ||
      !Search.canHappen(From))
    return std::nullopt;
  Found->At = From.Site->getBeginLoc();
  Found->Kernel = Kernel.getNameAsString();
  const Expr *Division = findCeilOfQuotient(Grid);
  if (Division && Found->Is != LeftOut::Kind::Capped)
    Found->Is = LeftOut::Kind::CeilOfQuotient;
  else if (Found->Is == LeftOut::Kind::RoundedDown)
    Division = Grid.find([](const Expr &E) { return applies(E, BO_Div); });
  if (Division)
    Found->GridAt = Division->getBeginLoc();
  return Found;
}

static std::vector<LeftOut> leftOutBy(Session &Search) {
  std::vector<LeftOut> Found;
  std::set<SourceLocation> Reported;
  for (const Root &Kernel : Search.Instances) {
    for (LeftOut &Each : findStrideFaults(Search, Kernel))
      if (Reported.insert(Each.At).second)
        Found.push_back(std::move(Each));
    for (const Launch *From : Kernel.Launches) {
      if (Reported.contains(From->Site->getBeginLoc()))
        continue;
      if (std::optional<LeftOut> Fault =
              checkLaunch(Search, *Kernel.Function, *From)) {
        Reported.insert(Fault->At);
        Found.push_back(std::move(*Fault));
      }
    }
  }
  return Found;
}

std::vector<LeftOut> findLeftOutElements(const Subject &Code) {
  return firstOfEach(
      searchEach(Code, "left out elements", Code.kernels(), leftOutBy),
      [&](const LeftOut &Each) { return Each.At; });
}

} // namespace cudatidy::kernel
