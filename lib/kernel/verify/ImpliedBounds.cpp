// Holds accesses to buffers of unknown size against the code's own word.

#include "kernel/verify/Bounds.h"
#include "kernel/verify/LaunchSyntax.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::kernel {

// The extents along other axes are sizes too.
std::vector<Formula> BoundsFinder::countsAround(const Event &Access,
                                                const Expansion &Index,
                                                Formula Count) {
  std::vector<Formula> All{Count};
  const std::vector<Formula> Own =
      variablesOf(Index.formula(Make), FromPosition);
  for (const Limit &Guard : limitsDemandedBy(isMade(Traced, Access)))
    if (llvm::none_of(Own, [&](Formula Each) { return Guard.Index.has(Each); }))
      All.push_back(Guard.Count.formula(Make));
  return All;
}

std::optional<OutOfBounds>
BoundsFinder::reaches(const Event &Access, const Expansion &Index,
                      const Expansion &Count, bool HasSpare,
                      llvm::ArrayRef<Formula> Counts) {
  const Formula Position = Index.formula(Make), End = Count.formula(Make);
  const Formula Fault = happens(
      Access, Make.apply(HasSpare ? Op::Less : Op::LessEqual, End, Position));
  if (Fault->is(0))
    return std::nullopt;
  std::vector<Formula> All = countsAround(Access, Index, End);
  llvm::append_range(All, Counts);
  const std::optional<Model> Values =
      Samples.findWitness(Samples.classify(Fault, All), Fault);
  if (!Values)
    return std::nullopt;
  OutOfBounds Found = describe(Access, *Values);
  Found.Index = evaluate(Position, *Values).value_or(0);
  Found.Holds = evaluate(End, *Values).value_or(0);
  return Found;
}

// Which of the counted units an offset addresses, where each block has a piece
// of them. Small steps to a neighbour are left out, since an array of offsets
// has one element more than its count.
static std::optional<Expansion> unitAlong(const Trace &Traced, unsigned Axis,
                                          const Event &Access,
                                          const Expansion &Piece,
                                          bool ReadsGrid) {
  const Expansion Offset =
      Expansion(Access.Offset) - Expansion(Traced.Buffers[Access.In].Start);
  const Formula Block = Traced.Block[Axis];
  const std::optional<Expansion> Unit =
      Offset.coefficientOf(Block).dividedBy(Piece);
  if (!Unit || !Unit->isPositive() || Unit->dependsOn(~FromHost))
    return std::nullopt;
  const int64_t Most = Piece.constant().value_or(2);
  Expansion Index = Expansion(Block) * Piece;
  int64_t Finest = 0;
  for (const Expansion::Term &Each : Offset.terms()) {
    const std::optional<Expansion> Part = Expansion(Each).dividedBy(*Unit);
    if (!Part || Part->has(Block))
      continue;
    const Expansion::Term &Own = Part->terms().front();
    if (Own.Factor < 0 && Own.dependsOn(~0U))
      return std::nullopt;
    if (Own.Atoms.size() > 1 || Own.Factor >= Most ||
        (!Own.Atoms.empty() && !Own.dependsOn(FromThread | FromCounter)))
      continue;
    const bool IsThread = Own.dependsOn(FromThread);
    if (IsThread && (Finest == 0 || Own.Factor < Finest))
      Finest = Own.Factor;
    if (IsThread || Own.Factor < 0 || Own.Factor >= WarpSize)
      Index = Index + *Part;
  }
  // A thread that seems to have several units may make several turns instead.
  const bool IsVector =
      !ReadsGrid && *Unit == Expansion(Traced.Buffers[Access.In].ElementBytes);
  if (Finest == 0 || (Finest > 1 && !IsVector))
    return std::nullopt;
  return Index;
}

// The host may insist on round sizes where the way to the launch does not show
// it: in another method, outside a lambda, or in a macro that did not parse.
bool BoundsFinder::maySayRound() const {
  const LaunchSyntax Around(Search.Code.Unit, *From);
  return llvm::none_of(partsOf(Traced.Tested, [](Formula) { return true; }),
                       [](Formula Part) { return Part->Is == Op::Rem; }) &&
         Around.takesRemainder(Around.derivationOf(LaunchSyntax::Grid));
}

