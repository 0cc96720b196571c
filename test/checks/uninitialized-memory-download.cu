// RUN: check-warnings cuda-uninitialized-memory %s
#include "Inputs/common.h"

void wrongBuffer(float *host) {
  float *result, *spare;
  MUST(cudaMalloc(&result, Bytes));
  MUST(cudaMalloc(&spare, Bytes));
  produce<<<1, Count>>>(result, Count);
  MUST(cudaMemcpy(host, spare, Bytes, cudaMemcpyDeviceToHost));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'cudaMemcpy' copies 'spare' to the host, but nothing has written that buffer since it was allocated [cuda-uninitialized-memory]
  // CHECK: :[[@LINE-4]]:{{.*}} note: 'spare' is allocated here
}

void byAKernel(float *host) {
  float *result;
  MUST(cudaMalloc(&result, Bytes));
  produce<<<1, Count>>>(result, Count);
  MUST(cudaMemcpy(host, result, Bytes, cudaMemcpyDeviceToHost));
}

extern "C" int cublasFillAll(void *handle, float *const *batch);

void throughATableOfPointers(void *handle, float *host, float **table) {
  float *result;
  MUST(cudaMalloc(&result, Bytes));
  float *batch[] = {result};
  MUST(cudaMemcpy(table, batch, sizeof batch, cudaMemcpyHostToDevice));
  cublasFillAll(handle, table);
  MUST(cudaMemcpy(host, result, Bytes, cudaMemcpyDeviceToHost));
}

void fillElsewhere(float *data);
void byUnseenCode(float *host) {
  float *result;
  MUST(cudaMalloc(&result, Bytes));
  fillElsewhere(result);
  MUST(cudaMemcpy(host, result, Bytes, cudaMemcpyDeviceToHost));
}

void filledOnlyInSomeModes(float *host, int dimensions) {
  float *depth;
  MUST(cudaMalloc(&depth, Bytes));
  float *scratch = nullptr;
  if (dimensions == 3) {
    MUST(cudaMalloc(&scratch, Bytes));
    produce<<<1, Count>>>(depth, Count);
  }
  MUST(cudaMemcpy(host, depth, Bytes, cudaMemcpyDeviceToHost));
  cudaFree(depth);
  cudaFree(scratch);
}
