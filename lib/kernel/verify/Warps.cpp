#include "kernel/Verifier.h"
#include "kernel/verify/Actors.h"
#include "kernel/verify/Session.h"
#include "kernel/verify/Sizes.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/bit.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

using Lanes = uint32_t;
constexpr Lanes AllLanes = ~Lanes{0};
/// A size that splits no warp, and one that ends five lanes into the second.
constexpr int64_t RoundSize = 4096, UnevenSize = 37;
/// The five steps of a reduction, and one more.
constexpr int64_t InnermostTurns = 6;
constexpr int64_t StepsPerWarpSearch = 5000000;

/// One warp at one collective.
struct Meeting {
  Lanes Exist = 0, Alive = 0, Arrive = 0;
  std::array<std::optional<int64_t>, WarpSize> Mask, Source;
  /// Whether each lane works with what it gets.
  Lanes Uses = 0;
};

/// Runs the lanes of each warp up to each of a kernel's collectives.
class WarpFaultFinder {
public:
  WarpFaultFinder(Solver &Logic, Trace &Traced, const BlockSetting &Under)
      : Traced(Traced), Make(Traced.Make), Under(Under),
        Allowed(Logic, Traced) {}

  std::optional<WarpFault> faultAt(size_t Position);
  bool isSpent() const { return StepsLeft < 0; }

private:
  Formula known(Formula Condition);
  std::vector<Model> worldsFor(const Event &Call, ArrayRef<Formula> Roots);
  std::optional<int64_t> ballot(Formula Mask, const Model &Values,
                                int64_t FirstRank);
  Meeting meet(const Event &Call, Program &Steps, const Model &Values,
               int64_t FirstRank);
  std::optional<WarpFault> sourceFault(const Event &Call, const Meeting &Warp);
  std::optional<WarpFault> maskFault(size_t Position, const Meeting &Warp,
                                     const Model &Values, int64_t FirstRank);
  std::optional<SourceLocation> goesOn(size_t Position, const Model &Values,
                                       int64_t Caller, int64_t Skipper);
  bool holdsFor(Formula Condition, Model Values, int64_t Rank);
  std::optional<WarpFault> faultIn(size_t Position, Program &Steps,
                                   const Model &Values);

  Trace &Traced;
  Formulas &Make;
  const BlockSetting &Under;
  AllowedValues Allowed;
  Replacements KnownParts;
  int64_t StepsLeft = StepsPerWarpSearch;
};

} // namespace

static bool isCollective(const Event &Each) {
  return Each.Is == Event::Kind::Exchange ||
         Each.Is == Event::Kind::WarpBarrier;
}

static bool has(Lanes Set, int64_t Lane) { return (Set >> Lane & 1) != 0; }

// What the analysis lost track of is taken to hold for all lanes alike.
Formula WarpFaultFinder::known(Formula Condition) {
  Formula &Result = KnownParts[Condition];
  if (!Result) {
    Result = Make.constant(1);
    for (const Formula Test : conjunctsOf(Condition))
      if (!isLost(Test))
        Result = Make.both(Result, Test);
  }
  return Result;
}

// Sizes are whole warps, except one that the index in the grid is tested
// against, and nothing else is: the grid is then rounded up from it.
std::vector<Model> WarpFaultFinder::worldsFor(const Event &Call,
                                              ArrayRef<Formula> Roots) {
  Model Round;
  for (const Formula Variable : variablesOf(Roots, FromHost))
    Round[Variable] = Allowed.nearest(Variable, RoundSize);
  for (const Formula Index : variablesOf(Roots, FromBlock | FromCounter))
    Round[Index] = 0;
  std::vector<Model> Worlds{Round};

  const Formula Happens = Make.both(known(Call.Guard), known(Call.IsAlive));
  if (const Formula Blocks = Traced.GridShape[0]; Blocks->isConstant() &&
                                                  Blocks->Value > 1 &&
                                                  Happens->dependsOn(FromBlock))
    Worlds.emplace_back(Round)[Traced.Block[0]] = Blocks->Value - 1;
  for (const Formula Test : conjunctsOf(Happens)) {
    std::vector<Formula> Sizes = variablesOf(Test, FromHost);
    llvm::erase_if(Sizes, [&](Formula Each) {
      return llvm::is_contained(Traced.GridShape, Each);
    });
    if (Sizes.size() == 1 && Test->dependsOn(FromThread) &&
        Test->dependsOn(FromBlock) && !Test->dependsOn(FromData) &&
        (Test->Is == Op::Less || Test->Is == Op::LessEqual) &&
        llvm::any_of(Test->Operands, [&](Formula Side) {
          return Side && Side->dependsOn(FromHost) &&
                 !Side->dependsOn(FromThread);
        })) {
      Worlds.emplace_back(Round)[Sizes[0]] =
          Allowed.nearest(Sizes[0], UnevenSize);
      break;
    }
  }
  return Worlds;
}

