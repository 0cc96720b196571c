// Formulas in a normal form, in which `rows * pitch` is `pitch * rows` and the
// difference of two sizes cancels. Equal polynomials are one object.

#ifndef CUDA_TIDY_SYMBOLIC_POLYNOMIAL_H
#define CUDA_TIDY_SYMBOLIC_POLYNOMIAL_H

#include "symbolic/Formula.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Allocator.h"
#include <array>

namespace cudatidy::symbolic {

struct Polynomial;

/// A variable, or an operation that is no sum or product.
struct Atom {
  unsigned Id = 0;
  /// Of the comparisons there are only Equal and LessEqual, against zero.
  Op Does = Op::Variable;
  Range Bounds;
  /// Which function an Op::Data is. That may lack a second operand.
  int64_t Function = 0;
  const Polynomial *Left = nullptr, *Right = nullptr;
  mutable const Polynomial *AsNumber = nullptr;

  bool isOperation() const { return Does != Op::Variable; }
};

struct Monomial {
  int64_t Coefficient = 0;
  /// Sorted by Id, so that the order of factors in the source does not matter.
  llvm::SmallVector<const Atom *, 2> Factors;
};

struct Polynomial {
  unsigned Id = 0;
  int64_t Constant = 0;
  llvm::SmallVector<Monomial, 1> Terms;
  /// Unless it is a constant, it is Factor * Core + Constant. A core has no
  /// constant, no common factor and a positive first coefficient.
  const Polynomial *Core = nullptr;
  int64_t Factor = 0;
  /// For the owner of the atoms, who may list it under each of them.
  mutable bool IsListed = false;

  std::optional<int64_t> constant() const {
    return Terms.empty() ? std::optional(Constant) : std::nullopt;
  }
  bool is(int64_t N) const { return Terms.empty() && Constant == N; }
  /// The one atom that it is, or null.
  const Atom *atom() const {
    return Constant == 0 && Terms.size() == 1 && Terms[0].Coefficient == 1 &&
                   Terms[0].Factors.size() == 1
               ? Terms[0].Factors[0]
               : nullptr;
  }
};

/// Adds the atoms of \p P, those inside operations too.
void collectAtoms(const Polynomial &P,
                  llvm::SmallPtrSetImpl<const Atom *> &Into);

/// Writes \p P as a formula. \p Leaf gives those of variables and data, and
/// Known remembers the atoms that are done.
Formula formulaOf(const Polynomial &P, Formulas &Make,
                  llvm::DenseMap<const Atom *, Formula> &Known,
                  llvm::function_ref<Formula(const Atom &)> Leaf);

/// Makes each item once for each list of words, and owns it.
template <typename Item> class Interner {
public:
  /// The item of this name, and whether it is new.
  std::pair<Item *, bool> get(llvm::ArrayRef<int64_t> Name) {
    const llvm::CachedHashStringRef Key(bytesOf(Name));
    if (Item *Found = Known.lookup(Key))
      return {Found, false};
    Item *Made = new (Items.Allocate()) Item();
    Known[{bytesOf(Name.copy(Names)), Key.hash()}] = Made;
    return {Made, true};
  }

private:
  static llvm::StringRef bytesOf(llvm::ArrayRef<int64_t> Words) {
    return {reinterpret_cast<const char *>(Words.data()),
            Words.size() * sizeof(int64_t)};
  }

  llvm::DenseMap<llvm::CachedHashStringRef, Item *> Known;
  llvm::SpecificBumpPtrAllocator<Item> Items;
  llvm::BumpPtrAllocator Names;
};

/// Makes, simplifies and owns polynomials. A subclass owns the atoms, so that
/// it can keep more in them.
class Polynomials {
public:
  using Number = const Polynomial *;

  virtual ~Polynomials() = default;

  Number number(int64_t N);
  Number number(const Atom *Of);
  Number zero() { return number(int64_t{0}); }
  Number add(Number A, Number B);
  Number subtract(Number A, Number B);
  Number multiply(Number A, Number B);
  Number scale(Number A, int64_t Factor);
  /// Null unless \p Divisor divides every coefficient.
  Number divideExactly(Number A, int64_t Divisor);
  /// For any Op with two operands, but And and Or.
  Number apply(Op Does, Number A, Number B);
  /// Some function of one or two operands that is not known.
  Number data(int64_t Function, Number A, Number B = nullptr);
  Number isZero(Number A) { return apply(Op::Equal, A, zero()); }
  /// Takes only 0 and 1.
  Number logicalNot(Number A) { return subtract(number(1), A); }
  /// Replaces each variable for which \p With gives a number.
  Number substitute(Number A, llvm::function_ref<Number(const Atom &)> With);

  /// For what must live as long as the polynomials, and needs no destructor.
  llvm::BumpPtrAllocator &memory() { return Memory; }
  /// Higher than any before.
  unsigned nextId() { return NextId++; }

protected:
  /// The same atom for the same arguments, with its Id set.
  virtual Atom *operation(Number Left, Number Right, int64_t Key) = 0;

private:
  Number normalize(int64_t Constant, llvm::SmallVectorImpl<Monomial> &Terms);
  Number fold(Op Does, Number A, Number B);
  Number atomOf(Op Does, int64_t Function, Number A, Number B);

  Interner<Polynomial> All;
  /// From -1 up.
  std::array<Number, 18> SmallNumbers{};
  llvm::BumpPtrAllocator Memory;
  unsigned NextId = 1;
};

} // namespace cudatidy::symbolic

#endif
