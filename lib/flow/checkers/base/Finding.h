// What the flow analysis finds, as plain data. The checks put it into words.

#ifndef CUDA_TIDY_FLOW_CHECKERS_BASE_FINDING_H
#define CUDA_TIDY_FLOW_CHECKERS_BASE_FINDING_H

#include "flow/engine/State.h"
#include "clang/Basic/Diagnostic.h"
#include <any>
#include <string>
#include <typeindex>
#include <variant>
#include <vector>

namespace cudatidy::flow {

namespace step {
/// A resource comes into being, or into view.
struct Makes {
  /// Empty if no variable holds it here.
  std::string Name;
  std::string Noun, Allocator;
  Origin::Source By;
  bool IsMemory, IsCuda;
};
/// A call hands out what its function has allocated.
struct HandsOut {
  std::string Function, Receiver;
};
struct Declares {
  enum class As : uint8_t { Local, Managed, OnDevice, OnHost };
  std::string Name;
  As Lives;
};
struct Registers {};
struct Branches {
  std::string Condition;
  bool Outcome;
};
/// A call on the way to the function that holds the warning.
struct CallsHere {};
/// A call between the warning and the fault.
struct PassesOn {
  std::string Function;
};
struct Happens {
  std::string Function, Through;
};
struct KernelUses {};
struct Instantiates {
  std::string Function;
};
} // namespace step

struct Step {
  clang::SourceLocation At;
  std::variant<step::Makes, step::HandsOut, step::Declares, step::Registers,
               step::Branches, step::CallsHere, step::PassesOn, step::Happens,
               step::KernelUses, step::Instantiates>
      Does;
};
using Story = std::vector<Step>;

/// Tells a type of fault, or of checker, from the others.
using TypeName = llvm::StringRef;

/// What sites of one kind have in common: a place, and perhaps the allocation
/// or the name that they are about.
struct Cause {
  TypeName Of;
  clang::SourceLocation At, AllocatedAt;
  std::string Subject;

  bool operator<(const Cause &Other) const {
    return std::tie(Of, At, AllocatedAt, Subject) <
           std::tie(Other.Of, Other.At, Other.AllocatedAt, Other.Subject);
  }
};

/// One site of one fault.
struct Finding {
  /// One of the structs in a checker's header.
  std::any Fault;
  clang::SourceLocation At;
  /// The name of the pointer or handle.
  std::string Subject;
  /// Where the subject came from, how the path came to the warning, and how it
  /// went on from there to the fault.
  Story Source, Way, Inside;

  struct Repair {
    clang::CharSourceRange Old;
    std::string New;
    /// The checker that offers it.
    TypeName By;
    bool IsSafe = false;
  };
  std::optional<Repair> Fix;

  /// For a fault reported at the call of a helper: where it happens inside.
  clang::SourceLocation InnerAt;
  /// Sites with one cause are shown as one: the places in a function that touch
  /// a buffer, say.
  flow::Cause Cause;
  /// Of the findings of one kind at one place, that of the lowest rank is kept.
  uint8_t Rank = 0;
  /// What many findings may have in common although each has a cause of its
  /// own: the jump that skips a clean-up, or a function that tests nothing.
  clang::SourceLocation Among;

  TypeName kind() const { return Fault.type().name(); }
  template <typename Kind> const Kind *as() const {
    return std::any_cast<Kind>(&Fault);
  }
  template <typename Kind> Kind *as() { return std::any_cast<Kind>(&Fault); }
  /// Gives it the cause that findings of its kind have at \p Place.
  void blame(clang::SourceLocation Place,
             clang::SourceLocation AllocatedAt = {}) {
    Cause = {kind(), Place, AllocatedAt};
  }
};

} // namespace cudatidy::flow

#endif