bool WarpFaultFinder::holdsFor(Formula Condition, Model Values, int64_t Rank) {
  setThread(Values, Traced, threadOfRank(Rank, Under.Block));
  for (const Formula Variable :
       variablesOf(Condition, FromHost | FromBlock | FromCounter))
    Values.try_emplace(Variable, Variable->dependsOn(FromHost)
                                     ? Allowed.nearest(Variable, RoundSize)
                                     : 0);
  Program Steps(Condition, /*DataSeed=*/0);
  StepsLeft -= 10 * Steps.steps().size();
  Steps.set(Values);
  Steps.run();
  return Steps.valueOf(Condition).value_or(0) != 0;
}

// The value of a mask that an earlier vote gave.
std::optional<int64_t>
WarpFaultFinder::ballot(Formula Mask, const Model &Values, int64_t FirstRank) {
  const auto Vote = llvm::find_if(Traced.Events, [&](const Event &Each) {
    return Each.Does == Intrinsic::Kind::Ballot &&
           (Each.Result == Mask ||
            (Mask->Is == Op::Wrap && Each.Result == Mask->Operands[0]));
  });
  if (Vote == Traced.Events.end() || !Vote->Stored || isLost(Vote->Stored) ||
      isLost(Vote->Guard) || Vote->Stored->dependsOn(FromData | FromCounter))
    return std::nullopt;
  const Formula Says = Make.both(Make.both(Vote->Guard, known(Vote->IsAlive)),
                                 Make.truth(Vote->Stored));
  Lanes Voted = 0;
  for (int64_t Lane = 0;
       Lane < WarpSize && FirstRank + Lane < threadsIn(Under.Block); ++Lane)
    Voted |= Lanes{holdsFor(Says, Values, FirstRank + Lane)} << Lane;
  return Voted;
}

Meeting WarpFaultFinder::meet(const Event &Call, Program &Steps,
                              const Model &Values, int64_t FirstRank) {
  // A size that was made up says nothing about lanes.
  auto LaneValue = [&](Formula F) {
    return F && !F->dependsOn(FromHost | FromUnsure) ? Steps.valueOf(F)
                                                     : std::nullopt;
  };
  const std::optional<int64_t> Voted =
      Call.Mask && Call.Mask->dependsOn(FromUnknown)
          ? ballot(Call.Mask, Values, FirstRank)
          : std::nullopt;
  Meeting Warp;
  for (int64_t Lane = 0;
       Lane < WarpSize && FirstRank + Lane < threadsIn(Under.Block); ++Lane) {
    setThread(Steps, Traced, threadOfRank(FirstRank + Lane, Under.Block));
    Steps.rerun(FromThread);
    const auto IsAlive = Steps.valueOf(known(Call.IsAlive)),
               Comes = Steps.valueOf(known(Call.Guard));
    if (!IsAlive || !Comes)
      return {};
    const Lanes Own = Lanes{1} << Lane;
    Warp.Exist |= Own;
    Warp.Alive |= *IsAlive != 0 ? Own : 0;
    Warp.Arrive |= *IsAlive != 0 && *Comes != 0 ? Own : 0;
    Warp.Uses |= Call.UsedIf && Steps.valueOf(Call.UsedIf) == 1 ? Own : 0;
    Warp.Mask[Lane] = Voted ? Voted : LaneValue(Call.Mask);
    Warp.Source[Lane] = LaneValue(Call.Lane);
  }
  StepsLeft -= WarpSize * Steps.steps().size();
  return Warp;
}

// The lane that a shuffle reads, unless it gives the caller's own value back.
// Of a shuffle down only the first lanes count: a reduction drops the others.
static std::optional<int64_t> sourceLane(Intrinsic::Kind Does, int64_t Lane,
                                         int64_t Operand, int64_t Width) {
  const int64_t Within = Lane % Width, Start = Lane - Within;
  switch (Does) {
  case Intrinsic::Kind::Shuffle:
    return Start + (Operand & (Width - 1));
  case Intrinsic::Kind::ShuffleUp:
    return Operand >= 0 && Within >= Operand ? std::optional(Lane - Operand)
                                             : std::nullopt;
  case Intrinsic::Kind::ShuffleDown:
    return Within < Operand && Within + Operand < Width
               ? std::optional(Lane + Operand)
               : std::nullopt;
  case Intrinsic::Kind::ShuffleXor:
    return Operand >= 0 && Within < Operand && (Lane ^ Operand) < Start + Width
               ? std::optional(Lane ^ Operand)
               : std::nullopt;
  default:
    return std::nullopt;
  }
}

