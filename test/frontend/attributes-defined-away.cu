// RUN: check-warnings cuda-memcpy-direction %s --strict-parse
// CHECK-NOT: warning

#ifndef FROM_THE_BUILD
#define __host__
#define __device__
#endif

static __device__ int counter;

int fetch() {
  int value = 0;
  cudaMemcpyFromSymbol(&value, counter, sizeof value);
  return value;
}
