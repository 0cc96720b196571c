#include "kernel/Verifier.h"
#include "kernel/verify/GenericValues.h"
#include "kernel/verify/GlobalConflicts.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// So many threads along each axis exist in any block that a kernel is for.
constexpr Triple SureBlock{8, 2, 2};
/// How many overlaps of two accesses get a closer look, for each distance.
constexpr unsigned LooksPerDistance = 4;
/// What a closer look costs, in steps of a footprint.
constexpr int64_t StepsPerLook = 2000;
enum Distance : uint8_t { SameWarp, SameBlock, OtherBlock };

/// Two accesses, by their positions.
struct AccessPair {
  size_t Earlier, Later;
  Conflict Clash;
  Pattern First, Second;
};

/// Compares the accesses to each global buffer that a kernel writes.
class GlobalRaceFinder {
public:
  GlobalRaceFinder(Solver &Logic, Trace &Traced, const BlockSetting &Under)
      : Logic(Logic), Traced(Traced), Under(Under), Ordering(Traced),
        Sizes(Logic, Traced, Under.From != nullptr),
        Touches(Traced, sampleOfGrid()) {}

  /// The first race on each buffer.
  std::vector<Race> find();
  bool isSpent() const { return Touches.isSpent(); }

private:
  Sample sampleOfGrid() const;
  bool isCandidate(const Event &Access) const;
  bool isSure(const ThreadId &Who) const;
  bool shareAddress(const AccessPair &Pair, const World &Other, Actor &First,
                    Actor &Second);
  std::optional<Race> lookCloser(const AccessPair &Pair,
                                 const GenericValues::Twins &In,
                                 const Touch &First, const Touch &Second);
  std::optional<Race> collide(const AccessPair &Pair,
                              const GenericValues::Twins &In);
  std::optional<Race> race(size_t Earlier, size_t Later);
  std::optional<Race> firstRaceAmong(ArrayRef<size_t> Accesses);

  Solver &Logic;
  Trace &Traced;
  const BlockSetting &Under;
  const Order Ordering;
  GenericValues Sizes;
  Footprints Touches;
};

} // namespace

// The corner of the block and of the grid, the edges of warps, and the threads
// that the kernel names.
Sample GlobalRaceFinder::sampleOfGrid() const {
  const Triple &Shape = Under.Block;
  std::set<int64_t> Columns{WarpSize - 1, WarpSize, Shape[0] - 1};
  for (int64_t X = 0; X < SureBlock[0]; ++X)
    Columns.insert(X);
  if (!Under.IsAssumed) {
    Columns.insert({WarpSize / 2, Shape[0] / 2});
    for (const Test &Each : Traced.Tests)
      if (const Formula Named = Each.Condition;
          Named->Is == Op::Equal && Named->Operands[0] == Traced.Thread[0] &&
          Named->Operands[1]->isConstant())
        Columns.insert(Named->Operands[1]->Value);
  }
  std::set<int64_t> Ranks;
  for (const int64_t X : Columns)
    if (X >= 0 && X < Shape[0])
      Ranks.insert(X);
  for (const int64_t Row : {int64_t{1}, Shape[1], Shape[1] * Shape[2] - 1})
    for (const int64_t X : {0, 1})
      if (X < Shape[0] && Row * Shape[0] < threadsIn(Shape))
        Ranks.insert(Row * Shape[0] + X);

  std::set<Triple> Blocks{Triple{}};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Formula Extent = Traced.GridShape[Axis];
    const int64_t Last = Extent->isConstant() ? Extent->Value - 1 : 1;
    for (const int64_t Index : {int64_t{1}, Axis == 0 ? int64_t{2} : 1, Last}) {
      Triple Block{};
      Block[Axis] = Index;
      if (Sizes.hasBlocksAlong(Axis) && Index > 0 &&
          Index < Extent->Bounds.High)
        Blocks.insert(Block);
    }
  }
  Sample Tried{.Turns = {1, 8, 3, 2, 2}, .SpansBlocks = true};
  for (const Triple &Block : Blocks)
    for (const int64_t Rank : Ranks)
      Tried.Threads.push_back({Block, threadOfRank(Rank, Shape), Rank});
  return Tried;
}