std::optional<WarpFault> WarpFaultFinder::sourceFault(const Event &Call,
                                                      const Meeting &Warp) {
  if (!Call.Width || !Call.Width->isConstant())
    return std::nullopt;
  for (int64_t Lane = 0; Lane < WarpSize; ++Lane) {
    const std::optional<int64_t> Source =
        has(Warp.Arrive & Warp.Uses, Lane) && Warp.Source[Lane]
            ? sourceLane(Call.Does, Lane, *Warp.Source[Lane], Call.Width->Value)
            : std::nullopt;
    if (!Source || (!has(Warp.Exist, *Source) && Under.IsAssumed))
      continue;
    const Lanes Mask = Warp.Mask[Lane].value_or(AllLanes);
    if (has(Warp.Arrive & Mask, *Source))
      continue;
    using Kind = WarpFault::Kind;
    return WarpFault{.Is = !has(Warp.Exist, *Source)    ? Kind::SourceMissing
                           : !has(Warp.Alive, *Source)  ? Kind::SourceHasLeft
                           : !has(Warp.Arrive, *Source) ? Kind::SourceSkips
                                                        : Kind::SourceNotInMask,
                     .Caller = Lane,
                     .OtherLane = *Source,
                     .Mask = Mask};
  }
  return std::nullopt;
}

// Where a lane that skips a collective waits instead; an invalid place if it
// only works on. Nothing if it ends, or makes the same call in another branch.
std::optional<SourceLocation> WarpFaultFinder::goesOn(size_t Position,
                                                      const Model &Values,
                                                      int64_t Caller,
                                                      int64_t Skipper) {
  const Event &Call = Traced.Events[Position];
  std::optional<SourceLocation> Found;
  for (auto [Index, Each] : llvm::enumerate(Traced.Events)) {
    const bool IsAlike = Each.Is == Call.Is && Each.Function == Call.Function;
    if (Each.Is == Event::Kind::Read || Each.Is == Event::Kind::Wait ||
        Index == Position || (Index < Position && !IsAlike) ||
        (!IsAlike && Found && (Found->isValid() || Each.isAccess())))
      continue;
    const Formula Happens = Make.both(known(Each.Guard), known(Each.IsAlive));
    if (!holdsFor(Happens, Values, Skipper))
      continue;
    if (IsAlike && ((Call.Is == Event::Kind::WarpBarrier && Index > Position) ||
                    !holdsFor(Happens, Values, Caller)))
      return std::nullopt;
    if (Index > Position && (!Found || Found->isInvalid()) &&
        !isLost(Each.Guard) && !isLost(Each.IsAlive))
      Found = Each.Is == Event::Kind::BlockBarrier || isCollective(Each)
                  ? Each.At
                  : SourceLocation();
  }
  return Found;
}

std::optional<WarpFault> WarpFaultFinder::maskFault(size_t Position,
                                                    const Meeting &Warp,
                                                    const Model &Values,
                                                    int64_t FirstRank) {
  for (int64_t Lane = 0; Lane < WarpSize; ++Lane)
    if (has(Warp.Arrive, Lane) && Warp.Mask[Lane] &&
        !has(*Warp.Mask[Lane], Lane) && !isLost(Traced.Events[Position].Guard))
      return WarpFault{.Is = WarpFault::Kind::CallerNotInMask,
                       .Caller = Lane,
                       .Mask = static_cast<Lanes>(*Warp.Mask[Lane])};
  for (int64_t Lane = 0; Lane < WarpSize; ++Lane) {
    const Lanes Mask = has(Warp.Arrive, Lane) ? Warp.Mask[Lane].value_or(0) : 0;
    const Lanes Skipping = Mask & Warp.Alive & ~Warp.Arrive;
    if (Skipping == 0)
      continue;
    const int64_t Skipper = llvm::countr_zero(Skipping);
    const std::optional<SourceLocation> Waits =
        goesOn(Position, Values, FirstRank + Lane, FirstRank + Skipper);
    if (!Waits)
      return std::nullopt;
    return WarpFault{.Is = WarpFault::Kind::LaneSkips,
                     .Caller = Lane,
                     .OtherLane = Skipper,
                     .Mask = Mask,
                     .WaitsAt = *Waits};
  }
  return std::nullopt;
}

