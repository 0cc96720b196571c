// RUN: check-warnings cuda-resource-leak %s
#include "Inputs/common.h"

int main() {
  float *in, *out;
  cudaEvent_t event;
  MUST(cudaMalloc(&in, Bytes));
  MUST(cudaMalloc(&out, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'out'{{.*}} [cuda-resource-leak]
  MUST(cudaEventCreate(&event));
  if (coin())
    return 1;
  transform<<<1, Count>>>(in, out, Count);
  MUST(cudaFree(in));
  return 0;
}
