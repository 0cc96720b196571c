// Resources whose last reference a path loses.

#ifndef CUDA_TIDY_FLOW_CHECKERS_LEAKS_H
#define CUDA_TIDY_FLOW_CHECKERS_LEAKS_H

#include "flow/checkers/RecentStatuses.h"
#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct Leak {
  enum class When : uint8_t {
    ScopeEnds,
    Throws,
    Returns,
    TurnEnds,
    JumpsOut,
    AllocatedAgain,
    Overwritten,
    /// The program ends with frees, of which this one's should be one.
    MissingFromFrees,
    ProgramEnds,
    /// A member or global, which its clean-up leaves out.
    ForgottenAmongOthers,
    Forgotten,
  };
  When Is;
  std::string Noun, Releaser;
  /// The function that is left, or that forgets it.
  std::string Function;
  clang::SourceLocation LostAt;
  bool IsAfterError = false;
  /// It is lost as a function returns that the program runs only once.
  bool IsOnce = false;
  /// It happens in the code's own answer to a CUDA call that failed.
  bool FollowsFailure = false;
};

/// What the code gives to a release function elsewhere, and here to none.
struct Unpaired {
  std::string Allocator, Releaser;
  clang::SourceLocation PairedAt;
};

class Leaks : public Checker {
public:
  explicit Leaks(Machine &M);

private:
  void onLoss(const Loss &Event);
  void onProcessEnd(const ProcessEnd &End);
  void onRelease(const Release &Call);
  void onAllocation(const Allocation &Event);
  void onTransfer(const Transfer &Event);
  void onLaunch(const KernelLaunch &);
  void onApiCall(const ApiCall &Event);
  void onAccess(const Access &What);
  void onUnseenTest(const UnseenTest &Event);
  void onFork(const Fork &Event);

  void endFrees();
  bool mayHaveFailed(const Origin &From);
  bool mustBeReleased(const Resource &Each);
  bool isMissingFromFrees(const Origin &From, Value Code) const;
  Leak::When occasionOf(const Loss &Event, bool LeavesFunction) const;
  Finding *reportLeak(const Origin &From, Leak::When Is,
                      clang::SourceLocation At, bool IsAfterError);
  void reportAtExit(const Origin &From, clang::SourceLocation At, Value Code);

  RecentStatuses Statuses;
  /// The first test after code that we cannot see was given an allocation's
  /// status. One of its outcomes may mean failure, and we do not know which.
  struct Verdict {
    const Polynomial *Test = nullptr;
    /// The outcome on a path that lost the resource.
    std::optional<bool> LostWhen;
  };
  llvm::DenseMap<const Origin *, Verdict> Verdicts;
  llvm::SmallPtrSet<const Origin *, 2> AwaitVerdict;
};

/// Finds the members and globals that clean-up code forgets.
void findForgottenMembers(const CudaProgram &Whole, Findings &Into);

/// Finds the members that an assignment operator overwrites unreleased.
void findOverwrittenMembers(const CudaProgram &Whole, Findings &Into);

void findUnpairedAllocations(const CudaProgram &Whole, Findings &Into);

} // namespace cudatidy::flow

#endif
