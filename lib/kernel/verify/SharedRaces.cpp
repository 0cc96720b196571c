#include "kernel/Verifier.h"
#include "kernel/verify/Order.h"
#include "kernel/verify/Session.h"
#include "kernel/verify/Sizes.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// A size at which the bounds tests of the first block pass.
constexpr int64_t LargeSize = 16384;
constexpr int64_t LateBlock = 100;
constexpr int64_t SampledThreads = 96;
/// So many threads along x exist in any block that a kernel is meant for.
constexpr int64_t SureThreads = 8;
/// How many overlaps of two accesses get a closer look.
constexpr unsigned CloserLooks = 6;
enum WorldNumber : uint8_t { Small, Large, Late, Middling };

struct Overlap {
  Touch First, Second;
  BrokenSignal Signal;
};

/// Compares the accesses to shared memory between two barriers.
class SharedRaceFinder {
public:
  SharedRaceFinder(Solver &Logic, Trace &Traced, const BlockSetting &Under);

  /// The first race on each buffer.
  std::vector<Race> find(const SourceManager &Sources);
  bool isSpent() const { return Touches.isSpent(); }

private:
  bool isCandidate(size_t Position) const;
  bool conflict(const Event &Earlier, const Event &Later) const;
  Pattern patternOf(const Event &Access) const;
  bool mayOverlap(const Event &Earlier, const Event &Later);
  bool readsOwnValue(const Event &Write, const World &In, const Touch &Written,
                     unsigned Reader);
  bool isSpareLane(size_t Read, const Touch &By) const;
  bool isExcused(size_t Earlier, size_t Later, const World &In,
                 const Touch &First, const Touch &Second);
  std::optional<BrokenSignal> lookCloser(size_t Earlier, size_t Later,
                                         const World &In, const Touch &First,
                                         const Touch &Second);
  std::optional<Overlap> collide(size_t Earlier, size_t Later, const World &In);
  std::optional<Race> race(size_t Earlier, size_t Later);
  std::optional<Race> firstRaceAt(size_t Later, bool OfWrites);

  Solver &Logic;
  Trace &Traced;
  const BlockSetting &Under;
  const Order Ordering;
  Footprints Touches;
  std::vector<World> Worlds;
};

} // namespace

// The host's variable that is compared with a truth, as in `(a > b) == up`.
static Formula flagIn(Formula Part) {
  if (Part->Is != Op::Equal && Part->Is != Op::NotEqual)
    return nullptr;
  for (const unsigned Side : {0, 1})
    if (const Formula Flag = Part->Operands[Side];
        Flag->Is == Op::Variable && Flag->dependsOn(FromHost) &&
        Part->Operands[1 - Side]->Bounds == Range::truth())
      return Flag;
  return nullptr;
}

// The start, the middle and the end of the block.
static Sample sampleOfBlock(const Triple &Shape) {
  Sample Tried{.Turns = {1, 12, 4, 2, 2}};
  const int64_t Threads = threadsIn(Shape);
  for (int64_t Rank = 0; Rank < Threads; ++Rank)
    if (Rank < SampledThreads || Rank >= Threads - WarpSize ||
        (Rank >= Threads / 2 && Rank < Threads / 2 + WarpSize))
      Tried.Threads.push_back({{}, threadOfRank(Rank, Shape), Rank});
  return Tried;
}

