// RUN: check-warnings cuda-unchecked-call %s
#include "Inputs/common.h"

void dropped(float *device, cudaStream_t stream, CUdeviceptr address) {
  cudaMemset(device, 0, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}the status of 'cudaMemset' is dropped{{.*}} [cuda-unchecked-call]
  cudaStreamCreate(&stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaStreamCreate'{{.*}} [cuda-unchecked-call]
  cuMemFree(address);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cuMemFree'{{.*}} [cuda-unchecked-call]
}

void inEveryKindOfStatement(int n) {
  if (n)
    cudaSetDevice(0);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaSetDevice'{{.*}} [cuda-unchecked-call]
  for (int i = 0; i < n; ++i)
    cudaDeviceSynchronize();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaDeviceSynchronize'{{.*}} [cuda-unchecked-call]
  switch (n) {
  case 1:
    cudaDeviceReset();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaDeviceReset'{{.*}} [cuda-unchecked-call]
  }
  [] { cudaDeviceSynchronize(); }();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaDeviceSynchronize'{{.*}} [cuda-unchecked-call]
}

#define WAIT() cudaDeviceSynchronize()
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaDeviceSynchronize'{{.*}} [cuda-unchecked-call]
void macroIsOnePlace() {
  WAIT();
  WAIT();
}

template <typename T> void twoInstantiations(T *memory) {
  cudaFree(memory);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaFree'{{.*}} [cuda-unchecked-call]
}
template void twoInstantiations(int *);
template void twoInstantiations(char *);

template <typename T> void neverInstantiated(T *memory) {
  cudaFreeHost(memory);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaFreeHost'{{.*}} [cuda-unchecked-call]
}

cudaError_t used(float *device) {
  MUST(cudaSetDevice(0));
  orThrow(cudaMemset(device, 0, Bytes));
  if (cudaDeviceSynchronize())
    abort();
  while (cudaStreamSynchronize(0) != cudaSuccess)
    ;
  cudaError_t status = ({ cudaSetDevice(1); });
  auto wait = [] { return cudaDeviceSynchronize(); };
  return status ? status : cudaFree(device);
}

void deliberate(float *device) {
  (void)cudaFree(device);
  static_cast<void>(cudaDeviceReset());
}

void idioms(cudaStream_t stream) {
  cudaGetLastError();
  cudaStreamQuery(stream);
}

void allocationsHaveTheirOwnCheck(float *device) {
  cudaMalloc(&device, Bytes);
  cudaMallocHost(&device, Bytes);
}

void lastErrorServesARun(float *device) {
  cudaSetDevice(0);
  cudaMemset(device, 0, Bytes);
  MUST(cudaGetLastError());
}

void lastErrorIsOnlyTheRuntimes(CUdeviceptr address) {
  cuMemFree(address);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cuMemFree'{{.*}} [cuda-unchecked-call]
  MUST(cudaGetLastError());
}

#define CHECKED_IN_DEBUG_BUILDS(call) call
void checkThatIsTurnedOff() { CHECKED_IN_DEBUG_BUILDS(cudaSetDevice(0)); }

void macroFromAMissingHeader() { checkCudaErrors(cudaSetDevice(0)); }

cudaError_t cudaResizeImage(float *image);
void noCudaStatus(float *image) {
  cudaResizeImage(image);
  cudaGetErrorString(cudaSuccess);
  memset(image, 0, 4);
}
