#include "kernel/Verifier.h"
#include "kernel/verify/Footprint.h"
#include "kernel/verify/Session.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// A size at which the bounds tests of the first block pass.
constexpr int64_t LargeSize = 16384;
constexpr int64_t LateBlock = 100;
constexpr size_t MaxFootprints = 256, MaxEarlierEvents = 256;

using Witness = std::pair<Touch, Touch>;

/// Compares the accesses to shared memory between two barriers.
class RaceFinder {
public:
  RaceFinder(Trace &Traced, const BlockSetting &Under);

  /// The first race on each buffer.
  std::vector<SharedRace> find(const SourceManager &Sources);

private:
  void addWorld(int64_t Size, int64_t Block);
  bool isCandidate(size_t Position) const;
  bool conflict(const Event &Earlier, const Event &Later) const;
  llvm::ArrayRef<Touch> footprint(const Event &Access, unsigned World);
  std::optional<Witness> collide(const Event &Earlier, const Event &Later,
                                 bool WarpsAreOrdered, unsigned World);
  std::optional<SharedRace> race(const Event &Earlier, const Event &Later,
                                 bool WarpsAreOrdered);

  Trace &Traced;
  const BlockSetting &Under;
  /// Values for all that the threads of a block have in common.
  std::vector<Model> Worlds;
  std::map<std::pair<const Event *, unsigned>, std::vector<Touch>> Footprints;
};

} // namespace

RaceFinder::RaceFinder(Trace &Traced, const BlockSetting &Under)
    : Traced(Traced), Under(Under) {
  addWorld(Under.Block[0], 0);
  addWorld(LargeSize, 0);
  addWorld(LargeSize, LateBlock);
}

void RaceFinder::addWorld(int64_t Size, int64_t Block) {
  std::vector<Formula> All = Traced.Assumptions;
  for (const Event &Each : Traced.Events)
    All.insert(All.end(), {Each.Guard, Each.IsAlive, Each.Offset, Each.Bytes,
                           Each.Stored});
  Model World;
  for (const Formula Variable : variablesOf(All, FromHost | FromBlock))
    World[Variable] = std::clamp(Variable->dependsOn(FromBlock) ? Block : Size,
                                 Variable->Bounds.Low, Variable->Bounds.High);
  Worlds.push_back(std::move(World));
}

bool RaceFinder::isCandidate(size_t Position) const {
  const Event &Access = Traced.Events[Position];
  if (!Access.isAccess() ||
      Traced.Buffers[Access.In].Is == Buffer::Kind::Global ||
      Access.Offset->dependsOn(FromUnknown))
    return false;
  // A look at a value just before an atomic changes it is part of that.
  const Event *Next = Position + 1 < Traced.Events.size()
                          ? &Traced.Events[Position + 1]
                          : nullptr;
  if (Access.Is == Event::Kind::Read && Next &&
      Next->Is == Event::Kind::Atomic && Next->Offset == Access.Offset)
    return false;
  // Loaded indices may well keep the writes of threads apart.
  return Access.Is != Event::Kind::Write || !Access.Offset->dependsOn(FromData);
}

bool RaceFinder::conflict(const Event &Earlier, const Event &Later) const {
  auto IsDynamic = [&](const Event &Access) {
    return Traced.Buffers[Access.In].Is == Buffer::Kind::DynamicShared;
  };
  return (Earlier.In == Later.In || (IsDynamic(Earlier) && IsDynamic(Later))) &&
         Earlier.Is != Later.Is && !(Earlier.IsVolatile && Later.IsVolatile) &&
         !(Earlier.Offset->dependsOn(FromData) &&
           Later.Offset->dependsOn(FromData));
}

llvm::ArrayRef<Touch> RaceFinder::footprint(const Event &Access,
                                            unsigned World) {
  // Most accesses are the same in every world.
  if (llvm::none_of(
          std::array{Access.Guard, Access.IsAlive, Access.Offset, Access.Bytes},
          [](Formula F) {
            return F->dependsOn(FromHost | FromBlock | FromData);
          }))
    World = 0;
  auto [Entry, IsNew] = Footprints.try_emplace({&Access, World});
  if (IsNew && Footprints.size() <= MaxFootprints)
    Entry->second =
        footprintOf(Traced, Access, Under.Block, Worlds[World], World);
  return Entry->second;
}

// Threads that all store one value and then read it do no harm.
static bool readsOwnValue(llvm::ArrayRef<Touch> Writes, const Touch &Write,
                          int64_t Reader) {
  const Touch *Own = llvm::partition_point(Writes, [&](const Touch &Each) {
    return std::tie(Each.Offset, Each.Rank) < std::tie(Write.Offset, Reader);
  });
  return Own != Writes.end() && Own->Offset == Write.Offset &&
         Own->Rank == Reader && Own->Stored == Write.Stored;
}