SharedRaceFinder::SharedRaceFinder(Solver &Logic, Trace &Traced,
                                   const BlockSetting &Under)
    : Logic(Logic), Traced(Traced), Under(Under), Ordering(Traced),
      Touches(Traced, sampleOfBlock(Under.Block)) {
  AllowedValues Allowed(Logic, Traced);
  std::vector<Formula> All;
  for (const Event &Each : Traced.Events)
    All.insert(All.end(), {Each.Guard, Each.IsAlive, Each.Offset, Each.Bytes,
                           Each.Stored});
  constexpr unsigned Uniform = FromHost | FromBlock;
  const std::vector<Formula> Parts =
      partsOf(All, [](Formula Part) { return Part->dependsOn(Uniform); });
  for (const auto &[Size, Block] :
       {std::pair<int64_t, int64_t>{Under.Block[0], 0},
        {LargeSize, 0},
        {LargeSize, LateBlock},
        {4 * threadsIn(Under.Block), 0}}) {
    World Made{static_cast<unsigned>(Worlds.size())};
    for (const Formula Part : Parts) {
      if (Part->Is == Op::Variable && Part->dependsOn(Uniform))
        Made.Values[Part] =
            Allowed.nearest(Part, Part->dependsOn(FromBlock) ? Block : Size);
      else if (const Formula Flag = flagIn(Part))
        Made.Values[Flag] = 1;
    }
    Worlds.push_back(std::move(Made));
  }
}

// An atomic on an element that data picks, as in a histogram.
static bool scatters(const Event &Access) {
  auto IsPlain = [](Formula Part) { return Part->Is != Op::Data; };
  return Access.Is == Event::Kind::Atomic &&
         Access.Offset->dependsOn(FromData) &&
         llvm::none_of(partsOf(Access.Offset, IsPlain), [](Formula Part) {
           return Part->Is == Op::Variable && Part->dependsOn(FromUnknown);
         });
}

bool SharedRaceFinder::isCandidate(size_t Position) const {
  const Event &Access = Traced.Events[Position];
  if (!Access.isAccess() || !Traced.Buffers[Access.In].isShared() ||
      (Access.Offset->dependsOn(FromUnknown) &&
       !Access.Offset->dependsOn(FromCounter) && !scatters(Access)))
    return false;
  // A look at a value just before an atomic changes it is part of that.
  const Event *Next = Position + 1 < Traced.Events.size()
                          ? &Traced.Events[Position + 1]
                          : nullptr;
  return Access.Is != Event::Kind::Read || !Next ||
         Next->Is != Event::Kind::Atomic || Next->Offset != Access.Offset;
}

bool SharedRaceFinder::conflict(const Event &Earlier,
                                const Event &Later) const {
  auto IsDynamic = [&](const Event &Access) {
    return Traced.Buffers[Access.In].Is == Buffer::Kind::DynamicShared;
  };
  auto IsSignal = [&](const Event &Access) {
    return Ordering.isFlag(Access.In) &&
           (Access.IsVolatile || Access.Is == Event::Kind::Atomic);
  };
  if ((Earlier.In != Later.In && !(IsDynamic(Earlier) && IsDynamic(Later))) ||
      (IsSignal(Earlier) && IsSignal(Later)))
    return false;
  if (Earlier.Is != Later.Is)
    return !Earlier.Offset->dependsOn(FromData) ||
           !Later.Offset->dependsOn(FromData);
  return Later.Is == Event::Kind::Write && Earlier.Stored && Later.Stored &&
         !Earlier.Offset->dependsOn(FromData) &&
         !Later.Offset->dependsOn(FromData) &&
         (Earlier.Stored != Later.Stored ||
          Later.Stored->dependsOn(FromThread));
}

Pattern SharedRaceFinder::patternOf(const Event &Access) const {
  Pattern Made{Traced.Make.both(Access.Guard, Access.IsAlive), Access.Offset,
               Access.Bytes};
  // Which samples count is up to the data, like the elements that they go to.
  if (scatters(Access)) {
    const std::vector<Formula> Tests = conjunctsOf(Made.Happens);
    Made.Happens = Traced.Make.constant(1);
    for (const Formula Test : Tests)
      if (!Test->dependsOn(FromUnsure))
        Made.Happens = Traced.Make.both(Made.Happens, Test);
  }
  if (const Buffer &In = Traced.Buffers[Access.In];
      In.Is == Buffer::Kind::Shared && In.Bytes && In.Bytes->isConstant())
    Made.Limit = In.Bytes->Value;
  return Made;
}

