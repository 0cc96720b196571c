// Elements of shared memory that a thread works with and no thread has written.

#include "kernel/Verifier.h"
#include "kernel/verify/Actors.h"
#include "kernel/verify/Session.h"
#include "kernel/verify/Sizes.h"
#include "kernel/verify/VariableUses.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// Sizes that leave part of the first block idle.
constexpr std::array<int64_t, 2> PartialSizes{37, 13};
constexpr int64_t MostSharedBytes = 1 << 18, MostWriteTurns = 256,
                  ReadTurns = 12;
constexpr int64_t StepsPerUnwrittenSearch = 10000000;

/// The bytes of one buffer that may have been written, in one block.
struct Filling {
  llvm::BitVector Bytes{MostSharedBytes};
  /// For a byte that a thread would write if it did not skip that: its rank,
  /// and the write's position.
  llvm::DenseMap<int64_t, std::pair<int64_t, size_t>> Owners;
};

class UnwrittenSharedFinder {
public:
  UnwrittenSharedFinder(Solver &Logic, Trace &Traced, const BlockSetting &Under)
      : Traced(Traced), Under(Under), Allowed(Logic, Traced) {}

  std::optional<UnwrittenRead> firstIn(unsigned Buffer);
  bool isSpent() const { return StepsLeft < 0; }

private:
  bool fill(size_t Position, const Model &Values, Filling &Into);
  bool matters(size_t Read, const Model &Values, const Filling &Filled);
  std::optional<UnwrittenRead> unwrittenAt(size_t Read, const Model &Values,
                                           const Filling &Filled);
  std::optional<UnwrittenRead> firstInWorld(ArrayRef<size_t> Accesses,
                                            const Model &Values);

  Trace &Traced;
  const BlockSetting &Under;
  AllowedValues Allowed;
  int64_t StepsLeft = StepsPerUnwrittenSearch;
};

} // namespace

static bool setsValue(const Trace &Traced, size_t Position) {
  const Event &Each = Traced.Events[Position];
  return Each.Is == Event::Kind::Write || Each.Function == "atomicExch";
}

// Runs a write for all threads and turns. Data may let it happen. False if what
// it writes cannot be listed.
bool UnwrittenSharedFinder::fill(size_t Position, const Model &Values,
                                 Filling &Into) {
  const Event &Write = Traced.Events[Position];
  const Formula Happens = Traced.Make.both(Write.Guard, Write.IsAlive);
  const std::vector<Formula> Counters = variablesOf(Write.Offset, FromCounter);
  if (Counters.size() > 2)
    return false;
  // With an assumed block, only a test of a size shows that a thread is idle.
  const bool NamesOwners =
      !Under.IsAssumed || Happens->dependsOn(FromHost | FromBlock);
  Program Steps({Happens, Write.Offset, Write.Bytes});
  Steps.set(Values);
  for (const Formula Counter : Counters)
    Steps.set(Counter, 0);
  Steps.run();
  // Whether the thread makes this turn; nothing if that cannot be listed.
  auto Run = [&](int64_t Rank, bool IsFirst) -> std::optional<bool> {
    Steps.rerun(FromThread | FromCounter);
    StepsLeft -= Steps.steps().size();
    const bool MayHappen = Steps.valueOf(Happens) != 0;
    const auto Offset = Steps.valueOf(Write.Offset),
               Bytes = Steps.valueOf(Write.Bytes);
    if (!Offset || !Bytes || *Offset < 0 || *Bytes < 0 ||
        *Offset + *Bytes > MostSharedBytes)
      return MayHappen ? std::nullopt : std::optional(false);
    if (MayHappen)
      Into.Bytes.set(*Offset, *Offset + *Bytes);
    else if (IsFirst && NamesOwners)
      Into.Owners.try_emplace(*Offset, Rank, Position);
    return MayHappen;
  };
  // A loop has ended once some turns in a row do nothing.
  constexpr int64_t IdleTurns = 3;
  auto Loop = [&](size_t Depth, auto Body) -> std::optional<bool> {
    if (Depth >= Counters.size())
      return Body(0);
    int64_t LastBusy = -1;
    for (int64_t Turn = 0; Turn <= LastBusy + IdleTurns; ++Turn) {
      Steps.set(Counters[Depth], Turn);
      const std::optional<bool> IsBusy = Body(Turn);
      if (!IsBusy || Turn > MostWriteTurns || isSpent())
        return std::nullopt;
      LastBusy = *IsBusy ? Turn : LastBusy;
    }
    return LastBusy >= 0;
  };
  for (int64_t Rank = 0; Rank < threadsIn(Under.Block); ++Rank) {
    setThread(Steps, Traced, threadOfRank(Rank, Under.Block));
    if (!Loop(0, [&](int64_t Outer) {
          return Loop(
              1, [&](int64_t Inner) { return Run(Rank, Outer + Inner == 0); });
        }))
      return false;
  }
  return true;
}

