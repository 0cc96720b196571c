// RUN: check-warnings cuda-missing-sync %s -- --default-stream per-thread
#include "Inputs/common.h"

void defaultStreamNoLongerOrders() {
  float *device = newDevice();
  cudaStream_t stream = newStream();
  produce<<<1, Count>>>(device, Count);
  update<<<1, 32, 0, stream>>>(device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void blockingCopyNoLongerWaits(float *host) {
  float *device = newDevice();
  produce<<<1, Count, 0, newStream()>>>(device, Count);
  MUST(cudaMemcpy(host, device, Bytes, Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void zeroIsThePerThreadStream() {
  float *device = newDevice();
  produce<<<1, Count>>>(device, Count);
  update<<<1, 32, 0, cudaStreamPerThread>>>(device, Count);
}

void legacyStreamByName() {
  float *device = newDevice();
  produce<<<1, Count, 0, newStream()>>>(device, Count);
  update<<<1, 32, 0, cudaStreamLegacy>>>(device, Count);
}

void copyFollowsItsOwnStream(float *host) {
  float *device = newDevice();
  produce<<<1, Count>>>(device, Count);
  MUST(cudaMemcpy(host, device, Bytes, Down));
}