// Unrolled turns differ mostly in their guards, so this is cheap to rule out.
bool SharedRaceFinder::mayOverlap(const Event &Earlier, const Event &Later) {
  constexpr unsigned Varying = FromHost | FromBlock | FromCounter;
  if (Earlier.Offset->dependsOn(Varying) || Later.Offset->dependsOn(Varying))
    return true;
  auto Unguarded = [&](const Event &Access) {
    Pattern Always = patternOf(Access);
    Always.Happens = Traced.Make.constant(1);
    return Touches.of(Always, Worlds[Small]);
  };
  const ArrayRef<Touch> First = Unguarded(Earlier);
  return forOverlaps(First, Unguarded(Later),
                     [](const Touch &, const Touch &) { return true; });
}

static std::vector<Formula> sizesInOffset(const Event &Access) {
  auto IsPlain = [](Formula Part) { return Part->Is != Op::Data; };
  std::vector<Formula> Parts = partsOf(Access.Offset, IsPlain);
  llvm::erase_if(Parts, [](Formula Part) {
    return Part->Is != Op::Variable || !Part->dependsOn(FromHost);
  });
  return Parts;
}

static bool numbersWarps(const Event &Access) {
  auto Varies = [](Formula Part) { return Part->dependsOn(FromThread); };
  return llvm::any_of(partsOf(Access.Offset, Varies), [&](Formula Part) {
    return Part->Is == Op::Div && Varies(Part) &&
           Part->Operands[1]->is(WarpSize);
  });
}

// Threads that all store one value and then read it do no harm.
bool SharedRaceFinder::readsOwnValue(const Event &Write, const World &In,
                                     const Touch &Written, unsigned Reader) {
  Pattern WithValues = patternOf(Write);
  if (Write.Stored && Write.Stored->dependsOn(FromThread))
    WithValues.Stored = Write.Stored;
  const ArrayRef<Touch> Writes = Touches.of(WithValues, In);
  auto WriteBy = [&](unsigned Thread) -> const Touch * {
    const Touch *Found = llvm::partition_point(Writes, [&](const Touch &Each) {
      return std::tie(Each.Offset, Each.By) < std::tie(Written.Offset, Thread);
    });
    return Found != Writes.end() && Found->Offset == Written.Offset &&
                   Found->By == Thread
               ? Found
               : nullptr;
  };
  const Touch *Own = WriteBy(Reader), *Other = WriteBy(Written.By);
  return Own && Other && Own->Stored == Other->Stored;
}

// A reduction for warps in lock step, `v[t] += v[t + 16]`, lets its upper lanes
// read the next warp's elements, and makes no use of their results.
bool SharedRaceFinder::isSpareLane(size_t Read, const Touch &By) const {
  const Event &Load = Traced.Events[Read];
  return Load.Is == Event::Kind::Read &&
         Touches.threadOf(By).Rank % WarpSize >= WarpSize / 2 &&
         llvm::any_of(ArrayRef(Traced.Events).drop_front(Read).take_front(4),
                      [&](const Event &Store) {
                        return Store.Is == Event::Kind::Write &&
                               Store.In == Load.In &&
                               isMadeFrom(Store.Stored, Load.Result);
                      });
}

bool SharedRaceFinder::isExcused(size_t Earlier, size_t Later, const World &In,
                                 const Touch &First, const Touch &Second) {
  const Event &Before = Traced.Events[Earlier], &After = Traced.Events[Later];
  const ThreadId &One = Touches.threadOf(First),
                 &Other = Touches.threadOf(Second);
  const bool IsVolatile = Before.IsVolatile && After.IsVolatile;
  if (One.sharesWarpWith(Other) ? IsVolatile || Before.IsScratch ||
                                      Ordering.mayOrderWarp(Earlier, Later)
                                : IsVolatile && (isSpareLane(Earlier, First) ||
                                                 isSpareLane(Later, Second)))
    return true;
  if (Before.Is == After.Is)
    return Under.IsAssumed &&
           std::max(One.Thread[0], Other.Thread[0]) >= SureThreads;
  return Before.Is == Event::Kind::Write && After.Is == Event::Kind::Read &&
         !Before.IsScratch && readsOwnValue(Before, In, First, Second.By);
}

