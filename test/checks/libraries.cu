// RUN: check-warnings 'cuda-*,-cuda-unchecked-*,-cuda-unmapped-*' %s
// REQUIRES: nvcc
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

void blasOnHostMemory(cublasHandle_t handle, float *y) {
  float x[Count] = {}, alpha = 2;
  MUST(cublasSaxpy(handle, Count, &alpha, x, 1, y, 1));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'x'{{.*}} [cuda-host-pointer-on-device]
}

void deviceResultInHostMode(const float *x) {
  cublasHandle_t handle;
  float *norm = newDevice();
  MUST(cublasCreate(&handle));
  MUST(cublasSnrm2(handle, Count, x, 1, norm));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'norm'{{.*}} [cuda-device-pointer-on-host]
  cublasDestroy(handle);
  cudaFree(norm);
}

void hostScalarInDeviceMode(cublasHandle_t handle, float *x) {
  float alpha = 2;
  MUST(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  MUST(cublasSscal(handle, Count, &alpha, x, 1));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'alpha'{{.*}} [cuda-host-pointer-on-device]
}

void hostArrayOfBatches(cublasHandle_t handle, float *matrix, int *info) {
  float *batch[] = {matrix};
  MUST(cublasSgetrfBatched(handle, 4, batch, 4, nullptr, info, 1));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'batch'{{.*}} [cuda-host-pointer-on-device]
}

void handlePerCall(float *x) {
  cublasHandle_t handle;
  float alpha = 2;
  MUST(cublasCreate(&handle));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'handle'{{.*}} [cuda-resource-leak]
  MUST(cublasSscal(handle, Count, &alpha, x, 1));
}

void planPerFrame(cufftComplex *signal) {
  cufftHandle plan;
  for (int frame = 0; frame < 1000; ++frame) {
    MUST(cufftPlan1d(&plan, Count, CUFFT_C2C, 1));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'plan'{{.*}} [cuda-resource-leak]
    MUST(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD));
  }
  cufftDestroy(plan);
}

void destroyedPlan(cufftComplex *signal) {
  cufftHandle plan;
  MUST(cufftPlan1d(&plan, Count, CUFFT_C2C, 1));
  cufftDestroy(plan);
  MUST(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'plan'{{.*}} [cuda-use-after-free]
}

void randomNumbersIntoAVector(curandGenerator_t generator) {
  std::vector<float> noise(Count);
  MUST(curandGenerateUniform(generator, noise.data(), Count));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'noise'{{.*}} [cuda-host-pointer-on-device]
}

void vectorCopySwapped() {
  float host[Count], *device = newDevice();
  MUST(cublasSetVector(Count, sizeof(float), device, 1, host, 1));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
  cudaFree(device);
}

void blasDoesNotWait(cublasHandle_t handle) {
  float alpha = 2, *x = newManaged();
  MUST(cublasSscal(handle, Count, &alpha, x, 1));
  printf("%f", x[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'x'{{.*}} [cuda-missing-sync]
  cudaFree(x);
}

void handleOnAnotherStream(cublasHandle_t handle) {
  float alpha = 2, *x = newDevice();
  cudaStream_t first = newStream(), second = newStream();
  MUST(cublasSetStream(handle, second));
  produce<<<1, Count, 0, first>>>(x, Count);
  MUST(cublasSscal(handle, Count, &alpha, x, 1));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'x'{{.*}} [cuda-missing-sync]
  cudaFree(x);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

float hostResultBlocks() {
  cublasHandle_t handle;
  float norm, *x = newManaged();
  MUST(cublasCreate(&handle));
  produce<<<1, Count>>>(x, Count);
  MUST(cublasSnrm2(handle, Count, x, 1, &norm));
  norm += x[0];
  cublasDestroy(handle);
  cudaFree(x);
  return norm;
}

void deviceResultInDeviceMode(cublasHandle_t handle, const float *x) {
  float *norm = newDevice();
  MUST(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  MUST(cublasSnrm2(handle, Count, x, 1, norm));
  cudaFree(norm);
}

void modeOfTheCallersHandle(cublasHandle_t handle, float *x) {
  float onHost = 2, *onDevice = newDevice();
  MUST(cublasSscal(handle, Count, coin() ? &onHost : onDevice, x, 1));
  cudaFree(onDevice);
}

void streamOfTheCallersHandle(cublasHandle_t handle, cudaStream_t stream) {
  float alpha = 2, *x = newManaged();
  MUST(cublasSscal(handle, Count, &alpha, x, 1));
  MUST(cudaStreamSynchronize(stream));
  printf("%f", x[0]);
  cudaFree(x);
}

void matrixThatIsNotRead(cublasHandle_t handle, float *a, float *c) {
  float one = 1, zero = 0;
  MUST(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 4, 4, &one, a, 4, &zero, nullptr, 4, c, 4));
}
