// What the checks of kernels have in common.

#ifndef CUDA_TIDY_CHECKS_KERNELCHECK_H
#define CUDA_TIDY_CHECKS_KERNELCHECK_H

#include "CudaCheck.h"
#include "kernel/Verifier.h"

namespace cudatidy {

class KernelCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

protected:
  virtual void verify(const kernel::Subject &Code) = 0;

  clang::DiagnosticBuilder note(clang::SourceLocation At,
                                llvm::StringRef Text) {
    return diag(At, Text, clang::DiagnosticIDs::Note);
  }
  void noteCall(const kernel::Site &Where) {
    if (Where.CalledAt.isValid())
      note(Where.CalledAt, "reached through this call");
  }

private:
  void report(UnitAnalysis &Analysis) final {
    verify({Analysis.unit(), Analysis.flow().Launches, Analysis.statistics()});
  }
};

} // namespace cudatidy

#endif