bool GlobalRaceFinder::isCandidate(const Event &Access) const {
  if (!Access.isAccess() || Access.Guard->is(0))
    return false;
  const Buffer &In = Traced.Buffers[Access.In];
  return In.Is == Buffer::Kind::Global && !In.HasMixedUnits &&
         !(In.IsLoaded && isLost(In.IsPresent));
}

bool GlobalRaceFinder::isSure(const ThreadId &Who) const {
  return !Under.IsAssumed || llvm::equal(Who.Thread, SureBlock, std::less());
}

// Whether the two threads meet by the form of their addresses, and not by luck.
bool GlobalRaceFinder::shareAddress(const AccessPair &Pair, const World &Other,
                                    Actor &First, Actor &Second) {
  auto Place = [&](const Actor &Each, Formula Offset) {
    Model Values = Each.Values;
    for (const auto &[Variable, Value] : Other.Values)
      Values[Variable] = Value;
    return evaluate(Offset, Values);
  };
  const auto Start = Place(First, Pair.First.Offset),
             Size = Place(First, Pair.First.Bytes),
             OtherStart = Place(Second, Pair.Second.Offset),
             OtherSize = Place(Second, Pair.Second.Bytes);
  if (!Start || !Size || !OtherStart || !OtherSize ||
      *Start + *Size <= *OtherStart || *OtherStart + *OtherSize <= *Start)
    return false;

  const Buffer &In = Traced.Buffers[First.event().In];
  auto Loads = [&](Actor &Each) {
    return dataIn(
        {Pair.Clash.IndicesClash ? nullptr : Each.own(Each.event().Offset),
         In.IsLoaded ? Each.own(In.IsPresent) : nullptr});
  };
  const std::vector<Formula> Used = Loads(First);
  if (Used != Loads(Second))
    return false;
  // What the kernel has written may differ from block to block.
  auto HasData = [](Formula Part) { return Part->dependsOn(FromData); };
  return First.Who.Block == Second.Who.Block ||
         llvm::none_of(partsOf(Used, HasData), [&](Formula Part) {
           const Buffer *From = loadedFrom(Traced, Part);
           auto Changes = [&](const Event &Each) {
             return Each.isAccess() && Each.Is != Event::Kind::Read &&
                    &Traced.Buffers[Each.In] == From;
           };
           return From &&
                  (From->isShared() || llvm::any_of(Traced.Events, Changes));
         });
}

std::optional<Race> GlobalRaceFinder::lookCloser(const AccessPair &Pair,
                                                 const GenericValues::Twins &In,
                                                 const Touch &First,
                                                 const Touch &Second) {
  Touches.spend(StepsPerLook);
  Actor One(Traced, Pair.Earlier, Touches.threadOf(First),
            Touches.valuesOf(Pair.First, In.First, First));
  Actor Other(Traced, Pair.Later, Touches.threadOf(Second),
              Touches.valuesOf(Pair.Second, In.First, Second));
  if (!shareAddress(Pair, In.Second, One, Other) ||
      !doesHarm(Traced, Ordering, Pair.Clash.Is, One, Other))
    return std::nullopt;
  // The host may choose a grid that it does not show by the same switch.
  if (Under.From && One.Who.Block != Other.Who.Block &&
      Traced.GridShape[0]->Is == Op::Variable &&
      Traced.GridShape[0]->dependsOn(FromOpaque) &&
      (One.condition()->dependsOn(FromHost) ||
       Other.condition()->dependsOn(FromHost)))
    return std::nullopt;
  const std::optional<BrokenSignal> Signal =
      Pair.Clash.Is == Race::Kind::NarrowAtomic &&
              Ordering.isFlag(One.event().In)
          ? BrokenSignal()
          : Ordering.signalBetween(One, Other);
  const bool AreAtomics = One.event().Is == Event::Kind::Atomic &&
                          Other.event().Is == Event::Kind::Atomic;
  if (!Signal ||
      (AreAtomics && Pair.Clash.Is != Race::Kind::NarrowAtomic &&
       Signal->Is != BrokenSignal::Kind::TooEarly) ||
      !canBothHappen(Traced, Logic, One, Other))
    return std::nullopt;

  auto SideOf = [](const Actor &Each) {
    return Race::Side{{Each.event().At, Each.event().CalledAt},
                      Each.event().Is != Event::Kind::Read,
                      Each.Who.Thread,
                      Each.Who.Block};
  };
  const Buffer &Target = Traced.Buffers[Other.event().In];
  const bool IsPlacedByData = Other.event().Offset->dependsOn(FromUnsure) &&
                              One.event().Offset->dependsOn(FromUnsure);
  const bool IsFirst = std::max(First.Offset, Second.Offset) ==
                       evaluate(Target.Start, One.Values);
  Race Found{
      .Is = Pair.Clash.Is,
      .Earlier = SideOf(One),
      .Later = SideOf(Other),
      .Element =
          IsPlacedByData
              ? Target.Name
              : spellElement(Target, std::max(First.Offset, Second.Offset),
                             One.Values),
      .BlockShape = Under.Block,
      .Signal = *Signal,
      .IsWithinWarp = !Under.IsAssumed && One.Who.sharesWarpWith(Other.Who),
      .NeedsEqualData = Pair.Clash.IndicesClash};
  if (!IsPlacedByData && (!IsFirst || In.HasSmallValues))
    Found.With = namedValues(Traced, {One.event().Offset, Other.event().Offset},
                             Other.Values);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Found.GridShape[Axis] = Sizes.hasBlocksAlong(Axis) ? 2 : 1;
  return Found;
}

