// The kernels of a unit with their launches, as all searches share them.

#ifndef CUDA_TIDY_KERNEL_SUBJECT_H
#define CUDA_TIDY_KERNEL_SUBJECT_H

#include "facts/Statistics.h"
#include "facts/Unit.h"
#include "kernel/Launch.h"
#include "kernel/verify/Features.h"
#include "memo/Memory.h"

namespace cudatidy::kernel {

/// A function to trace as a kernel, and the distinct launches of it.
struct Root {
  const clang::FunctionDecl *Function = nullptr;
  std::vector<const Launch *> Launches;
};

/// The instances of each template, and each other function alone.
std::vector<std::vector<Root>> groupByKernel(llvm::ArrayRef<Root> Roots);

class Subject {
public:
  Subject(const facts::Unit &Unit, llvm::ArrayRef<Launch> Launches,
          facts::Statistics &Statistics, memo::Memory &Earlier)
      : Unit(Unit), Launches(Launches), Statistics(Statistics),
        Earlier(Earlier), Uses(Unit) {}

  /// The kernels with their valid launches, and the device functions that
  /// nothing calls, as far as they have a feature. Of a template's instances,
  /// those that bring a new value of some argument come first.
  std::vector<Root> rootsWith(bool Features::*Wanted) const;
  /// Every kernel, in the same order.
  const std::vector<Root> &kernels() const;
  /// Every launch, valid or not, in order and each as a root of its own. Its
  /// function may be null or have no body.
  std::vector<Root> eachLaunch() const;

  FeatureIndex &features() const { return Uses; }
  memo::Digest digestOf(llvm::ArrayRef<Root> Instances) const;

  const facts::Unit &Unit;
  llvm::ArrayRef<Launch> Launches;
  facts::Statistics &Statistics;
  memo::Memory &Earlier;

private:
  const std::vector<Root> &launchedKernels() const;

  mutable FeatureIndex Uses;
  mutable std::optional<std::vector<Root>> Launched, Kernels;
  mutable llvm::DenseMap<const Launch *, memo::Digest> Digests;
};

} // namespace cudatidy::kernel

#endif
