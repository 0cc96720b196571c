// Everything that is known at one point of one path.

#ifndef CUDA_TIDY_FLOW_ENGINE_STATE_H
#define CUDA_TIDY_FLOW_ENGINE_STATE_H

#include "flow/engine/CheckerStates.h"
#include "flow/engine/Constraints.h"
#include "models/Provenance.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Stmt.h"
#include <string>

namespace cudatidy::flow {

// The engine carries these two for its Surroundings, and never looks inside.
struct Backlog;
struct Placement;

/// A member or global, or with Depth 1 the elements of the array it points to.
struct MemberOrGlobal {
  const clang::ValueDecl *Declaration = nullptr;
  unsigned Depth = 0;

  std::pair<const clang::ValueDecl *, unsigned> key() const {
    return {Declaration, Depth};
  }
  explicit operator bool() const { return Declaration; }
  bool operator==(const MemberOrGlobal &) const = default;
};

/// The member that a place is, if any.
MemberOrGlobal memberAt(const Place &At);
/// The member that a pointer was loaded from or last stored in.
MemberOrGlobal homeOf(const Symbol &Pointer);

/// How code reaches the object whose member it names.
enum class Route : uint8_t { This, Global, Pointer, Local };

/// One arm of an `if`.
struct Arm {
  const clang::IfStmt *Branch = nullptr;
  bool Outcome = false;
};

/// Where a resource came from. The same on every path.
struct Origin : models::Provenance {
  enum class Source : uint8_t {
    Allocator,
    New,
    Container,
    Borrowed, ///< From a function that only lends it.
    CopySide, ///< Only its use in a copy tells where it lives.
  };

  Source By = Source::Allocator;

  /// The call in the code that asked for it, and the one inside any wrappers.
  clang::SourceLocation At, InnerAt;
  const clang::FunctionDecl *AskedIn = nullptr, *MadeIn = nullptr;
  /// The wrappers between those two, innermost first, each with its call.
  llvm::SmallVector<
      std::pair<const clang::FunctionDecl *, clang::SourceLocation>, 0>
      HandedOutBy;
  /// The innermost choice between alternatives that the allocator stands in.
  Arm Under;
  /// The variable that first held it; failing that, the call that gave it.
  std::string Name, CallName;

  /// The type that `new` made.
  clang::QualType Type;
  const clang::Expr *SizeArgument = nullptr;
  bool IsSizedInBytes = false;
  /// The type whose sizeof is in the size.
  const clang::Type *Sized = nullptr;
  /// Its size is in the wrong unit, or a copy has gone past its end.
  mutable bool HasWrongSize = false;
  const Symbol *Status = nullptr;
  /// The call whose status, in the end, is that of the allocator.
  clang::SourceLocation StatusAt;
  /// The member that it was last stored in.
  MemberOrGlobal HeldIn;
  /// Whether any path has looked at its status or compared it with null.
  bool IsTested = false;
  bool IsUsed = false;
  bool WentIntoParameter = false;
  /// Whether its two addresses were compared with each other.
  bool HasOneAddress = false;

  /// For what outlives its run, and so has no Status. See memo::Archive.
  void transfer(auto &Archive) {
    Archive(static_cast<Provenance &>(*this), By, At, InnerAt, AskedIn, MadeIn,
            HandedOutBy, Under, Name, CallName, Type, SizeArgument,
            IsSizedInBytes, Sized, HasWrongSize, StatusAt, HeldIn, IsTested,
            IsUsed, WentIntoParameter, HasOneAddress);
  }
};

enum class Life : uint8_t {
  Owned, ///< This code must release it.
  Alive, ///< Someone else may keep or release it.
  Released,
  Reset, ///< Gone with all others of its kind.
};

/// What a path knows about a buffer or handle.
struct Resource {
  const Symbol *Of = nullptr;
  const Origin *From = nullptr;
  const Polynomial *Bytes = nullptr;
  Life Is = Life::Alive;
  /// Code that we cannot see knows its address and may change its contents.
  bool IsExposed = false;
  const clang::CXXDestructorDecl *ReleasedBy = nullptr;
  const Placement *Placed = nullptr;
  /// A release that failed may be tried again.
  const Symbol *ReleaseStatus = nullptr;
  clang::SourceLocation ReleasedAt;
  /// Where an object that owns it was copied member by member.
  clang::SourceLocation CopiedAt;

  uint64_t key() const { return Of->Id; }
  bool operator==(const Resource &) const = default;
  bool isGone() const { return Is == Life::Released || Is == Life::Reset; }
  void markReleased(clang::SourceLocation At) {
    Is = Life::Released;
    ReleasedAt = At;
  }
};

struct Binding {
  const Place *At = nullptr;
  Value Holds;

  /// Sorting by this puts the bindings of one object side by side.
  static uint64_t keyOf(const Symbol *Root, unsigned PlaceId) {
    return (uint64_t{Root->Id} << 32) | PlaceId;
  }
  uint64_t key() const { return keyOf(At->Root, At->Id); }
};

/// A branch that the path took and that no join has undone.
struct Decision {
  std::shared_ptr<const Decision> Earlier;
  const clang::IfStmt *Branch = nullptr;
  bool Outcome = false;
  unsigned Length = 0;
};

/// Where control is going.
struct Jump {
  enum class Kind : uint8_t { None, Break, Continue, Goto, Return, Throw, End };
  Kind Is = Kind::None;
  /// The label or case.
  const clang::Stmt *Target = nullptr;
  clang::SourceLocation From;
};

struct State {
  SharedMap<Binding, 32> Store;
  SharedMap<Resource> Resources;
  std::shared_ptr<Backlog> Pending;
  Constraints Facts;
  std::shared_ptr<const Decision> Trail;
  CheckerStates Remembered;
  Jump Going;
  /// A reference to a resource was dropped since the last search for leaks.
  bool MayHaveLost = false;
  /// An error-check macro or a throw is leaving the current function.
  bool IsOnErrorPath = false;

  bool isRunning() const { return Going.Is == Jump::Kind::None; }
  const Resource *resource(const Symbol *Of) const {
    return Of ? Resources.find(Of->buffer()->Id) : nullptr;
  }
  const Binding *binding(const Place *At) const {
    return Store.find(Binding::keyOf(At->Root, At->Id));
  }
  /// Valid until the store changes.
  llvm::ArrayRef<Binding> bindingsOf(const Symbol *Root) const {
    return Store.groupOf(Binding::keyOf(Root, 0));
  }

  /// Whether the path has shown that a status, which may be null, is an error.
  bool isError(ValueFactory &Values, const Symbol *Status) const {
    return Status && Facts.truthOf(Values, Values.number(Status)) == true;
  }

  /// Whether the path has shown that a pointer is null or was never allocated.
  bool hasFailed(ValueFactory &Values, const Symbol *Pointer) const {

    return Facts.truthOf(Values, Values.number(Pointer)) == false ||
           (Pointer->Made && isError(Values, Pointer->Made->Status));
  }
};

using States = std::vector<State>;

} // namespace cudatidy::flow

#endif
