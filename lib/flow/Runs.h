// Chooses the functions to follow from their start, and keeps what each shows.

#ifndef CUDA_TIDY_FLOW_RUNS_H
#define CUDA_TIDY_FLOW_RUNS_H

#include "flow/checkers/base/Findings.h"
#include "flow/effects/Runtime.h"
#include "kernel/Launch.h"
#include "memo/Memory.h"

namespace cudatidy::flow {

/// All that comes of following one function.
struct Run {
  Progress Reached;
  Dealings Seen;
  Findings Reported;
  std::vector<kernel::Launch> Launches;
  uint64_t LinkedSteps = 0;
  bool IsComplete = true;
  /// All that it has looked at, for a later analysis to compare.
  std::vector<memo::Closure> Read;
};

using Outcomes = llvm::MapVector<const facts::FunctionTraits *, Run>;

class Runs {
public:
  Runs(CudaProgram &Whole, facts::Statistics &Statistics,
       memo::Memory &Earlier);

  /// The first pass, which learns what the members hold.
  void followEach();
  /// The second, which is told that.
  void followUsersOfMembers();
  /// As much of the first pass as it takes to have every launch. False if it
  /// shows anything else, so that both passes are due.
  bool followToLaunches();

  Outcomes All;

private:
  void add(const facts::FunctionTraits &Function);
  void follow(llvm::ArrayRef<const facts::FunctionTraits *> Functions);

  CudaProgram &Whole;
  facts::Statistics &Statistics;
  memo::Memory &Earlier;
  std::vector<const facts::FunctionTraits *> Chosen;
  /// Of what the members always hold, once that is known.
  std::optional<memo::Digest> Settled;
  llvm::DenseSet<const clang::FunctionDecl *> Followed;
  uint64_t LinkedStepsLeft;
};

} // namespace cudatidy::flow

#endif
