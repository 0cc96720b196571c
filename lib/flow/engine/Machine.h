// The memory of the path being followed, as the interpreter and checkers see
// it.

#ifndef CUDA_TIDY_FLOW_ENGINE_MACHINE_H
#define CUDA_TIDY_FLOW_ENGINE_MACHINE_H

#include "facts/CallGraph.h"
#include "facts/Counts.h"
#include "facts/EntryPoints.h"
#include "facts/Loops.h"
#include "facts/UnparsedText.h"
#include "flow/engine/EventBus.h"
#include "flow/engine/Events.h"
#include "flow/engine/Surroundings.h"
#include <any>
#include <deque>
#include <set>

namespace cudatidy::flow {

struct Policy {
  bool FollowsUncaughtThrows = false;
  /// Without joins nothing is lost to them, but only small functions finish.
  bool JoinsPaths = true;
};

/// What the analyses of all functions in a unit share.
struct Program {
  Program(const facts::Unit &Unit, Policy Paths)
      : Unit(Unit), Paths(Paths), Calls(Unit.calls()), Counts(Unit.counts()),
        Unparsed(Unit), Loops(Calls, Unit.context()),
        Entries(Unit.entryPoints()) {}

  const facts::Unit &Unit;
  Policy Paths;
  const facts::CallGraph &Calls;
  const facts::Counts &Counts;
  facts::UnparsedText Unparsed;
  facts::Loops Loops;
  const facts::EntryPoints &Entries;
};

/// A value that a caller gave, itself or inside an argument.
struct Passed {
  const clang::Expr *Source = nullptr;
  Value Is;
  const clang::ValueDecl *Parameter = nullptr;
};

/// A call that is being followed.
struct Frame {
  const clang::FunctionDecl *Function = nullptr;
  const Frame *Caller = nullptr;
  /// Null for the outermost function and for destructors.
  const clang::Expr *Call = nullptr;
  const Context *Where = nullptr;
  unsigned Depth = 0;
  /// Whether nothing in the unit calls it.
  bool IsEntryPoint = false;
  /// Whether a framework calls it, as an operator or a plug-in.
  bool IsOperator = false;
  const Place *This = nullptr, *Result = nullptr;
  /// References, objects and captures that live outside the frame.
  llvm::SmallDenseMap<const clang::ValueDecl *, const Place *> Aliases{0};

  llvm::SmallVector<Passed, 4> Given;
  /// The innermost choice between alternatives that is being run.
  mutable Arm Under;
};

/// How far the run of one outermost function has got.
struct Progress {
  /// The functions whose bodies it has entered, and those that it has passed
  /// by.
  llvm::SmallSetVector<const clang::FunctionDecl *, 8> Followed, PassedBy;
  /// The caps that bit and may have cost a finding.
  std::set<llvm::StringRef> Limits;
  bool IsCutShort = false;
};

class Machine {
public:
  Machine(Program &Whole, Surroundings &Around)
      : Whole(Whole), Around(Around), Ast(Whole.Unit.context()) {}

  Program &Whole;
  Surroundings &Around;
  const clang::ASTContext &Ast;
  /// Making a value changes nothing on any path.
  mutable ValueFactory Values;
  State Now;
  const Frame *Current = nullptr;
  const Context *Where = nullptr;
  /// The latest expression that stood as a statement, and so lost its value.
  const clang::Expr *Statement = nullptr;
  mutable Progress Reached;
  EventBus Events;

  /// The objects that end with the expression being evaluated, and their types.
  llvm::SmallVector<std::pair<const Place *, clang::QualType>> Temporaries;
  /// Every allocation so far, on any path.
  std::deque<Origin> Origins;
  /// For a pointer loaded from an array at an unknown index: what it may be.
  llvm::DenseMap<const Symbol *, llvm::SmallSetVector<const Symbol *, 4>> MayBe;

  /// What the effects keep for the whole run: one object of each type.
  template <typename T> T &scratch() {
    std::any &Held = Scratch[keyOfType<T>()];
    return Held.has_value() ? std::any_cast<T &>(Held) : Held.emplace<T>();
  }