// Prefers distant threads, whose race no hardware hides. In an assumed block,
// threads that surely exist must meet too.
std::optional<Race> GlobalRaceFinder::collide(const AccessPair &Pair,
                                              const GenericValues::Twins &In) {
  const ArrayRef<Touch> Firsts = Touches.of(Pair.First, In.First);
  const ArrayRef<Touch> Seconds = Touches.of(Pair.Second, In.First);
  Touches.spend(Firsts.size() + Seconds.size());
  const std::array<bool, 3> IsOrdered{
      Ordering.ordersBlock(Pair.Earlier, Pair.Later) ||
          Ordering.mayOrderWarp(Pair.Earlier, Pair.Later),
      Ordering.ordersBlock(Pair.Earlier, Pair.Later), false};
  std::map<Triple, bool> HasBlock;
  auto Exists = [&](const ThreadId &Who) {
    auto [Entry, IsNew] = HasBlock.try_emplace(Who.Block);
    if (IsNew)
      Entry->second = Sizes.hasBlock(In.First, Who.Block);
    return Entry->second;
  };

  std::array<std::optional<Race>, 3> Found;
  std::array<std::array<unsigned, 2>, 3> Looks{};
  bool HasSureThreads = false;
  forOverlaps(Firsts, Seconds, [&](const Touch &First, const Touch &Second) {
    Touches.spend(1);
    const ThreadId &One = Touches.threadOf(First),
                   &Other = Touches.threadOf(Second);
    const Distance Apart = One.Block != Other.Block    ? OtherBlock
                           : One.sharesWarpWith(Other) ? SameWarp
                                                       : SameBlock;
    // A constant in the index may be the width that the block really has.
    const bool AreSure =
        isSure(One) && isSure(Other) &&
        (!Under.IsAssumed || Apart != OtherBlock || In.HasSmallValues ||
         One.Thread[0] == Other.Thread[0] ||
         Ordering.followsSignal(Pair.Later));
    if (IsOrdered[Apart] || (!AreSure && Apart == SameWarp) ||
        (Found[Apart] && (HasSureThreads || !AreSure)) ||
        Looks[Apart][AreSure] == LooksPerDistance || !Exists(One) ||
        !Exists(Other))
      return false;
    ++Looks[Apart][AreSure];
    if (std::optional<Race> Each = lookCloser(Pair, In, First, Second)) {
      Found[Apart] = std::move(Each);
      HasSureThreads |= AreSure;
    }
    return HasSureThreads && Found[OtherBlock];
  });
  if (!HasSureThreads)
    return std::nullopt;
  if (Found[OtherBlock] || Found[SameBlock])
    return Found[OtherBlock] ? Found[OtherBlock] : Found[SameBlock];
  // Lanes that run together all read an element before one of them writes it.
  const Event &Before = Traced.Events[Pair.Earlier];
  const bool IsReadTogether = Before.Is == Event::Kind::Read &&
                              Before.Guard != Traced.Events[Pair.Later].Guard;
  return IsReadTogether || Before.IsVolatile ? std::nullopt : Found[SameWarp];
}

