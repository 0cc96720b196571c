// Symbolic values: numbers as polynomials, pointers as places in objects.

#ifndef CUDA_TIDY_FLOW_ENGINE_VALUE_H
#define CUDA_TIDY_FLOW_ENGINE_VALUE_H

#include "symbolic/Polynomial.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <optional>

namespace cudatidy::flow {

struct Origin;
struct Place;

using symbolic::Atom;
using symbolic::IntegerType;
using symbolic::Monomial;
using symbolic::Op;
using symbolic::Polynomial;
using symbolic::Polynomials;
using symbolic::Range;

/// A call or one turn of a loop, inside another. Two paths that come to one
/// expression in one context name its result by the same symbol, which is what
/// lets them merge.
struct Context {
  const Context *Parent = nullptr;
};

/// An unknown number, or an object and its address.
struct Symbol : Atom {
  enum class Kind : uint8_t {
    Variable,
    Temporary,
    Allocation,
    Static, ///< A function, a string literal, or the like.
    Input,  ///< See symbolic::FromInput.
    Opaque,
    Counter, ///< How many turns a loop has made.
    Status,
    Operation,
  };
  Kind Is = Kind::Opaque;
  /// The variable or function; for a number, the one that first held it.
  mutable const clang::ValueDecl *Declaration = nullptr;
  /// The ValueFactory keeps here what it is asked for most often.
  mutable const Place *AsPlace = nullptr;
  /// Whether a join has forgotten something that a test showed about it.
  mutable bool IsBlurred = false;
  /// Whether it stands for different things on the ways into a join.
  mutable bool IsMadeUp = false;
  /// Whether it stands for what the skipped turns of a loop worked out.
  mutable bool IsFromSkippedTurns = false;
  /// The type of the first expression that had it for its value, and that.
  mutable IntegerType Type;
  mutable clang::SourceLocation FirstSeenAt;
  /// The polynomials with it in them that some path has a constraint on.
  mutable llvm::SmallVector<const Polynomial *, 0> TestedIn;
  /// For an object: whether some symbol is LoadedFrom a place in it.
  mutable bool IsLoadedFrom = false;
  /// For an allocation: a variable that held it on some path, and may still.
  mutable const Place *LikelyHolder = nullptr;
  /// Whether an allocator chose it as the size of a padded row.
  mutable bool IsPitch = false;
  /// For a length that a library allows to be any 64-bit number: the call that
  /// first gave it.
  mutable const clang::Expr *LengthAt = nullptr;
  /// For a value that was in memory before we looked: where.
  const Place *LoadedFrom = nullptr;
  /// For a second address of one buffer: its first.
  const Symbol *ViewOf = nullptr;
  /// For an allocation, and for the status that its allocator returned.
  Origin *Made = nullptr;

  /// Whether it is an object that we saw come into being.
  bool isObject() const { return Is <= Kind::Static; }
  const Symbol *buffer() const { return ViewOf ? ViewOf : this; }
  const clang::VarDecl *variable() const {
    return Is == Kind::Variable ? llvm::dyn_cast<clang::VarDecl>(Declaration)
                                : nullptr;
  }
  bool isGlobal() const { return variable() && variable()->hasGlobalStorage(); }
  bool isLocal() const {
    return Is == Kind::Temporary || (Is == Kind::Variable && !isGlobal());
  }
};

/// Every atom of the host analysis is a symbol.
inline const Symbol &symbolOf(const Atom &Of) {
  return static_cast<const Symbol &>(Of);
}

/// The one symbol that a number is, or null.
inline const Symbol *symbolOf(const Polynomial &Of) {
  return static_cast<const Symbol *>(Of.atom());
}

inline auto factorsOf(const Monomial &Term) {
  return llvm::map_range(Term.Factors,
                         [](const Atom *Each) { return &symbolOf(*Each); });
}

/// Adds the unknowns in \p P, those inside operations too.
void collectUnknowns(const Polynomial &P,
                     llvm::SmallPtrSetImpl<const Symbol *> &Into);

/// So many bytes into an object, or into a member of another place. Interned.
struct Place {
  unsigned Id = 0;
  const Symbol *Root = nullptr;
  const Place *Parent = nullptr;
  /// With a Parent: the member, or only its name if it has no declaration.
  const clang::FieldDecl *Field = nullptr;
  llvm::StringRef Part;
  const Polynomial *Offset = nullptr;
  /// Whether this offset or a parent's is not a constant.
  bool IsSymbolic = false;

  const Place *outermost() const { return Parent ? Parent->outermost() : this; }
  bool isWithin(const Place *Outer) const {
    return this == Outer || (Parent && Parent->isWithin(Outer));
  }
};

/// The members that the model gives to objects whose real ones it never sees.
namespace part {
inline constexpr llvm::StringLiteral Data = "<data>", Size = "<size>",
                                     Reserved = "<reserved>", Held = "<held>",
                                     Alive = "<alive>";
} // namespace part

/// What a number measures, as far as its making shows.
enum class Measure : uint8_t {
  Unknown,
  Elements,
  Scaled,      ///< Some number times a small literal.
  Bytes,       ///< A multiple of sizeof(Value::Sized).
  ScaledBytes, ///< The same, with a literal factor that may make up for a type.
  MixedBytes,
  BytesTwice, ///< A size in bytes, times the size of an element again.
};

/// Where a number was put into a type that may not hold it.
struct Narrowing {
  /// Null where it only brings two earlier ones together.
  const Polynomial *Exact = nullptr;
  /// They are equal for the result of arithmetic.
  IntegerType From, To;
  const clang::Expr *At = nullptr;
  std::array<unsigned, 2> Earlier{};
};

/// With neither Number nor Pointer, the value of an uninitialised pointer.
struct Value {
  const Polynomial *Number = nullptr;
  const Place *Pointer = nullptr;
  const clang::Type *Sized = nullptr;
  Measure Measures = Measure::Unknown;
  /// The latest narrowing that went into it; see ValueFactory::narrowing.
  unsigned Narrowed = 0;

  Value() = default;
  Value(const Polynomial *Number) : Number(Number) {}

  bool isUndefined() const { return !Number && !Pointer; }
  bool isBytes() const { return Measures >= Measure::Bytes; }
  bool isZero() const { return Number && Number->is(0); }
  std::optional<int64_t> constant() const {
    return Number ? Number->constant() : std::nullopt;
  }
  /// The object pointed into, or the one symbol that the number is.
  const Symbol *root() const {
    if (Pointer)
      return Pointer->Root;
    return Number ? symbolOf(*Number) : nullptr;
  }
  bool operator==(const Value &Other) const {
    return Number == Other.Number && Pointer == Other.Pointer;
  }
};

} // namespace cudatidy::flow

#endif
