// Integer formulas. Equal formulas are one object, so pointers compare them.

#ifndef CUDA_TIDY_SYMBOLIC_FORMULA_H
#define CUDA_TIDY_SYMBOLIC_FORMULA_H

#include "symbolic/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <vector>

namespace cudatidy::symbolic {

/// What a value can depend on. A search fixes variables in this order.
enum Source : uint8_t {
  /// Chosen outside this code, so that any value that meets the assumptions may
  /// occur: a parameter of an entry point, argc, the result of atoi.
  FromInput = 1,
  /// A fixed value that may obey rules which we cannot see: a member, a global,
  /// the result of an opaque call, a parameter of a kernel with no known
  /// launch.
  FromOpaque = 2,
  /// How many turns a loop has made.
  FromCounter = 4,
  FromBlock = 8,
  FromThread = 16,
  /// Memory, or floating-point arithmetic.
  FromData = 32,
  /// What the analysis lost track of. It may differ between threads.
  FromUnknown = 64,
  /// A variable at the start of some turn, while its loop is being traced.
  FromPlaceholder = 128,

  FromHost = FromInput | FromOpaque,
  FromUnsure = FromData | FromUnknown | FromPlaceholder,
};

struct Node;
using Formula = const Node *;

struct Node {
  Op Is = Op::Constant;
  uint8_t Sources = 0;
  uint16_t Depth = 0;
  /// Operands have lower numbers than what is made of them.
  unsigned Number = 0;
  /// The constant, which function an Op::Data is, or what its maker calls a
  /// variable.
  int64_t Value = 0;
  std::array<Formula, 3> Operands{};
  /// A hash of all that isSame compares.
  size_t Shape = 0;
  Range Bounds;
  mutable Formula Negation = nullptr;

  bool isConstant() const { return Is == Op::Constant; }
  std::optional<int64_t> constant() const {
    return isConstant() ? std::optional(Value) : std::nullopt;
  }
  bool is(int64_t Constant) const { return isConstant() && Value == Constant; }
  bool dependsOn(unsigned Mask) const { return (Sources & Mask) != 0; }
};

using Replacements = llvm::DenseMap<Formula, Formula>;

/// Makes, simplifies and owns formulas.
class Formulas {
public:
  using Number = Formula;

  Formula constant(int64_t Value);
  /// A variable that differs from all others.
  Formula variable(Source From, Range Bounds = {}, int64_t Name = 0);
  Formula data(int64_t Function, Formula First, Formula Second, Range Bounds);
  Formula apply(Op Is, Formula Left, Formula Right);
  Formula apply(Op Is, Formula Left, int64_t Right) {
    return apply(Is, Left, constant(Right));
  }
  Formula select(Formula Test, Formula Then, Formula Else);

  Formula add(Formula A, Formula B) { return apply(Op::Add, A, B); }
  Formula subtract(Formula A, Formula B) {
    return add(A, apply(Op::Mul, B, -1));
  }
  Formula multiply(Formula A, Formula B) { return apply(Op::Mul, A, B); }

  /// Whether a number is not zero. The three functions below take only such.
  Formula truth(Formula F) { return apply(Op::NotEqual, F, int64_t{0}); }
  Formula both(Formula A, Formula B) { return apply(Op::And, A, B); }
  Formula either(Formula A, Formula B) { return apply(Op::Or, A, B); }
  Formula negate(Formula F);

  /// Replaces parts that depend on Mask. Remembers its work in Known.
  Formula substitute(Formula F, Replacements &Known, unsigned Mask);
  /// Makes a formula that others own again here, with Leaf's answers for its
  /// variables. Remembers its work in Known. Null for null.
  Formula copy(Formula F, Replacements &Known,
               llvm::function_ref<Formula(Formula)> Leaf);

  /// Whether an exact value lies outside a type.
  Formula overflows(Formula Exact, IntegerType Type);
  /// F as it would be if nothing wrapped around in 32 bits or more, but for
  /// negative numbers that become unsigned.
  Formula withoutOverflow(Formula F);
  /// The exact value, if F is one that was wrapped to at least so many bits.
  Formula beforeWrapping(Formula F, unsigned Width) const;
  /// See Integers.h.
  bool mayIgnoreOverflow(Formula F, IntegerType Type) const;

  /// A condition that implies F whatever data and unknowns turn out to be.
  Formula surely(Formula F);

  /// By Node::Number.
  llvm::ArrayRef<Formula> all() const { return All; }
  /// Adds a node just as an earlier owner had it, for an owner that makes no
  /// more.
  Formula restore(const Node &Earlier);

private:
  Formula simplify(Op Is, Formula Left, Formula Right);
  Formula simplifyLogic(Op Is, Formula Left, Formula Right);
  Formula intern(Op Is, int64_t Value, std::array<Formula, 3> Operands,
                 Range Bounds);
  /// The operation of F on other operands.
  Formula remake(Formula F, std::array<Formula, 3> Operands);
  Node *allocate();

  llvm::BumpPtrAllocator Memory;
  std::vector<Formula> All;
  llvm::DenseMap<std::tuple<unsigned, int64_t, Formula, Formula, Formula>,
                 Formula>
      Interned;
  Replacements Sure, Unwrapped;
};

/// Every part of the formulas once, operands first. Looks into a part only if
/// Descend agrees.
std::vector<Formula> partsOf(llvm::ArrayRef<Formula> Roots,
                             llvm::function_ref<bool(Formula)> Descend);

/// The variables of the given sources, in the order of their making.
std::vector<Formula> variablesOf(llvm::ArrayRef<Formula> Roots, unsigned Mask);

/// Whether two formulas, which may have different owners or be null, are
/// written alike. Variables are told apart by Node::Value.
bool isSame(Formula A, Formula B);

/// The conditions that a conjunction is made of.
std::vector<Formula> conjunctsOf(Formula F);

} // namespace cudatidy::symbolic

#endif
