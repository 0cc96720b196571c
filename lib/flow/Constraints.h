// What the tests on a path have established about its numbers.

#ifndef CUDA_TIDY_FLOW_CONSTRAINTS_H
#define CUDA_TIDY_FLOW_CONSTRAINTS_H

#include "flow/Pool.h"
#include "flow/SharedList.h"

namespace cudatidy::flow {

/// The values that a polynomial may have. It has no constant, no common factor
/// and a positive first coefficient, so `i < n` and `n > i` meet in one entry.
struct Constraint {
  const Polynomial *Of = nullptr;
  Range Within;
  llvm::SmallVector<int64_t, 2> Except;

  uint64_t key() const { return Of->Id; }
  bool allows(int64_t N) const {
    return Within.contains(N) && !llvm::is_contained(Except, N);
  }
  bool operator==(const Constraint &) const = default;
};

class Constraints {
public:
  Range rangeOf(Pool &Values, const Polynomial *P) const;

  /// Whether \p P is not zero, if that is known.
  std::optional<bool> truthOf(Pool &Values, const Polynomial *P) const;

  /// Records that \p P is or is not zero. False if that cannot be.
  bool assume(Pool &Values, const Polynomial *P, bool IsTrue);

  /// The number of polynomials, statuses aside, of which the two say different
  /// things. With at most one, joining them loses nothing.
  unsigned distance(const Constraints &Other) const;

  /// Keeps what holds here or in \p Other.
  void join(const Constraints &Other);

  llvm::ArrayRef<Constraint> all() const { return Known.items(); }

private:
  Range rangeOf(Pool &Values, const Polynomial *P, unsigned Depth) const;
  Range rangeOf(Pool &Values, const Symbol &S, unsigned Depth) const;
  bool excludesZero(Pool &Values, const Polynomial *P) const;
  bool restrict(Pool &Values, const Polynomial *P, Range To, bool ExceptZero);

  SharedList<Constraint> Known;
};

} // namespace cudatidy::flow

#endif