std::optional<WarpFault>
WarpFaultFinder::faultIn(size_t Position, Program &Steps, const Model &Values) {
  const Event &Call = Traced.Events[Position];
  Steps.set(Values);
  Steps.run();
  for (int64_t First = 0; First < threadsIn(Under.Block) && !isSpent();
       First += WarpSize) {
    const Meeting Warp = meet(Call, Steps, Values, First);
    if (Warp.Arrive == 0)
      continue;
    std::optional<WarpFault> Found = maskFault(Position, Warp, Values, First);
    if (!Found ||
        (Found->Is == WarpFault::Kind::LaneSkips && Found->WaitsAt.isInvalid()))
      if (std::optional<WarpFault> Worse = sourceFault(Call, Warp))
        Found = Worse;
    if (!Found)
      continue;
    Found->Caller += First;
    for (const unsigned Index : Call.Tests)
      if (const Test &Each = Traced.Tests[Index];
          Found->TestAt.isInvalid() && !isLost(Each.Condition) &&
          holdsFor(Each.Condition, Values, Found->Caller) !=
              holdsFor(Each.Condition, Values, First + Found->OtherLane))
        Found->TestAt = Each.At;
    return Found;
  }
  return std::nullopt;
}

std::optional<WarpFault> WarpFaultFinder::faultAt(size_t Position) {
  const Event &Call = Traced.Events[Position];
  if (Call.Width && Call.Width->isConstant() &&
      (Call.Width->Value > WarpSize || !llvm::isPowerOf2_64(Call.Width->Value)))
    return WarpFault{.Is = WarpFault::Kind::BadWidth,
                     .Width = Call.Width->Value};
  if (Call.HasDataForMask)
    return WarpFault{.Is = WarpFault::Kind::MaskIsData};
  const std::array Roots{known(Call.Guard), known(Call.IsAlive), Call.Mask,
                         Call.Lane, Call.UsedIf};
  if (!Roots[0]->dependsOn(FromThread) && !Roots[1]->dependsOn(FromThread) &&
      threadsIn(Under.Block) % WarpSize == 0 &&
      (!Call.Mask || Call.Mask->is(AllLanes) || Call.Mask->is(-1)))
    return std::nullopt;

  Program Steps(Roots, /*DataSeed=*/0);
  const std::vector<Formula> Counters = variablesOf(Roots, FromCounter);
  const std::vector<Model> Worlds = worldsFor(Call, Roots);
  for (Model Values : Worlds) {
    // Each loop in turn, with the others in their first.
    std::optional<WarpFault> Found = faultIn(Position, Steps, Values);
    for (const Formula Counter : Counters) {
      for (int64_t Turn = 1; !Found && Turn < InnermostTurns; ++Turn) {
        Values[Counter] = Turn;
        Found = faultIn(Position, Steps, Values);
      }
      Values[Counter] = 0;
    }
    if (!Found)
      continue;
    for (const Formula Size : variablesOf(Roots, FromHost))
      if (Values.lookup(Size) != Worlds.front().lookup(Size))
        Found->With = namedValues(Traced, Size, Values);
    return Found;
  }
  return std::nullopt;
}

static std::vector<WarpFault> warpFaultsIn(Session &Search) {
  std::vector<WarpFault> Found;
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Reported;
  for (const Root &Kernel : Search.Instances) {
    for (const BlockSetting &Under :
         Search.settingsOf(Kernel, /*WholeWarps=*/true)) {
      const std::unique_ptr<Trace> Traced =
          Search.trace(*Kernel.Function, Under);
      WarpFaultFinder Finder(Search.Logic, *Traced, Under);
      for (auto [Position, Call] : llvm::enumerate(Traced->Events)) {
        if (!isCollective(Call) || Call.Guard->is(0) || Finder.isSpent() ||
            Reported.contains({Call.At, Call.CalledAt}))
          continue;
        std::optional<WarpFault> Each = Finder.faultAt(Position);
        if (!Each)
          continue;
        Each->Where = {Call.At, Call.CalledAt};
        Each->Function = Call.Function;
        Each->BlockThreads = threadsIn(Under.Block);
        Each->KernelAt = Kernel.Function->getLocation();
        if (Under.From && !Under.IsAssumed)
          Each->LaunchAt = Under.From->Site->getBeginLoc();
        Reported.insert({Call.At, Call.CalledAt});
        Found.push_back(std::move(*Each));
      }
      if (Finder.isSpent())
        Search.Spent.noteLimit("evaluations of a warp's collectives",
                               Kernel.Function->getNameAsString());
    }
  }
  return Found;
}

std::vector<WarpFault> findWarpFaults(const Subject &Code) {
  return firstOfEach(searchEach(Code, "warp faults",
                                Code.rootsWith(&Features::HasWarpCall),
                                warpFaultsIn),
                     [&](const WarpFault &Each) {
                       return std::pair(Each.Where.At, Each.Where.CalledAt);
                     });
}

} // namespace cudatidy::kernel
