// A handle that comes from elsewhere is no evidence of a second stream.
// RUN: check-warnings cuda-wrong-stream %s
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <cufft.h>

void blas(cublasHandle_t handle, float *x, float *y, const float *alpha) {
  cublasSaxpy(handle, Count, alpha, x, 1, y, 1);
  produce<<<1, Count>>>(y, Count);
}

cufftHandle planOf(int size);
void transform(float *data) {
  const cufftHandle plan = planOf(Count);
  cufftExecC2C(plan, (cufftComplex *)data, (cufftComplex *)data, CUFFT_FORWARD);
  produce<<<1, Count>>>(data, Count);
}

struct Solver {
  cublasHandle_t handle;
  cudaStream_t stream;
  void step(float *x, float *y, const float *alpha);
};
void Solver::step(float *x, float *y, const float *alpha) {
  cublasSetStream(handle, stream);
  cublasSaxpy(handle, Count, alpha, x, 1, y, 1);
  produce<<<1, Count>>>(y, Count);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'produce' goes to the default stream, although 'cublasSaxpy{{.*}}' uses the same memory on another
}
