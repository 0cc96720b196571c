// What the whole unit does with each member and global that holds a resource.

#ifndef CUDA_TIDY_FLOW_EFFECTS_MEMBERHISTORIES_H
#define CUDA_TIDY_FLOW_EFFECTS_MEMBERHISTORIES_H

#include "flow/engine/State.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::flow {

struct MemberHistory {
  /// The first allocation stored in it.
  std::optional<Origin> From;
  /// It also gets a pointer of another kind, or one that we know nothing about.
  bool IsMixed = false;
  bool IsSetThroughThis = false, IsSetInLocal = false;
  /// Other members whose value it is given.
  llvm::SmallSetVector<std::pair<const clang::ValueDecl *, unsigned>, 1> Copies;
  /// Whether code copies from or to it as if it lived in the other space.
  bool IsHostSide = false, IsDeviceSide = false;
  bool IsAttached = false;
  /// Its value goes somewhere else, from where it may be released.
  bool Escapes = false;
  /// A function that names it ran out of steps in the code of other files.
  /// That may hide a release, but does not undo one that was seen.
  bool IsInSkippedCode = false;
  /// Each CUDA allocation stored in it, and each call that releases it.
  std::vector<Origin> Allocations;
  llvm::SmallSetVector<std::pair<llvm::StringRef, clang::SourceLocation>, 1>
      Releases;
  /// The functions that release it and do not allocate it again.
  llvm::SmallSetVector<const clang::FunctionDecl *, 2> ReleasedBy;
};

/// What a member always holds.
struct MemberFact {
  Origin From;
  bool HoldsForThis = false, HoldsForAnyObject = false;
};

/// A first run over the unit fills this in. In the second, a method knows that
/// a member "only ever holds device memory" without seeing the constructor.
class MemberHistories {
public:
  using Key = std::pair<const clang::ValueDecl *, unsigned>;

  MemberHistory &of(MemberOrGlobal Which) { return Histories[Which.key()]; }
  const MemberHistory *find(MemberOrGlobal Which) const {
    const auto *Found = Histories.find(Which.key());
    return Found == Histories.end() ? nullptr : &Found->second;
  }
  const llvm::MapVector<Key, MemberHistory> &all() const { return Histories; }

  void noteStore(MemberOrGlobal Into, Origin From, Route By);

  /// Adds what a later run has shown.
  void add(const MemberHistories &Later);
  /// Ends the first run.
  void settle(const clang::SourceManager &Sources);
  bool isSettled() const { return IsSettled; }

  /// What the member always holds, if that is known.
  const Origin *originOf(MemberOrGlobal Which, Route By) const;
  bool isKnown(const clang::ValueDecl *Declaration) const;

  // A run is told nothing but these three.
  llvm::MapVector<Key, MemberFact> &facts() { return Facts; }
  std::vector<Key> attached() const { return Attached.getArrayRef(); }
  std::vector<Key> released() const;

  void transfer(auto &Archive) { Archive(Histories); }

private:
  bool holdsForAnyObject(const clang::FieldDecl &Field,
                         const MemberHistory &History,
                         const clang::SourceManager &Sources) const;

  llvm::MapVector<Key, MemberHistory> Histories;
  llvm::MapVector<Key, MemberFact> Facts;
  llvm::SetVector<Key> Attached;
  bool IsSettled = false;
};

} // namespace cudatidy::flow

#endif
