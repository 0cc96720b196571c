// Turns launches into the plain data that the kernel checks take.

#ifndef CUDA_TIDY_FLOW_CHECKERS_LAUNCHEXPORT_H
#define CUDA_TIDY_FLOW_CHECKERS_LAUNCHEXPORT_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"
#include "kernel/Launch.h"

namespace cudatidy::flow {

class LaunchExport : public Checker {
public:
  explicit LaunchExport(Machine &M) : Checker(M) {
    hear(&LaunchExport::onLaunch);
  }

  std::vector<kernel::Launch> All;

private:
  void onLaunch(const KernelLaunch &Event);
  bool isRefuted();

  using Positions = llvm::SmallVector<size_t, 2>;
  llvm::DenseMap<std::pair<const clang::Expr *, const clang::FunctionDecl *>,
                 Positions>
      BySite;
  /// For each launch in each context: whether some path gives it threads, and
  /// those that were handed on with none.
  std::map<std::pair<const clang::Expr *, const Context *>,
           std::pair<bool, Positions>>
      Emptiness;
  int64_t StepsInVain = 0;
};

} // namespace cudatidy::flow

#endif