  template <typename Event> void raise(const Event &Raised) const {
    Events.raise(Raised);
  }
  /// Raises the loss of what nothing refers to any more, and forgets it.
  void collectLost(clang::SourceLocation At, bool IsEndOfScope);

  /// Whether a path with no join on it comes here, with \p Allocated made. What
  /// is seen on any other is not to be reported.
  bool isOnRealPath(const Origin *Allocated = nullptr) const;
  /// Owns up, in the summary, to a cap that may have cost a finding.
  void noteLimit(llvm::StringLiteral Limit) const {
    Reached.Limits.insert(Limit);
  }

  const Frame &outermost() const;
  /// The innermost destructor that is being run, if any.
  const clang::CXXDestructorDecl *runningDestructor() const;

  /// A new unknown value for what \p Site computes here.
  Value fresh(const void *Site, clang::QualType T = {}, int64_t Tag = 0,
              Symbol::Kind Is = Symbol::Kind::Opaque) const;
  const Place *variable(const clang::VarDecl &Declared);
  /// What a parameter of a running function holds now.
  Value valueOfParameter(const Frame &In,
                         const clang::ParmVarDecl &Parameter) const;
  /// The place pointed to; an unknown one if there is none.
  const Place *target(Value Pointer, const void *Site) const;
  /// The size of a type, as sizeof gives it.
  Value sizeOf(clang::QualType T) const;
  Range rangeOf(clang::QualType T) const;
  Range rangeOf(const Polynomial *P) const {
    return Now.Facts.rangeOf(Values, P);
  }

  Value load(const Place *From, clang::QualType T);
  /// What a place holds, with nothing learned by looking.
  Value peek(const Place *At, clang::QualType T) const;
  void store(const Place *Into, Value New);
  void unbind(const Place *At);
  /// Ends the life of an object.
  void drop(const Symbol *Root);
  /// Copies an object member by member.
  void copy(const Place *Into, const Place *From, clang::QualType T);
  /// Copies the pointers among \p Bytes bytes, which may be null for unknown.
  void copyPointers(const Place *Into, const Place *From,
                    const Polynomial *Bytes);

  /// Others may now keep or release what \p V leads to.
  void escape(Value V);
  void escapeContents(const Place *Of);
  /// Unknown code may have changed the object at \p At.
  void clobber(const Place *At, const void *Site);
  /// The same for globals. \p MayRelease is false for code that releases
  /// nothing scarce.
  void clobberGlobals(const void *Site, bool MayRelease, bool OnlyExternal);

  Value allocate(const clang::Expr &Site, const Origin &Shape,
                 const Polynomial *Bytes, Life Is);
  /// The resource of a pointer, to be changed; made if it has none.
  Resource &edit(const Symbol *Root);
  const Origin *originOf(const Symbol *Root) const {
    const Resource *Known = Now.resource(Root);
    return Known ? Known->From : nullptr;
  }
  /// The last allocation that went into a parameter passed by value.
  const Origin *latestAllocationIntoCopy() const;
  /// The resource of a pointer, if this path has surely released it.
  const Resource *goneResource(const Symbol *Root) const;
  /// Notes the resources that an implicit copy of an owning class duplicates.
  void noteOwnerCopied(const clang::Expr &Copy, const Place *Object);
  /// The size of the buffer that a place is in, if that is known.
  const Polynomial *bytesAround(const Place *At) const;
  Route routeTo(const Place *At) const;

private:
  mutable int64_t ConfirmationSteps = 2'000'000;

  bool mayAlias(const Place *A, const Place *B);
  void describeElement(const Place *From, const Symbol *Loaded);

  void noteLoss(const Binding &Old);
  void escapeRoot(const Symbol *Root, llvm::DenseSet<const Symbol *> &Visited);
  void reviveLoadedFrom(llvm::function_ref<bool(const Place &)> IsChanged);
  void replaceByUnknown(const Binding &Old, const void *Site);

  std::map<const void *, std::any> Scratch;
};

/// Whether a place of the same object is in the same array or member as \p At,
/// or inside one that is.
bool isAround(const Place *Candidate, const Place *At);

/// The bindings of such places.
llvm::SmallVector<Binding> bindingsAround(const State &In, const Place *At);

} // namespace cudatidy::flow

#endif
