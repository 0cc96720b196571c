// What the searches for faults have in common.

#ifndef CUDA_TIDY_KERNEL_VERIFY_SESSION_H
#define CUDA_TIDY_KERNEL_VERIFY_SESSION_H

#include "kernel/Symbolic.h"
#include "kernel/Verifier.h"
#include "kernel/trace/Trace.h"
#include "kernel/verify/Features.h"
#include "symbolic/Solver.h"
#include "llvm/Support/Timer.h"
#include <memory>

namespace cudatidy::kernel {

/// A setting whose block is a constant.
struct BlockSetting : Setting {
  /// Whether the block is a guess, wholly or in part.
  bool IsAssumed = false;
};

/// One search through one kernel: its instances, and their launches. Its
/// budgets are its own, so what it finds depends on no other kernel or check.
class Session {
public:
  Session(const Subject &Code, llvm::ArrayRef<Root> Instances)
      : Code(Code), Instances(Instances), Uses(Code.features()),
        Logic(Spent.SolverQueries, Spent.SolverUnknown) {}
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  /// Those of all instances.
  std::vector<const Launch *> launches() const;

  /// With the launch's own block. Without a launch, the block is open along the
  /// axes that the kernel reads.
  Setting openSetting(const clang::FunctionDecl &Kernel, const Launch *From);
  /// One for each launch; without any, one with an assumed block.
  /// With WholeWarps, a block of several rows is assumed to be a warp wide.
  std::vector<BlockSetting> settingsOf(const Root &Kernel,
                                       bool WholeWarps = false);
  /// All launches and instances of a kernel share one budget. Once that is
  /// spent, the trace is empty and the summary says so.
  std::unique_ptr<Trace> trace(const clang::FunctionDecl &Kernel,
                               const Setting &Under);

  /// False if the tests on the way to a launch contradict each other.
  bool canHappen(const Launch &Each);
  const Features &featuresOf(const Launch &Each) {
    return Uses.of(*Code.Unit.definition(Each.Kernel));
  }

  const Subject &Code;
  llvm::ArrayRef<Root> Instances;
  FeatureIndex &Uses;
  facts::Statistics Spent;
  Solver Logic;

private:
  int64_t StepsSpent = 0;
};

/// Runs \p Search on each kernel among \p Roots, unless an earlier analysis
/// has.
/// \p Topic tells the search from all others.
template <typename Fault>
std::vector<Fault> searchEach(const Subject &Code, llvm::StringRef Topic,
                              llvm::ArrayRef<Root> Roots,
                              std::vector<Fault> (*Search)(Session &)) {
  const double Start = llvm::TimeRecord::getCurrentTime().getProcessTime();
  using Result = std::pair<std::vector<Fault>, facts::Statistics>;
  std::vector<Fault> All;
  for (const std::vector<Root> &Instances : groupByKernel(Roots)) {
    auto [Found, Spent] = Code.Earlier.recall<Result>(
        std::tuple(Topic, Code.digestOf(Instances)), [&] {
          Session One(Code, Instances);
          std::vector<Fault> Made = Search(One);
          return Result(std::move(Made), One.Spent);
        });
    Code.Statistics.add(Spent);
    llvm::move(Found, std::back_inserter(All));
  }
  Code.Statistics.KernelSeconds +=
      llvm::TimeRecord::getCurrentTime().getProcessTime() - Start;
  return All;
}

/// Of the faults with one key, as several kernels find in a helper, keeps the
/// first.
template <typename Fault, typename Keying>
std::vector<Fault> firstOfEach(std::vector<Fault> All, Keying KeyOf) {
  std::set<std::invoke_result_t<Keying, const Fault &>> Seen;
  llvm::erase_if(
      All, [&](const Fault &Each) { return !Seen.insert(KeyOf(Each)).second; });
  return All;
}

/// Adds that the thread and block indices in a condition lie within the launch.
Formula withinLaunch(Trace &Traced, Formula Condition);
/// The assumptions that bear on these variables, directly or through others.
Formula assumptionsOn(Trace &Traced, std::vector<Formula> Variables);

/// Zero for what the model leaves open.
Triple evaluate(const std::array<Formula, 3> &Axes, const Model &Values);
/// "tile[3][4]" for the element that holds a byte.
std::string spellElement(const Buffer &In, int64_t Byte, const Model &Values);

} // namespace cudatidy::kernel

#endif