// Idle threads often compute with whatever lies there, and drop the result. It
// matters if it is added to a good element, or if the thread has an output.
bool UnwrittenSharedFinder::matters(size_t Read, const Model &Values,
                                    const Filling &Filled) {
  const Event &Load = Traced.Events[Read];
  auto Happens = [&](const Event &Each) {
    Model InFirstTurn = Values;
    for (const Formula Counter : variablesOf(Each.Guard, FromCounter))
      InFirstTurn.try_emplace(Counter, 0);
    return evaluate(Each.Guard, InFirstTurn) == 1 &&
           evaluate(Each.IsAlive, InFirstTurn) == 1;
  };
  const bool IsUsed = Load.UsedIf && evaluate(Load.UsedIf, Values) == 1;
  for (const Event &Each : ArrayRef(Traced.Events).drop_front(Read + 1)) {
    if (!Each.isAccess() || Each.Is == Event::Kind::Read)
      continue;
    StepsLeft -= 100;
    if (!Traced.Buffers[Each.In].isShared()) {
      if ((IsUsed || Each.Stored == Load.Result) && Happens(Each))
        return true;
    } else if (IsUsed && Each.In == Load.In &&
               isMadeFrom(Each.Stored, Load.Result) && Happens(Each)) {
      const int64_t Target = evaluate(Each.Offset, Values).value_or(-1);
      if (Target >= 0 && Target < MostSharedBytes &&
          (Filled.Bytes[Target] || Filled.Bytes.none()))
        return true;
    }
  }
  return false;
}

