// A quick look at which of CUDA's features a function and its helpers use.

#ifndef CUDA_TIDY_KERNEL_VERIFY_FEATURES_H
#define CUDA_TIDY_KERNEL_VERIFY_FEATURES_H

#include "facts/Unit.h"
#include "kernel/Findings.h"
#include <map>
#include <set>

namespace cudatidy::kernel {

struct Features {
  bool HasBarrier = false, HasShared = false, HasDynamicShared = false;
  bool HasWarpCall = false;
  /// A cast of a pointer or a reference to another type.
  bool Reinterprets = false;
  bool ReadsBlockWidth = false;
  std::array<bool, 3> ReadsThread{}, ReadsGrid{};
  /// For each axis, the longest shared array that the thread's index indexes.
  Triple SharedExtents{};

  Features &operator|=(const Features &Other);
};

class FeatureIndex {
public:
  explicit FeatureIndex(const facts::Unit &Unit) : Unit(Unit) {}

  const Features &of(const clang::FunctionDecl &Definition);
  /// Whether a function that was looked at so far calls this one.
  bool isCalled(const clang::FunctionDecl &Definition) const {
    return Called.contains(&Definition);
  }

private:
  const facts::Unit &Unit;
  std::map<const clang::FunctionDecl *, Features> Known;
  std::set<const clang::FunctionDecl *> Called;
  unsigned Depth = 0;
};

/// The limit that __launch_bounds__ sets, or zero.
int64_t launchBoundOf(const facts::Unit &Unit,
                      const clang::FunctionDecl &Kernel);

/// A small block that the kernel appears to be written for. A fault among a few
/// threads is one among more threads too.
Triple assumedBlock(const Features &Uses, int64_t LaunchBound);

} // namespace cudatidy::kernel

#endif
