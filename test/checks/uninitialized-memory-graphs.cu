// A captured launch runs only with its graph.
// RUN: check-warnings cuda-uninitialized-memory %s
// CHECK-NOT: warning
#include "Inputs/common.h"

__global__ void countDown(int *left) { --*left; }

void filledAfterTheCapture(cudaStream_t stream, cudaGraph_t graph, cudaGraphExec_t ready) {
  int *left;
  MUST(cudaMalloc(&left, sizeof(int)));
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  countDown<<<1, 1, 0, stream>>>(left);
  MUST(cudaStreamEndCapture(stream, &graph));
  MUST(cudaMemset(left, 1, sizeof(int)));
  MUST(cudaGraphLaunch(ready, stream));
}