std::optional<UnwrittenRead>
UnwrittenSharedFinder::unwrittenAt(size_t Read, const Model &Values,
                                   const Filling &Filled) {
  constexpr unsigned MostLooks = 3;
  const Event &Load = Traced.Events[Read];
  const Buffer &In = Traced.Buffers[Load.In];
  const Formula Happens = Traced.Make.both(Load.Guard, Load.IsAlive);
  const bool IsBlank = Filled.Bytes.none() && Filled.Owners.empty();
  if (IsBlank && Load.Is == Event::Kind::Atomic)
    return UnwrittenRead{
        .Is = UnwrittenRead::Kind::Shared, .AddsTo = true, .Element = In.Name};
  const int64_t Limit =
      std::min(MostSharedBytes,
               In.Bytes ? evaluate(In.Bytes, Values).value_or(MostSharedBytes)
                        : MostSharedBytes);
  Program Steps({Happens, Load.Offset});
  Model Own = Values;
  const std::vector<Formula> Counters =
      variablesOf({Happens, Load.Offset}, FromCounter);
  for (const Formula Counter : Counters)
    Own[Counter] = 0;
  unsigned Looks = 0;
  // Turns from the start of the innermost loop, and some later ones.
  for (int64_t Step = 0; Step < (Counters.empty() ? 1 : ReadTurns); ++Step) {
    if (!Counters.empty())
      Own[Counters.front()] = Step < 8 ? Step : (int64_t{1} << (Step - 4)) - 1;
    Steps.set(Own);
    Steps.run();
    for (int64_t Rank = 0; Rank < threadsIn(Under.Block); ++Rank) {
      const Triple Thread = threadOfRank(Rank, Under.Block);
      setThread(Steps, Traced, Thread);
      Steps.rerun(FromThread);
      StepsLeft -= Steps.steps().size();
      const int64_t Offset = Steps.valueOf(Load.Offset).value_or(-1);
      if (Steps.valueOf(Happens) != 1 || Offset < 0 || Offset >= Limit ||
          Filled.Bytes[Offset])
        continue;
      const auto Owner = Filled.Owners.find(Offset);
      const bool HasOwner = Owner != Filled.Owners.end();
      // A larger block, or other sizes, may fill what lies further on.
      if (!HasOwner && !IsBlank &&
          (Under.IsAssumed || Load.Offset->dependsOn(FromHost) ||
           Happens->dependsOn(FromHost)))
        continue;
      if (++Looks > MostLooks)
        return std::nullopt;
      setThread(Own, Traced, Thread);
      if (Load.Is != Event::Kind::Atomic && !matters(Read, Own, Filled))
        continue;
      UnwrittenRead Found{.Is = UnwrittenRead::Kind::Shared,
                          .AddsTo = Load.Is == Event::Kind::Atomic,
                          .Element = spellElement(In, Offset, Own),
                          .Thread = Thread};
      if (HasOwner) {
        const Event &Skipped = Traced.Events[Owner->second.second];
        Found.Is = UnwrittenRead::Kind::SkippedSlot;
        Found.Owner = threadOfRank(Owner->second.first, Under.Block);
        Found.SkippedAt = Skipped.At;
        Found.With = namedValues(Traced, {Skipped.Guard, Skipped.IsAlive}, Own);
      }
      return Found;
    }
  }
  return std::nullopt;
}

std::optional<UnwrittenRead>
UnwrittenSharedFinder::firstInWorld(ArrayRef<size_t> Accesses,
                                    const Model &Values) {
  // A later write in a loop around the read may come first, by a turn. What an
  // update stores is no better than what it read.
  auto Precedes = [&](size_t Write, size_t Read) {
    return setsValue(Traced, Write) &&
           (Write < Read ||
            (!rewrites(Traced, Write) && llvm::any_of(
                                             Traced.Loops,
                                             [&](const CountedLoop &Each) {
                                               return Each.FirstEvent <= Read &&
                                                      Write < Each.EndEvent;
                                             })));
  };
  Filling Filled;
  llvm::DenseSet<size_t> Done;
  std::set<std::array<Formula, 2>> Tried;
  for (const size_t Read : Accesses) {
    const Event &Load = Traced.Events[Read];
    if (setsValue(Traced, Read) ||
        !Tried.insert({Load.Offset, Load.Guard}).second)
      continue;
    for (const size_t Write : Accesses)
      if (Precedes(Write, Read) && Done.insert(Write).second &&
          !fill(Write, Values, Filled))
        return std::nullopt;
    if (isSpent())
      return std::nullopt;
    if (std::optional<UnwrittenRead> Found =
            unwrittenAt(Read, Values, Filled)) {
      Found->Where = {Load.At, Load.CalledAt};
      return Found;
    }
  }
  return std::nullopt;
}

