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

  static void noteCall(Finding &Found, const kernel::Site &Where) {
    Found.note(Where.CalledAt, "reached through this call");
  }
  static llvm::StringRef verbOf(bool Writes) {
    return Writes ? "writes" : "reads";
  }

private:
  void analyse(UnitAnalysis &Analysis) final { verify(Analysis.deviceCode()); }
};

} // namespace cudatidy

#endif