// A grid that is rounded up from a count has threads to spare, and a buffer
// that they index holds that many units.
std::optional<OutOfBounds> BoundsFinder::checkGrid(const Event &Access) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const std::optional<Rounding> &Grid = Roundings[Axis];
    if (!Grid || !Grid->IsUp || Traced.Block[Axis]->isConstant())
      continue;
    // A buffer that is laid out by the grid has room for the whole grid.
    const Expansion Blocks = Expansion(Traced.GridShape[Axis]).termsOf(~0U);
    const Expansion Offset(Access.Offset);
    if (llvm::any_of(Blocks.terms(), [&](const Expansion::Term &Each) {
          return Offset.has(Each.Atoms.front());
        }))
      continue;
    const bool ReadsGrid = Search.featuresOf(*From).ReadsGrid[Axis];
    const std::optional<Expansion> Index =
        unitAlong(Traced, Axis, Access, Grid->Piece, ReadsGrid);
    // Where the threads stride over the elements, each may have its own slot.
    if (!Index || (ReadsGrid && !Limits.empty()))
      continue;
    // A grid over the inside of an array says less than its whole length.
    const Expansion Count =
        Grid->Count -
        Expansion::number(std::min<int64_t>(Grid->Count.constantTerm(), 0));

    // A guard is believed, unless it is off by one or names another axis's
    // count.
    std::vector<Formula> Counts;
    bool IsGuarded = false;
    for (const Limit &Guard : limitsDemandedBy(isMade(Traced, Access))) {
      if (!Guard.Index.has(Traced.Block[Axis]))
        continue;
      if (Guard.Count != Count &&
          llvm::any_of(Roundings, [&](const std::optional<Rounding> &Other) {
            return Other && Other->Count == Guard.Count;
          }))
        Counts.push_back(Guard.Count.formula(Make));
      else
        IsGuarded |= !Guard.IsInclusive || Guard.Count != Count;
    }
    if (IsGuarded)
      continue;
    if (std::optional<OutOfBounds> Found =
            reaches(Access, *Index, Count, Grid->HasSpare, Counts);
        Found && !maySayRound()) {
      Found->By = OutOfBounds::Evidence::Grid;
      return Found;
    }
  }
  return std::nullopt;
}

// The same for a block that is rounded up to whole warps.
std::optional<OutOfBounds> BoundsFinder::checkBlock(const Event &Access) {
  const Expansion Width(Traced.BlockShape[0]), Thread(Traced.Thread[0]);
  if (!From || Width.terms().size() != 1 || Width.constant() ||
      llvm::any_of(limitsDemandedBy(isMade(Traced, Access)),
                   [&](const Limit &Guard) {
                     return Guard.Index.has(Traced.Thread[0]);
                   }))
    return std::nullopt;
  const Expansion::Term &Warps = Width.terms().front();
  const std::optional<Rounding> Block =
      Warps.Atoms.size() == 1 ? roundingOf(Warps.Atoms.front()) : std::nullopt;
  const Expansion Offset(Access.Offset);
  if (!Block || !Block->IsUp || Block->Piece.constant() != Warps.Factor ||
      Offset.has(Warps.Atoms.front()) || !inTermsOf(Thread, Offset))
    return std::nullopt;
  std::optional<OutOfBounds> Found =
      reaches(Access, Thread, Block->Count, Block->HasSpare, {});
  if (Found)
    Found->By = OutOfBounds::Evidence::Block;
  return Found;
}

