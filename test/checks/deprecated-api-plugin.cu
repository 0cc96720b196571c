// Stock clang-tidy has no compatibility header, so that CUDA 13 leaves these
// names undeclared, and Clang takes some of them for typos.
// UNSUPPORTED: sanitized
// RUN: clang-tidy -load %plugin --checks='-*,cuda-deprecated-*' %s -- \
// RUN:   -x c++ -isystem "$(cuda-include)" > %t.cpp.out || true
// RUN: FileCheck %s --implicit-check-not='[cuda-' < %t.cpp.out
// RUN: clang-tidy -load %plugin --checks='-*,cuda-deprecated-*' %s -- \
// RUN:   -x c -isystem "$(cuda-include)" > %t.c.out || true
// RUN: FileCheck %s --implicit-check-not='[cuda-' < %t.c.out
#include <cuda_runtime.h>

int undeclared(struct cudaDeviceProp *properties, size_t limit) {
  cudaThreadSynchronize();
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaThreadSynchronize' {{.*}} [cuda-deprecated-api]
  cudaThreadSetLimit(cudaLimitStackSize, limit);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaThreadSetLimit' {{.*}} [cuda-deprecated-api]
  if (cudaGLSetGLDevice(0) != cudaSuccess)
    // CHECK: :[[@LINE-1]]:7: warning: 'cudaGLSetGLDevice' {{.*}} [cuda-deprecated-gl-interop]
    return properties->maxTexture1DLinear;
  // CHECK: :[[@LINE-1]]:24: warning: {{.*}}'maxTexture1DLinear' {{.*}} [cuda-deprecated-api]
  return properties->memoryClockRate;
  // CHECK: :[[@LINE-1]]:22: warning: {{.*}}'memoryClockRate' {{.*}} [cuda-deprecated-api]
}
