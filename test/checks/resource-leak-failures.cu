// A leak that needs a CUDA call to fail is a hazard, unless it also happens without.
// RUN: check-warnings cuda-resource-leak %s --min-impact=fault
#include "Inputs/common.h"

bool onlyAfterAFailure(float **out) {
  float *first;
  if (cudaMalloc(&first, Bytes) != cudaSuccess)
    return false;
  if (cudaMalloc(out, Bytes) != cudaSuccess)
    return false;
  return cudaFree(first) == cudaSuccess;
}

bool always(float **out) {
  float *first;
  if (cudaMalloc(&first, Bytes) != cudaSuccess)
    // CHECK: :[[@LINE-1]]:7: warning: device memory 'first' leaks when 'always' returns [
    return false;
  if (cudaMalloc(out, Bytes) != cudaSuccess)
    return false;
  return true;
}