std::optional<Race> GlobalRaceFinder::race(size_t Earlier, size_t Later) {
  const std::optional<Conflict> Clash =
      conflictOf(Traced, Ordering, Earlier, Later);
  if (!Clash)
    return std::nullopt;
  auto PatternOf = [&](const Event &Access) {
    return Pattern{
        .Happens = Traced.Make.both(Access.Guard, Access.IsAlive),
        .Offset = Sizes.withNumbersForData(Access.Offset, Clash->IndicesClash),
        .Bytes = Access.Bytes};
  };
  const Event &Before = Traced.Events[Earlier], &After = Traced.Events[Later];
  const AccessPair Pair{Earlier, Later, *Clash, PatternOf(Before),
                        PatternOf(After)};
  std::optional<Race> Found;
  for (const GenericValues::Twins &In : Sizes.worldsFor(Before, After)) {
    std::optional<Race> Each = collide(Pair, In);
    if (!Each)
      return std::nullopt;
    if (!Found)
      Found = std::move(Each);
  }
  return Found;
}

std::optional<Race>
GlobalRaceFinder::firstRaceAmong(ArrayRef<size_t> Accesses) {
  constexpr int64_t StepsPerPair = 200;
  for (auto [Count, Later] : llvm::enumerate(Accesses)) {
    std::vector<size_t> Others(Accesses.begin(), Accesses.begin() + Count);
    std::ranges::reverse(Others);
    Others.push_back(Later);
    for (const size_t Earlier : Others) {
      if (isSpent())
        return std::nullopt;
      if (Ordering.ordersGrid(Earlier, Later) ||
          (Traced.Events[Earlier].Is == Event::Kind::Read &&
           Traced.Events[Later].Is == Event::Kind::Read))
        continue;
      Touches.spend(StepsPerPair);
      if (std::optional<Race> Found = race(Earlier, Later))
        return Found;
    }
  }
  return std::nullopt;
}

std::vector<Race> GlobalRaceFinder::find() {
  // Two arguments may point into one allocation.
  std::map<unsigned, std::vector<size_t>> ByBuffer;
  for (auto [Position, Access] : llvm::enumerate(Traced.Events))
    if (isCandidate(Access))
      ByBuffer[Traced.Buffers[Access.In].SameAs.value_or(Access.In)].push_back(
          Position);
  std::vector<Race> Found;
  for (const auto &[Target, Accesses] : ByBuffer) {
    const bool IsWritten = llvm::any_of(Accesses, [&](size_t Position) {
      return Traced.Events[Position].Is != Event::Kind::Read;
    });
    if (std::optional<Race> Each =
            IsWritten ? firstRaceAmong(Accesses) : std::nullopt)
      Found.push_back(std::move(*Each));
  }
  return Found;
}

static std::vector<Race> globalRacesIn(Session &Search) {
  std::vector<Race> Found;
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Reported;
  for (const Root &Kernel : Search.Instances) {
    for (BlockSetting &Under : Search.settingsOf(Kernel, /*WholeWarps=*/true)) {
      Under.UnrollsWaits = Under.OrdersGlobalMemory = true;
      Under.FollowsLoadedPointers = true;
      const std::unique_ptr<Trace> Traced =
          Search.trace(*Kernel.Function, Under);
      nameDerivedDivisors(*Traced);
      GlobalRaceFinder Finder(Search.Logic, *Traced, Under);
      std::vector<Race> Races = Finder.find();
      if (Finder.isSpent())
        Search.Spent.noteLimit("comparisons of accesses to global memory",
                               Kernel.Function->getNameAsString());
      for (Race &Each : Races) {
        Each.KernelAt = Kernel.Function->getLocation();
        if (Under.From)
          Each.LaunchAt = Under.From->Site->getBeginLoc();
        if (Reported.insert({Each.Later.Where.At, Each.KernelAt}).second)
          Found.push_back(Each);
      }
      if (!Races.empty() || Finder.isSpent())
        break;
    }
  }
  return Found;
}

std::vector<Race> findGlobalRaces(const Subject &Code) {
  return searchEach(Code, "global races", Code.kernels(), globalRacesIn);
}

} // namespace cudatidy::kernel