// Nothing if a flag orders the two, or if they are writes that do no harm.
std::optional<BrokenSignal>
SharedRaceFinder::lookCloser(size_t Earlier, size_t Later, const World &In,
                             const Touch &First, const Touch &Second) {
  const bool AreWrites = Traced.Events[Earlier].Is == Traced.Events[Later].Is;
  if (!AreWrites && !Ordering.followsSignal(Later))
    return BrokenSignal();
  auto ActorAt = [&](size_t Position, const Touch &Made) {
    return Actor(
        Traced, Position, Touches.threadOf(Made),
        Touches.valuesOf(patternOf(Traced.Events[Position]), In, Made));
  };
  Actor One = ActorAt(Earlier, First), Other = ActorAt(Later, Second);
  if (AreWrites && (!storeDifferently(One, Other) ||
                    (isPickedByData(Traced, One, Other) &&
                     isPickedByData(Traced, Other, One)) ||
                    !canBothHappen(Traced, Logic, One, Other)))
    return std::nullopt;
  return Ordering.signalBetween(One, Other);
}

// Prefers threads of different warps, whose race no hardware hides.
std::optional<Overlap> SharedRaceFinder::collide(size_t Earlier, size_t Later,
                                                 const World &In) {
  const ArrayRef<Touch> Firsts =
      Touches.of(patternOf(Traced.Events[Earlier]), In);
  const ArrayRef<Touch> Seconds =
      Touches.of(patternOf(Traced.Events[Later]), In);
  Touches.spend(Firsts.size() + Seconds.size());
  std::optional<Overlap> Found;
  std::array<unsigned, 2> Looks{};
  forOverlaps(Firsts, Seconds, [&](const Touch &First, const Touch &Second) {
    Touches.spend(1);
    const bool IsWithinWarp =
        Touches.threadOf(First).sharesWarpWith(Touches.threadOf(Second));
    if ((IsWithinWarp && Found) || Looks[IsWithinWarp] == CloserLooks ||
        isExcused(Earlier, Later, In, First, Second))
      return false;
    ++Looks[IsWithinWarp];
    const std::optional<BrokenSignal> Signal =
        lookCloser(Earlier, Later, In, First, Second);
    if (Signal)
      Found = {First, Second, *Signal};
    return !IsWithinWarp && (Signal || Looks[0] == CloserLooks);
  });
  return Found;
}

std::optional<Race> SharedRaceFinder::race(size_t Earlier, size_t Later) {
  const Event &Before = Traced.Events[Earlier], &After = Traced.Events[Later];
  if (!mayOverlap(Before, After))
    return std::nullopt;
  std::vector<Formula> Sizes = sizesInOffset(Before);
  llvm::append_range(Sizes, sizesInOffset(After));
  std::optional<Overlap> Found;
  if (Sizes.empty()) {
    for (const WorldNumber Each : {Small, Large, Late})
      if (!Found)
        Found = collide(Earlier, Later, Worlds[Each]);
  } else {
    // Where sizes decide the addresses, a small one and a large one must agree.
    // The turns that are tried do not reach the end of a very large loop.
    Found = collide(Earlier, Later, Worlds[Small]);
    if (Found && !collide(Earlier, Later, Worlds[Large]) &&
        (!llvm::all_equal(Sizes) || !collide(Earlier, Later, Worlds[Middling])))
      return std::nullopt;
  }
  if (!Found)
    return std::nullopt;

  auto SideOf = [&](const Event &Access, const Touch &By) {
    return Race::Side{{Access.At, Access.CalledAt},
                      Access.Is != Event::Kind::Read,
                      Touches.threadOf(By).Thread};
  };
  return Race{.Is = Before.IsScratch && After.IsScratch ? Race::Kind::Scratch
                    : Before.Is == After.Is ? Race::Kind::Overwrite
                                            : Race::Kind::ReadAndWrite,
              .Earlier = SideOf(Before, Found->First),
              .Later = SideOf(After, Found->Second),
              .Element = spellElement(
                  Traced.Buffers[After.In],
                  std::max(Found->First.Offset, Found->Second.Offset),
                  Worlds[Small].Values),
              .BlockShape = Under.Block,
              .Signal = Found->Signal};
}