std::optional<UnwrittenRead> UnwrittenSharedFinder::firstIn(unsigned Buffer) {
  std::vector<size_t> Accesses;
  std::vector<Formula> Roots, Everything;
  for (auto [Position, Each] : llvm::enumerate(Traced.Events)) {
    Everything.insert(Everything.end(), {Each.Guard, Each.IsAlive});
    if (!Each.isAccess() || Each.In != Buffer || Each.Guard->is(0))
      continue;
    Accesses.push_back(Position);
    Roots.insert(Roots.end(), {Each.Guard, Each.IsAlive, Each.Offset});
  }
  std::vector<Formula> Sizes = variablesOf(Roots, FromHost);
  llvm::erase_if(Sizes, [&](Formula Each) {
    return llvm::is_contained(Traced.GridShape, Each);
  });
  llvm::append_range(Everything, Roots);

  // Sizes are tied in ways that the kernel does not show. So they are all
  // equal, and a fault that rests on several of them must show in a second
  // world too.
  std::optional<UnwrittenRead> First;
  for (const int64_t Size :
       ArrayRef(PartialSizes).take_front(Sizes.size() > 1 ? 2 : 1)) {
    Model Values;
    for (const Formula Variable : variablesOf(Everything, FromHost))
      Values[Variable] = Allowed.nearest(Variable, Size);
    for (auto [Index, Extent] : llvm::zip(Traced.Block, Traced.GridShape))
      if (!Index->isConstant())
        Values[Index] = Extent->isConstant() ? Extent->Value - 1 : 0;
    std::optional<UnwrittenRead> Found = firstInWorld(Accesses, Values);
    if (!Found || (First && First->Where.At != Found->Where.At))
      return std::nullopt;
    if (!First)
      First = std::move(Found);
  }
  return First;
}

static std::vector<UnwrittenRead> unwrittenSharedIn(Session &Search) {
  std::vector<UnwrittenRead> Found;
  llvm::DenseSet<SourceLocation> Reported;
  std::map<const VarDecl *, bool> IsPlain;
  for (const Root &Kernel : Search.Instances) {
    if (!Kernel.Function->hasAttr<CUDAGlobalAttr>())
      continue;
    for (const BlockSetting &Under :
         Search.settingsOf(Kernel, /*WholeWarps=*/true)) {
      const std::unique_ptr<Trace> Traced =
          Search.trace(*Kernel.Function, Under);
      UnwrittenSharedFinder Finder(Search.Logic, *Traced, Under);
      const auto Dynamic =
          llvm::count_if(Traced->Buffers, [](const Buffer &Each) {
            return Each.Is == Buffer::Kind::DynamicShared;
          });
      for (auto [Position, In] : llvm::enumerate(Traced->Buffers)) {
        if (!In.isShared() || !In.Variable || In.HasMixedUnits ||
            Traced->WasCutShort || Reported.contains(In.MadeAt) ||
            (In.Is == Buffer::Kind::DynamicShared && Dynamic > 1))
          continue;
        auto [Known, IsNew] = IsPlain.try_emplace(In.Variable);
        if (IsNew)
          Known->second = hasOnlyPlainUses(Search.Code.Unit, *In.Variable);
        std::optional<UnwrittenRead> Each =
            Known->second ? Finder.firstIn(Position) : std::nullopt;
        if (!Each)
          continue;
        Each->DeclaredAt = In.MadeAt;
        Each->KernelAt = Kernel.Function->getLocation();
        Each->BlockShape = Under.Block;
        if (Under.From && !Under.IsAssumed)
          Each->LaunchAt = Under.From->Site->getBeginLoc();
        Reported.insert(In.MadeAt);
        Found.push_back(std::move(*Each));
      }
      if (Finder.isSpent())
        Search.Spent.noteLimit("evaluations of writes to shared memory",
                               Kernel.Function->getNameAsString());
    }
  }
  return Found;
}

std::vector<UnwrittenRead> findUnwrittenShared(const Subject &Code) {
  return firstOfEach(
      searchEach(Code, "unwritten shared", Code.rootsWith(&Features::HasShared),
                 unwrittenSharedIn),
      [&](const UnwrittenRead &Each) { return Each.DeclaredAt; });
}

} // namespace cudatidy::kernel