// Prefers threads of different warps, whose race no hardware hides.
std::optional<Witness> RaceFinder::collide(const Event &Earlier,
                                           const Event &Later,
                                           bool WarpsAreOrdered,
                                           unsigned World) {
  const llvm::ArrayRef<Touch> First = footprint(Earlier, World);
  std::optional<Witness> WithinWarp;
  for (const Touch &Second : footprint(Later, World)) {
    const Touch *Each = llvm::partition_point(First, [&](const Touch &Other) {
      return Other.Offset + Other.Bytes <= Second.Offset;
    });
    for (; Each != First.end() && Each->Offset < Second.Offset + Second.Bytes;
         ++Each) {
      if (Each->Rank == Second.Rank ||
          (Earlier.Is == Event::Kind::Write && Later.Is == Event::Kind::Read &&
           readsOwnValue(First, *Each, Second.Rank)))
        continue;
      if (Each->Rank / WarpSize != Second.Rank / WarpSize)
        return Witness{*Each, Second};
      if (!WithinWarp && !WarpsAreOrdered)
        WithinWarp = {*Each, Second};
    }
  }
  return WithinWarp;
}

std::optional<SharedRace> RaceFinder::race(const Event &Earlier,
                                           const Event &Later,
                                           bool WarpsAreOrdered) {
  std::optional<Witness> Found;
  // Where sizes decide the addresses, a small one and a large one must agree.
  if (Earlier.Offset->dependsOn(FromHost) ||
      Later.Offset->dependsOn(FromHost)) {
    Found = collide(Earlier, Later, WarpsAreOrdered, 0);
    if (Found && !collide(Earlier, Later, WarpsAreOrdered, 1))
      return std::nullopt;
  } else {
    for (unsigned World = 0; !Found && World < Worlds.size(); ++World)
      Found = collide(Earlier, Later, WarpsAreOrdered, World);
  }
  if (!Found)
    return std::nullopt;

  auto SideOf = [&](const Event &Access, const Touch &By) {
    return SharedRace::Side{{Access.At, Access.CalledAt},
                            Access.Is != Event::Kind::Read,
                            threadOfRank(By.Rank, Under.Block)};
  };
  return SharedRace{
      SideOf(Earlier, Found->first), SideOf(Later, Found->second),
      spellElement(Traced.Buffers[Later.In],
                   std::max(Found->first.Offset, Found->second.Offset),
                   Worlds.front()),
      Under.Block};
}

std::vector<SharedRace> RaceFinder::find(const SourceManager &Sources) {
  std::vector<SharedRace> Found;
  std::set<unsigned> Reported;
  for (auto [Position, Later] : llvm::enumerate(Traced.Events)) {
    if (!isCandidate(Position) || Reported.contains(Later.In))
      continue;
    bool WarpsAreOrdered = false;
    for (size_t Before = Position;
         Before-- > 0 && Position - Before < MaxEarlierEvents;) {
      const Event &Earlier = Traced.Events[Before];
      // A barrier that may be reached counts. If only some threads reach it,
      // that is the fault to report.
      if (!Earlier.isAccess() && !Earlier.Guard->is(0)) {
        if (Earlier.Is != Event::Kind::WarpBarrier || Under.IsAssumed)
          break;
        WarpsAreOrdered = true;
      }
      if (!isCandidate(Before) || !conflict(Earlier, Later))
        continue;
      if (std::optional<SharedRace> Race =
              race(Earlier, Later, WarpsAreOrdered)) {
        Race->IsAcrossTurns = Earlier.CalledAt.isInvalid() &&
                              Later.CalledAt.isInvalid() &&
                              Sources.getExpansionLineNumber(Later.At) + 1 <
                                  Sources.getExpansionLineNumber(Earlier.At);
        Found.push_back(std::move(*Race));
        Reported.insert(Later.In);
        break;
      }
    }
  }
  return Found;
}

std::vector<SharedRace> findSharedRaces(const Subject &Code) {
  Session Search(Code);
  std::vector<SharedRace> Found;
  llvm::DenseSet<SourceLocation> Reported;
  for (const Root &Kernel : Search.rootsWith(&Features::HasShared)) {
    // A helper may count on its caller for the shape of the block.
    if (!Kernel.Function->hasAttr<CUDAGlobalAttr>())
      continue;
    std::map<Triple, unsigned> Shapes;
    for (BlockSetting &Under : Search.settingsOf(Kernel)) {
      if (++Shapes[Under.Block] > 2)
        continue;
      Under.UnrollsWaits = true;
      const std::vector<SharedRace> Races =
          RaceFinder(*Search.trace(*Kernel.Function, Under), Under)
              .find(Code.Unit.context().getSourceManager());
      for (const SharedRace &Each : Races)
        if (Reported.insert(Each.Later.Where.At).second)
          Found.push_back(Each);
      if (!Races.empty())
        break;
    }
  }
  return Found;
}

} // namespace cudatidy::kernel