// A grid of at least one block says that the count can be less than a block.
std::optional<OutOfBounds> BoundsFinder::checkLeastGrid(const Event &Access) {
  const std::optional<Rounding> &Grid = Roundings[0];
  const Buffer &In = Traced.Buffers[Access.In];
  if (!Grid || Grid->IsUp || !Grid->IsAtLeastOne ||
      Grid->Piece.constant() <= 1 ||
      Expansion(In.Bytes) != Grid->Count * Expansion(In.ElementBytes))
    return std::nullopt;
  const Formula Count = Grid->Count.formula(Make);
  const Formula Fault =
      happens(Access, Make.apply(Op::LessEqual, In.Bytes, Access.Offset));
  if (variablesOf(Fault, FromHost) != std::vector{Count})
    return std::nullopt;
  const std::optional<Model> Values = Search.Logic.solve(
      Make.both(Make.both(Fault, assumptionsOn(Traced, {Count})),
                Make.apply(Op::Equal, Count, *Grid->Piece.constant() - 1)));
  if (!Values)
    return std::nullopt;
  OutOfBounds Found = describe(Access, *Values);
  Found.Holds = Values->lookup(Count);
  Found.Index =
      evaluate(Make.apply(Op::Div, Access.Offset, In.ElementBytes), *Values)
          .value_or(0);
  Found.MadeAt = In.MadeAt;
  return Found;
}

static bool isGuardedBy(Trace &Traced, const Event &Access,
                        const Limit &Tested) {
  return llvm::any_of(
      limitsDemandedBy(isMade(Traced, Access)), [&](const Limit &Own) {
        return Own.Index == Tested.Index && Own.end() == Tested.end();
      });
}

// Whether an offset is that of the outermost part of an index taken apart.
static bool isQuotientOf(const Expansion &Index, const Expansion &Offset) {
  return Offset.isPositive() &&
         llvm::any_of(Offset.terms(), [&](const Expansion::Term &Each) {
           return llvm::any_of(Each.Atoms, [&](Formula Atom) {
             const Formula Whole = Atom;
             while (Atom->Is == Op::Div &&
                    Atom->Operands[1]->dependsOn(FromHost) &&
                    !Atom->Operands[1]->dependsOn(~FromHost))
               Atom = Atom->Operands[0];
             return Atom != Whole && Expansion(Atom) == Index;
           });
         });
}

// Whether the kernel has no use for threads that fail a test: it guards some
// access at that index, and all that such threads could write.
bool BoundsFinder::onlyReadsPast(const Limit &Tested) {
  auto [Entry, IsNew] = ReadsPast.try_emplace(&Tested, false);
  if (!IsNew)
    return Entry->second;
  bool GuardsRead = false, GuardsWrite = false, WritesElsewhere = false;
  for (const Event &Each : Traced.Events) {
    if (!Each.isAccess() || Traced.Buffers[Each.In].Is != Buffer::Kind::Global)
      continue;
    const bool IsGuarded = isGuardedBy(Traced, Each, Tested);
    const bool IsAtIndex =
        inTermsOf(Tested.Index, Expansion(Each.Offset)).has_value();
    if (Each.Is == Event::Kind::Read)
      GuardsRead |= IsGuarded && IsAtIndex;
    else if (IsGuarded)
      GuardsWrite |= Each.Offset->dependsOn(FromBlock);
    else if (IsAtIndex)
      return false;
    else
      WritesElsewhere |= Each.Offset->dependsOn(FromThread);
  }
  return Entry->second = !WritesElsewhere ? GuardsRead || GuardsWrite
                                          : GuardsRead && GuardsWrite;
}

// Whether the same element is guarded elsewhere. A write of a constant, or of
// what the test chooses, fills padding.
bool BoundsFinder::isGuardedElsewhere(const Event &Access,
                                      const Limit &Tested) {
  if (Access.Stored &&
      (Access.Stored->Is == Op::Select || !Access.Stored->dependsOn(~FromData)))
    return false;
  return llvm::any_of(Traced.Events, [&](const Event &Other) {
    return Other.isAccess() && Other.In == Access.In &&
           Other.Offset == Access.Offset &&
           (Other.Is != Event::Kind::Read || Access.Is == Event::Kind::Read) &&
           isGuardedBy(Traced, Other, Tested);
  });
}

