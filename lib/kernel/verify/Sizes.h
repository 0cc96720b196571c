// Chooses values for the host's variables under which to look for a fault.

#ifndef CUDA_TIDY_KERNEL_VERIFY_SIZES_H
#define CUDA_TIDY_KERNEL_VERIFY_SIZES_H

#include "kernel/verify/Session.h"
#include <map>
#include <optional>
#include <vector>

namespace cudatidy::kernel {

class AllowedValues {
public:
  AllowedValues(Solver &Logic, Trace &Traced) : Logic(Logic), Traced(Traced) {}

  /// A value close to the wanted one that passes the host's tests of this
  /// variable alone.
  int64_t nearest(Formula Variable, int64_t Wanted);
  /// The same, but a multiple of as few twos as the tests allow.
  int64_t uneven(Formula Variable, int64_t Wanted);

private:
  Formula testsOf(Formula Variable);

  Solver &Logic;
  Trace &Traced;
  std::map<std::pair<Formula, int64_t>, int64_t> Known;
};

/// The host's variables that bear on one access.
struct Unknowns {
  /// Those that make up the buffer's size, and the rest.
  std::vector<Formula> Sizes, Others;
  /// What must hold of them.
  Formula IsPossible = nullptr;
  /// Whether the code has said that the sizes need not be round.
  bool AreUneven = false;
  /// Whether they should fill several blocks.
  bool AreLarge = false;
  /// Whether the fault has to show for every sample, also of free sizes.
  bool MustAllFail = false;
};

/// A fault must not rest on a lucky choice of values that may be related in
/// ways that we cannot see. So it has to show whatever the other variables are
/// and, unless the sizes come from outside, for every sample of the sizes too.
class SizeSampler {
public:
  /// The launch may be null.
  SizeSampler(Session &Search, Trace &Traced, const Launch *From);

  Unknowns classify(Formula Fault, const Buffer &In);
  /// For counts that the code gives, where no buffer's size is in view.
  Unknowns classify(Formula Fault, llvm::ArrayRef<Formula> Counts);
  /// Sizes and a thread for which the fault happens, if it holds widely enough.
  std::optional<Model> findWitness(const Unknowns &Asked, Formula Fault);
  /// Whether the launch passes on one of these variables, or there are none.
  bool isToldOf(Formula Size) const;

private:
  std::optional<Model> threadIn(Formula Fault, const Model &World);
  bool isFree(const Unknowns &Asked) const;
  bool isLimited(Formula Variable) const;
  std::optional<Model> world(const Unknowns &Asked, unsigned Row,
                             unsigned OtherRow);

  Solver &Logic;
  Trace &Traced;
  const Launch *From;
  std::map<Formula, std::optional<Model>> Solved;
  AllowedValues Allowed;
  std::vector<Formula> InBlock;
  /// The variables in the geometry and the arguments. A size that the kernel is
  /// never told is the caller's to get right.
  std::vector<Formula> Passed;
  /// How the grid is got from a size says whether uneven sizes are expected.
  bool RoundsUp = false, RoundsDown = false;
};

/// The sizes of a witness, by the names that the host or the kernel gives them.
NamedValues namesFor(const Trace &Traced, const Model &Values);

/// What the launch, if any, says of a variable of its trace.
const HostUnknown *sourceOf(const Trace &Traced, const Launch *From,
                            Formula Variable);

} // namespace cudatidy::kernel

#endif
