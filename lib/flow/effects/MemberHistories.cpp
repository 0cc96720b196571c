#include "flow/effects/MemberHistories.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::flow {

static void absorb(MemberHistory &Into, const Origin &From) {
  if (!Into.From) {
    Into.From = From;
    return;
  }
  Origin &Known = *Into.From;
  auto ReleaseOf = [](const Origin &Each) {
    return Each.Allocator && !Each.Allocator->ReleasedBy.empty()
               ? Each.Allocator->ReleasedBy.front()
               : StringRef();
  };
  Into.IsMixed |= Known.Kind != From.Kind || Known.By != From.By;
  if (ReleaseOf(Known) != ReleaseOf(From))
    Known.Allocator = nullptr;
  if (Known.Flags != From.Flags)
    Known.Flags.reset();
}

static void noteAllocation(MemberHistory &History, const Origin &From) {
  if (From.isCuda() && From.Allocator &&
      llvm::none_of(History.Allocations, [&](const Origin &Each) {
        return Each.Allocator == From.Allocator;
      }))
    History.Allocations.push_back(From);
}

void MemberHistories::noteStore(MemberOrGlobal Into, Origin From, Route By) {
  // It ends with its run.
  From.Status = nullptr;
  MemberHistory &History = of(Into);
  absorb(History, From);
  noteAllocation(History, From);
  History.IsSetThroughThis |= By == Route::This;
  History.IsSetInLocal |= By == Route::Local;
}

void MemberHistories::add(const MemberHistories &Later) {
  for (const auto &[Which, New] : Later.Histories) {
    MemberHistory &History = Histories[Which];
    if (New.From)
      absorb(History, *New.From);
    for (const Origin &Each : New.Allocations)
      noteAllocation(History, Each);
    for (const auto Flag :
         {&MemberHistory::IsMixed, &MemberHistory::IsSetThroughThis,
          &MemberHistory::IsSetInLocal, &MemberHistory::IsHostSide,
          &MemberHistory::IsDeviceSide, &MemberHistory::IsAttached,
          &MemberHistory::Escapes})
      History.*Flag |= New.*Flag;
    if (New.IsAttached)
      Attached.insert(Which);
    History.Copies.insert_range(New.Copies);
    History.Releases.insert_range(New.Releases);
    History.ReleasedBy.insert_range(New.ReleasedBy);
  }
}

// One struct often serves for a host and a device copy of the same data, and
// the other kind may be filled in a file that we do not see.
bool MemberHistories::holdsForAnyObject(const FieldDecl &Field,
                                        const MemberHistory &History,
                                        const SourceManager &Sources) const {
  const bool IsOnDevice = History.From->Kind == models::Resource::DeviceMemory;
  if (!History.From->isMemory() || Field.getAccess() != AS_public ||
      Sources.isInMainFile(Field.getLocation()))
    return true;
  if (IsOnDevice ? History.IsHostSide : History.IsDeviceSide)
    return false;
  // Members for both spaces side by side show that each has its own.
  return !History.IsSetInLocal &&
         llvm::any_of(Field.getParent()->fields(), [&](const FieldDecl *Other) {
           const auto *Found = Histories.find({Other, 0});
           if (Found == Histories.end())
             return false;
           const std::optional<Origin> &From = Found->second.From;
           return From && !Found->second.IsMixed && From->isMemory() &&
                  (From->Kind == models::Resource::DeviceMemory) != IsOnDevice;
         });
}

void MemberHistories::settle(const SourceManager &Sources) {
  // Enough for buffers that rotate among a few members.
  constexpr int Rounds = 3;
  for (int Round = 1; Round <= Rounds; ++Round)
    for (auto &[Which, History] : Histories)
      for (const Key &Copied : History.Copies) {
        const auto *Source = Histories.find(Copied);
        if (Source != Histories.end() && Source->second.From) {
          absorb(History, Origin(*Source->second.From));
          History.IsMixed |= Source->second.IsMixed;
        } else if (Round > 1) {
          History.IsMixed = true;
        }
      }
  for (const auto &[Which, History] : Histories) {
    if (!History.From || History.IsMixed)
      continue;
    const auto *Field = dyn_cast<FieldDecl>(Which.first);
    const bool Always = !Field || holdsForAnyObject(*Field, History, Sources);
    Facts[Which] = {
        *History.From,
        Always || (History.IsSetThroughThis && !History.IsSetInLocal), Always};
  }
  IsSettled = true;
}

const Origin *MemberHistories::originOf(MemberOrGlobal Which, Route By) const {
  const auto *Found = Facts.find(Which.key());
  if (Found == Facts.end())
    return nullptr;
  const MemberFact &Known = Found->second;
  const bool Holds =
      By == Route::This ? Known.HoldsForThis : Known.HoldsForAnyObject;
  return Holds ? &Known.From : nullptr;
}

std::vector<MemberHistories::Key> MemberHistories::released() const {
  std::vector<Key> All;
  for (const auto &[Which, History] : Histories)
    if (!History.ReleasedBy.empty())
      All.push_back(Which);
  return All;
}

bool MemberHistories::isKnown(const ValueDecl *Declaration) const {
  return Facts.contains({Declaration, 0}) || Facts.contains({Declaration, 1});
}

} // namespace cudatidy::flow