// A test of an index says that it can pass the count. That is the buffer's end
// if the count is also the length of its rows, if threads past it only read, or
// if it guards the same element elsewhere.
bool BoundsFinder::endsAt(const Event &Access, const Limit &Tested) {
  if (Tested.Count.terms().size() != 1 || Tested.Count.constant() ||
      !llvm::all_of(Tested.Count.terms().front().Atoms,
                    [](Formula Atom) { return Atom->Is == Op::Variable; }))
    return false;
  const Expansion Offset =
      Expansion(Access.Offset) - Expansion(Traced.Buffers[Access.In].Start);
  const std::optional<Scaled> Own = inTermsOf(Tested.Index, Offset);
  if (Own ? !Own->Rest.isZero() && !Own->Rest.isPositive()
          : Access.Is != Event::Kind::Read ||
                !isQuotientOf(Tested.Index, Offset))
    return false;
  const bool IsInRow = Own && Own->Rest.dependsOn(FromPosition) &&
                       Own->Rest.dividedBy(Own->Scale * Tested.Count);
  if (llvm::any_of(
          limitsDemandedBy(isMade(Traced, Access)),
          [&](const Limit &Each) { return Each.Index == Tested.Index; }))
    return IsInRow && Tested.IsInclusive;
  return Tested.Index.dependsOn(FromBlock) &&
         (IsInRow ||
          (!Tested.IsInclusive &&
           (onlyReadsPast(Tested) || isGuardedElsewhere(Access, Tested))));
}

std::optional<OutOfBounds> BoundsFinder::checkTests(const Event &Access) {
  for (const Limit &Tested : Limits) {
    std::optional<OutOfBounds> Found =
        endsAt(Access, Tested)
            ? reaches(Access, Tested.Index, Tested.Count, false, {})
            : std::nullopt;
    if (!Found)
      continue;
    // What only threads past the count do is meant for them.
    const Formula Count = Tested.Count.formula(Make);
    const Formula Usual = happens(
        Access, Make.apply(Op::Less, Tested.Index.formula(Make), Count));
    if (!Samples.findWitness(
            Samples.classify(Usual, countsAround(Access, Tested.Index, Count)),
            Usual))
      continue;
    Found->By = OutOfBounds::Evidence::Test;
    Found->MadeAt = Tested.At;
    return Found;
  }
  return std::nullopt;
}

// The step back has to stand in the code. A distance that comes from outside
// may be made up for by a pointer into the middle of a buffer.
std::optional<OutOfBounds> BoundsFinder::checkBelowZero(const Event &Access) {
  const Buffer &In = Traced.Buffers[Access.In];
  if (In.IsLoaded || !In.Start->is(0) || Access.Offset->Bounds.Low >= 0)
    return std::nullopt;
  for (const Formula Given : llvm::make_first_range(Traced.Arguments))
    if (Expansion(Given).constantTerm() < 0 &&
        llvm::any_of(variablesOf(Given, FromHost), [&](Formula Each) {
          return Expansion(Access.Offset).has(Each) &&
                 Expansion(Given).has(Each) &&
                 !Expansion(Access.Offset).termsOf(FromPosition).has(Each);
        }))
      return std::nullopt;
  Formula StepsBack = Make.constant(0);
  for (const Formula Part : partsOf(Access.Offset, [](Formula Each) {
         return Each->dependsOn(FromPosition);
       }))
    if (Part->Is == Op::Add && Part->dependsOn(FromPosition) &&
        Expansion(Part).constantTerm() < 0 &&
        Expansion(Part).termsOf(~0U).isPositive())
      StepsBack =
          Make.either(StepsBack, Make.apply(Op::Less, Part, int64_t{0}));
  const Formula Fault = happens(
      Access,
      Make.both(StepsBack, Make.apply(Op::Less, Access.Offset, int64_t{0})));
  if (Fault->is(0))
    return std::nullopt;
  // Every variable is a size here, but for the shape of the block.
  std::vector<Formula> Counts = variablesOf(Fault, FromHost);
  llvm::erase_if(Counts, [&](Formula Each) {
    return llvm::is_contained(Traced.BlockShape, Each) ||
           llvm::is_contained(Traced.GridShape, Each);
  });
  Unknowns Asked = Samples.classify(Fault, Counts);
  Asked.MustAllFail = true;
  const std::optional<Model> Values = Samples.findWitness(Asked, Fault);
  if (!Values)
    return std::nullopt;
  OutOfBounds Found = describe(Access, *Values);
  Found.IsBeforeStart = true;
  return Found;
}

} // namespace cudatidy::kernel
