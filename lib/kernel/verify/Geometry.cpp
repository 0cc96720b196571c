#include "kernel/verify/Geometry.h"
#include "kernel/trace/HostValues.h"
#include "kernel/trace/Trace.h"
#include "kernel/verify/Features.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;

namespace cudatidy::kernel {

static std::optional<int64_t> constantOf(Formula Source) {
  return Source ? Source->constant() : std::nullopt;
}

// Whether a formula is a count of pieces of this size, rounded up.
static bool countsPieces(Formula Count, int64_t Size,
                         bool IsRoundedUp = false) {
  if (!Count)
    return false;
  if (Count->Is == Op::Add)
    return countsPieces(Count->Operands[0], Size, true) ||
           countsPieces(Count->Operands[1], Size, true);
  return Count->Is == Op::Div && constantOf(Count->Operands[1]) == Size &&
         (IsRoundedUp || (Count->Operands[0]->Is == Op::Add));
}

static bool gridIsLikeBlock(const Launch &Each) {
  Triple Grid{};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Grid[Axis] = constantOf(Each.Grid[Axis]).value_or(0);
    if (Grid[Axis] < 1 || Grid[Axis] > MaxBlock[Axis])
      return false;
  }
  return threadsIn(Grid) % WarpSize == 0 && threadsIn(Grid) <= MaxBlockThreads;
}

// A program may share its work out over a fixed number of blocks, but then it
// has to limit the size.
static bool isSwapped(const Launch &Each) {
  if (!gridIsLikeBlock(Each))
    return false;
  for (auto [Grid, Block] : llvm::zip(Each.Grid, Each.Block)) {
    if (Grid->Value == 1 || !countsPieces(Block, Grid->Value))
      continue;
    Formulas Make;
    std::map<int64_t, int64_t> Huge;
    for (const Formula Variable : variablesOf(Block, FromHost))
      Huge[Variable->Value] = Grid->Value * MaxBlockThreads * 2;
    HostValues Host(Make, &Each, Huge);
    return llvm::none_of(Each.Assumptions, [&](Formula Tested) {
      return Tested && Host.read(Tested)->is(0);
    });
  }
  return false;
}

std::optional<BadLaunch> geometryFault(const Launch &Each) {
  int64_t Threads = 1;
  std::optional<BadLaunch> Extent;
  auto Check = [&](BadLaunch::Kind Is, Formula Given, int64_t Most,
                   unsigned Axis) {
    const int64_t Value = constantOf(Given).value_or(1);
    if (!Extent && (Value < 1 || Value > Most))
      Extent = {.Is = Is, .Value = Value, .Limit = Most, .Axis = Axis};
    return Value;
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const int64_t Value = Check(BadLaunch::Kind::BlockExtent, Each.Block[Axis],
                                MaxBlock[Axis], Axis);
    if (llvm::MulOverflow(Threads, Value, Threads) != 0)
      return Extent;
    Check(BadLaunch::Kind::GridExtent, Each.Grid[Axis], MaxGrid[Axis], Axis);
  }
  if (Threads > MaxBlockThreads)
    return BadLaunch{.Is = BadLaunch::Kind::TooManyThreads,
                     .Value = Threads,
                     .Limit = MaxBlockThreads,
                     .LooksSwapped = gridIsLikeBlock(Each)};
  if (Extent)
    return Extent;
  const int64_t Bound = Each.MostThreads;
  if (Bound > 0 && Threads > Bound)
    return BadLaunch{.Is = BadLaunch::Kind::OverLaunchBounds,
                     .Value = Threads,
                     .Limit = Bound,
                     .DeclaredAt = Each.Kernel->getLocation()};
  if (isSwapped(Each))
    return BadLaunch{.Is = BadLaunch::Kind::Swapped};
  return std::nullopt;
}

} // namespace cudatidy::kernel
