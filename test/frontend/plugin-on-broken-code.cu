// Stock clang-tidy has no stand-ins. After a missing header it instantiates no
// templates, and the checks must put up with what is left.
// REQUIRES: nvcc
// UNSUPPORTED: sanitized
// RUN: for side in host device; do \
// RUN:   not clang-tidy -load %plugin '--checks=-*,cuda-*' %s -- --cuda-$side-only -nocudalib \
// RUN:     --cuda-path=$(dirname $(dirname $(command -v nvcc))) | FileCheck %s; done

#include "missing.h"
#include <vector>

template <class T> struct Buffer {
  T *data;
  Unknown size;
  ~Buffer() { cudaFree(data); }
};
struct Incomplete;
struct Holder : Absent {
  Incomplete part;
  Buffer<float> buffer;
};

__global__ void step(Holder holder, Buffer<int> *buffer, Unknown n) {
  __shared__ Incomplete tile[UNKNOWN];
  if (threadIdx.x < n)
    __syncthreads();
  tile[threadIdx.x] = holder.part + buffer->data[sizeof(Holder)];
}

void run(std::vector<Buffer<float>> all, Incomplete *unknown) {
  Holder holder, *onDevice;
  CHECK(cudaMalloc(&onDevice, sizeof(Holder)));
  cudaMalloc((void **)&unknown, sizeof(*unknown));
  for (auto &each : all)
    cudaMemcpy(onDevice + 1, &each, sizeof each, kind);
  step<<<grid, dim3(1, undefined)>>>(holder, nullptr, 1 +);
  cudaDeviceSynchronize();
  // CHECK: :[[@LINE-1]]:{{.*}} [cuda-unchecked-call]
}
