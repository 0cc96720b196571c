// RUN: check-warnings cuda-unchecked-launch %s
#include "Inputs/common.h"

void neverFetched(float *data) {
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}launch of 'update' is never fetched{{.*}} [cuda-unchecked-launch]
}

void waitingDoesNotReportABadLaunch(float *data) {
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'update'{{.*}} [cuda-unchecked-launch]
  MUST(cudaDeviceSynchronize());
}

void fetchedOnlyBefore(float *data) {
  MUST(cudaGetLastError());
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'update'{{.*}} [cuda-unchecked-launch]
}

void fetchedAndThrownAway(float *data) {
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'update'{{.*}} [cuda-unchecked-launch]
  cudaGetLastError();
}

template <typename T> __global__ void zero(T *data) { *data = 0; }
template <typename T> void twoInstantiations(T *data) {
  zero<<<1, 1>>>(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'zero'{{.*}} [cuda-unchecked-launch]
}
template void twoInstantiations(int *);
template void twoInstantiations(char *);

void fetched(float *data) {
  produce<<<1, 32>>>(data, Count);
  update<<<1, 32>>>(data, Count);
  MUST(cudaPeekAtLastError());
}

cudaError_t returned(float *data) {
  if (data)
    update<<<1, 32>>>(data, Count);
  return cudaGetLastError();
}

void fetchedOnTheNextTurn(float *data) {
  while (cudaGetLastError() == cudaSuccess)
    update<<<1, 32>>>(data, Count);
}

static void verify() { orThrow(cudaGetLastError()); }
static void finish() { verify(); }
void fetchedByAHelper(float *data) {
  update<<<1, 32>>>(data, Count);
  finish();
}

template <typename T> void launch(T *data) { zero<<<1, 1>>>(data); }
static void launchTwice(int *data) { launch(data), launch(data); }
void fetchedByACaller(int *data) {
  launchTwice(data);
  MUST(cudaGetLastError());
}

void launchInALambda(float *data) {
  auto run = [&] { update<<<1, 32>>>(data, Count); };
  run();
  MUST(cudaGetLastError());
}

void report(const char *file, int line);
void checkInAnotherFile(float *data) {
  update<<<1, 32>>>(data, Count);
  report(__FILE__, __LINE__);
}

void checkFromAMissingHeader(float *data) {
  update<<<1, 32>>>(data, Count);
  getLastCudaError("update");
}

void launchWithAStatus(void **arguments) {
  MUST(cudaLaunchKernel((void *)update, 1, 32, arguments, 0, 0));
}

extern "C" void calledFromOtherFiles(float *data) { update<<<1, 32>>>(data, Count); }
