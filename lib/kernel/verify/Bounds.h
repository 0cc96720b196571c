// The searches for accesses out of bounds, one for each kind of evidence.

#ifndef CUDA_TIDY_KERNEL_VERIFY_BOUNDS_H
#define CUDA_TIDY_KERNEL_VERIFY_BOUNDS_H

#include "kernel/verify/Counts.h"
#include "kernel/verify/Sizes.h"

namespace cudatidy::kernel {

/// One trace of a kernel, with or without a launch.
class BoundsFinder {
public:
  BoundsFinder(Session &Search, Trace &Traced, const Launch *From);

  // Bounds.cpp.
  /// Whether the buffer's size is in view, and tied to what the kernel is told.
  bool knowsSizeOf(const Buffer &In) const;
  std::optional<OutOfBounds> checkSize(const Event &Made, bool BeforeStart);

  // ImpliedBounds.cpp.
  std::optional<OutOfBounds> checkGrid(const Event &Access);
  std::optional<OutOfBounds> checkBlock(const Event &Access);
  std::optional<OutOfBounds> checkLeastGrid(const Event &Access);
  std::optional<OutOfBounds> checkTests(const Event &Access);
  std::optional<OutOfBounds> checkBelowZero(const Event &Access);

  // Overlaps.cpp.
  std::vector<OutOfBounds> checkCarvedArrays();

private:
  /// That a thread of the launch makes the access and meets a condition,
  /// whatever the data is.
  Formula happens(const Event &Access, Formula Condition);
  Event withTestedData(const Event &Access);
  std::optional<Model> wheneverMade(const Event &Access, Formula Fault);
  OutOfBounds describe(const Event &Access, const Model &Values) const;

  std::optional<OutOfBounds> reaches(const Event &Access,
                                     const Expansion &Index,
                                     const Expansion &Count, bool HasSpare,
                                     llvm::ArrayRef<Formula> Counts);
  std::vector<Formula> countsAround(const Event &Access, const Expansion &Index,
                                    Formula Count);
  bool maySayRound() const;
  bool endsAt(const Event &Access, const Limit &Tested);
  bool onlyReadsPast(const Limit &Tested);
  bool isGuardedElsewhere(const Event &Access, const Limit &Tested);
  std::optional<Model> overruns(const Event &Access, const Buffer &Next);

  Session &Search;
  Trace &Traced;
  Formulas &Make;
  const Launch *From;
  SizeSampler Samples;
  std::vector<Limit> Limits;
  std::array<std::optional<Rounding>, 3> Roundings;
  /// Takes each optional pointer to be given.
  Replacements AllPresent;
  std::map<const Limit *, bool> ReadsPast;
};

} // namespace cudatidy::kernel

#endif
