// Pinned memory that a kernel gets by its host address.

#ifndef CUDA_TIDY_FLOW_CHECKERS_UNMAPPEDACCESSES_H
#define CUDA_TIDY_FLOW_CHECKERS_UNMAPPEDACCESSES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct UnmappedAccess {
  enum class Memory : uint8_t { Pinned, Registered, WriteCombined };
  std::string Kernel;
  Memory Is;
};

class UnmappedAccesses : public Checker {
public:
  explicit UnmappedAccesses(Machine &M) : Checker(M) {
    hear(&UnmappedAccesses::onAccess);
  }

private:
  void onAccess(const Access &What) {
    const Symbol *Root = What.Pointer.Is.root();
    const Space Lives =
        What.By == Actor::Kernel ? spaceOf(M, Root) : Space::Unknown;
    if (Lives != Space::Pinned && Lives != Space::Registered)
      return;
    const Origin *From = M.originOf(Root);
    if (M.goneResource(Root) || (From && From->HasOneAddress) ||
        M.Whole.Calls.asksAbout(models::Capability::HostPointerForRegistered))
      return;
    using Memory = UnmappedAccess::Memory;
    Memory Is = Lives == Space::Pinned ? Memory::Pinned : Memory::Registered;
    if (From && (From->Flags.value_or(0) & models::flags::HostWriteCombined))
      Is = Memory::WriteCombined;
    report(UnmappedAccess{nameOfCall(*What.At), Is}, What);
  }
};

} // namespace cudatidy::flow

#endif
