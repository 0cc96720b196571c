// What CUDA adds to the engine's machine: memory spaces, queued work, and what
// the members of the program's classes hold.

#ifndef CUDA_TIDY_FLOW_EFFECTS_RUNTIME_H
#define CUDA_TIDY_FLOW_EFFECTS_RUNTIME_H

#include "facts/Multiples.h"
#include "flow/effects/Backlog.h"
#include "flow/effects/MemberHistories.h"
#include "flow/effects/Options.h"
#include "kernel/Summary.h"

namespace cudatidy::flow {

struct CudaProgram : Program {
  CudaProgram(const facts::Unit &Unit, kernel::Summaries &Kernels,
              const Options &Chosen);

  kernel::Summaries &Kernels;
  const Options &Chosen;
  facts::Multiples Multiples;
  bool HasPerThreadStreams;
  /// As the runs that have ended show them.
  MemberHistories Members;
  /// The functions that give their object to code that we cannot see.
  llvm::DenseSet<const clang::FunctionDecl *> Delegates;
};

/// Where CUDA has put a resource, and what it has been told of it since.
struct Placement {
  /// The device that was current when it was made, if that is known.
  const Polynomial *Device = nullptr;
  /// Whether the thread has selected another device since.
  bool PrecedesSwitch = false;
  /// For managed memory: a models::flags::Attach value, or 0 if unknown.
  int8_t Attachment = 0;
  const Symbol *AttachedTo = nullptr;
  clang::SourceLocation RegisteredAt;

  bool operator==(const Placement &) const = default;
};

const Placement &placementOf(const Resource *Known);

/// What one run shows of the program beyond its own function.
struct Dealings {
  MemberHistories Members;
  /// The members and globals that it read without having seen them set.
  llvm::SmallSetVector<const clang::ValueDecl *, 4> MembersRead;
  /// Those whose earlier value a kernel uses.
  llvm::SmallSetVector<MemberHistories::Key, 4> MembersOnDevice;
  llvm::SmallSetVector<clang::SourceLocation, 4> LaunchesReached;
  /// It gives its object to code that we cannot see.
  bool Delegates = false;
};

/// Lives for the run of one outermost function, and holds its machine.
class Runtime final : public Surroundings {
public:
  explicit Runtime(CudaProgram &Whole) : Whole(Whole), M(Whole, *this) {}

  CudaProgram &Whole;
  Machine M;
  Dealings Seen;

  void place(Resource &Known, const Placement &New) const {
    Known.Placed = intern(New);
  }
  void noteRelease(MemberOrGlobal Home, llvm::StringRef Releaser,
                   clang::SourceLocation At);
  /// The earlier value of a member is the host's side of a copy.
  void noteHostSide(MemberOrGlobal Home) { HostMembers.insert(Home.key()); }
  /// Adds to Seen what only the end of a run settles.
  void finish(const clang::FunctionDecl &Outermost);

private:
  bool isScarce(const Origin &From) const override { return From.isCuda(); }
  bool isConverted(const Resource &Known) const override;
  bool isOutOfReach(const Symbol *Root) const override;
  bool isOrdinary(const clang::VarDecl &Global) const override;
  int64_t kindOf(const Symbol *Root) const override;
  bool isWatched(const Symbol *Root) const override;
  bool matters(const facts::FunctionTraits &Callee) const override;
  bool isBusy(const State &In) const override { return !queueOf(In).empty(); }
  bool mayRace(const State &In) const override;
  void finishWork(State &In) const override;
  bool haveSameBacklog(const State &A, const State &B) const override;
  void joinBacklogs(State &Into, const State &Other) const override;
  bool arePlacedAlike(const Resource &A, const Resource &B) const override;
  const Placement *joinPlacements(const Resource &A,
                                  const Resource &B) const override;
  void onEnd(const Symbol &Local) override;
  const Placement *intern(const Placement &New) const;

  // MemberUses.cpp
  void onFirstLoad(const Place &From, const Symbol &Loaded) override;
  void onStore(const Place &Into, Value New) override;
  void onRawCopy(const Symbol &Pointer, const Place &Into) override;
  void onEscape(const Symbol &Root) override;
  bool onClobber(const Place &At) override;

  mutable symbolic::Interner<Placement> Placements;
  /// The allocations stored in members. Wrappers rename them until the end.
  std::vector<std::tuple<MemberOrGlobal, const Origin *, Route>> MemberStores;
  /// The members released and not allocated again, on any path.
  llvm::SmallSetVector<MemberHistories::Key, 4> ReleasedMembers;
  llvm::DenseSet<MemberHistories::Key> HostMembers;
};

inline Runtime &runtimeOf(Machine &M) {
  return static_cast<Runtime &>(M.Around);
}
inline const Runtime &runtimeOf(const Machine &M) {
  return static_cast<const Runtime &>(M.Around);
}
inline CudaProgram &wholeOf(const Machine &M) { return runtimeOf(M).Whole; }

} // namespace cudatidy::flow

#endif
