// DEFINE: %{option} = --config='{CheckOptions: {cuda-resource-leak
// RUN: check-warnings cuda-resource-leak %s
// RUN: env PREFIXES=ERROR,CHECK check-warnings cuda-resource-leak %s %{option}.ReportOnErrorPaths: true}}'
// RUN: env PREFIXES=CHECK,EXIT check-warnings cuda-resource-leak %s %{option}.ReportAtExit: true}}'
#include "Inputs/common.h"

cudaError_t macroReturnsEarly() {
  float *work;
  TRY(cudaMalloc(&work, Bytes));
  // ERROR: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  TRY(cudaMemset(work, 0, Bytes));
  return cudaFree(work);
}

void checkThrows() {
  float *work;
  orThrow(cudaMalloc(&work, Bytes));
  // ERROR: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  orThrow(cudaMemset(work, 0, Bytes));
  cudaFree(work);
}

void returnsByHand() {
  float *work;
  if (cudaMalloc(&work, Bytes) != cudaSuccess)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
    return;
  if (cudaMemset(work, 0, Bytes) != cudaSuccess)
    return;
  cudaFree(work);
}

int main() {
  float *work;
  MUST(cudaMalloc(&work, Bytes));
  // EXIT: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  produce<<<1, Count>>>(work, Count);
}