std::optional<Race> SharedRaceFinder::firstRaceAt(size_t Later, bool OfWrites) {
  const Event &After = Traced.Events[Later];
  for (size_t Back = 0; Back <= Later && !isSpent(); ++Back) {
    const size_t Earlier = Later - Back;
    const Event &Before = Traced.Events[Earlier];
    Touches.spend(1);
    if (Ordering.ordersBlock(Earlier, Later))
      break;
    if (!isCandidate(Earlier) || (Before.Is == After.Is) != OfWrites ||
        !conflict(Before, After))
      continue;
    // An assumed block may have more warps than the kernel is meant for.
    if (Under.IsAssumed && Ordering.mayOrderWarp(Earlier, Later) &&
        !numbersWarps(Before) && !numbersWarps(After))
      continue;
    if (std::optional<Race> Found = race(Earlier, Later))
      return Found;
  }
  return std::nullopt;
}

std::vector<Race> SharedRaceFinder::find(const SourceManager &Sources) {
  std::vector<Race> Found;
  std::set<unsigned> Reported;
  // A read says more about a race than a second write does.
  for (const bool OfWrites : {false, true}) {
    for (auto [Position, Later] : llvm::enumerate(Traced.Events)) {
      if (!isCandidate(Position) || Reported.contains(Later.In) ||
          (OfWrites && Later.Is != Event::Kind::Write))
        continue;
      std::optional<Race> Each = firstRaceAt(Position, OfWrites);
      if (!Each)
        continue;
      const Site &Earlier = Each->Earlier.Where;
      Each->IsAcrossTurns = Earlier.CalledAt.isInvalid() &&
                            Later.CalledAt.isInvalid() &&
                            Sources.getExpansionLineNumber(Later.At) + 1 <
                                Sources.getExpansionLineNumber(Earlier.At);
      Found.push_back(std::move(*Each));
      Reported.insert(Later.In);
    }
  }
  return Found;
}

static std::vector<Race> sharedRacesIn(Session &Search) {
  std::vector<Race> Found;
  llvm::DenseSet<SourceLocation> Reported;
  for (const Root &Kernel : Search.Instances) {
    // A helper may count on its caller for the shape of the block.
    if (!Kernel.Function->hasAttr<CUDAGlobalAttr>())
      continue;
    std::set<Triple> Shapes;
    for (BlockSetting &Under : Search.settingsOf(Kernel)) {
      if (!Shapes.insert(Under.Block).second)
        continue;
      Under.UnrollsWaits = true;
      const std::unique_ptr<Trace> Traced =
          Search.trace(*Kernel.Function, Under);
      SharedRaceFinder Finder(Search.Logic, *Traced, Under);
      const std::vector<Race> Races =
          Finder.find(Search.Code.Unit.context().getSourceManager());
      if (Finder.isSpent())
        Search.Spent.noteLimit("comparisons of accesses to shared memory",
                               Kernel.Function->getNameAsString());
      for (const Race &Each : Races)
        if (Reported.insert(Each.Later.Where.At).second)
          Found.push_back(Each);
      if (!Races.empty() || Finder.isSpent())
        break;
    }
  }
  return Found;
}

std::vector<Race> findSharedRaces(const Subject &Code) {
  return firstOfEach(searchEach(Code, "shared races",
                                Code.rootsWith(&Features::HasShared),
                                sharedRacesIn),
                     [&](const Race &Each) { return Each.Later.Where.At; });
}

} // namespace cudatidy::kernel
