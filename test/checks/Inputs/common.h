// The error checks and kernels that the tests of host code share.
#pragma once
#include <algorithm>
#include <array>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <cuda_runtime.h>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#define MUST(call)                                                             \
  do {                                                                         \
    auto mustStatus = (call);                                                  \
    if (mustStatus != 0) {                                                     \
      fprintf(stderr, "%s failed\n", #call);                                   \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

#define TRY(call)                                                              \
  do {                                                                         \
    cudaError_t tryStatus = (call);                                            \
    if (tryStatus != cudaSuccess)                                              \
      return tryStatus;                                                        \
  } while (0)

inline void orThrow(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(status));
}

// The shape of GoogleTest's assertions.
namespace testing {
struct Result {
  bool passed;
  explicit operator bool() const { return passed; }
};
struct Message {};
struct Failure {
  void operator=(const Message &) const;
};
template <typename A, typename B> Result equal(const A &a, const B &b) {
  return Result{a == b};
}
} // namespace testing
#define ASSERT_EQ(a, b)                                                        \
  switch (0)                                                                   \
  case 0:                                                                      \
  default:                                                                     \
    if (const testing::Result outcome = testing::equal(a, b))                  \
      ;                                                                        \
    else                                                                       \
      return testing::Failure() = testing::Message()
#define EXPECT_EQ(a, b)                                                        \
  if (const testing::Result outcome = testing::equal(a, b))                    \
    ;                                                                          \
  else                                                                         \
    testing::Failure() = testing::Message()

static __global__ void produce(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = i;
}

static __global__ void transform(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] + 1;
}

static __global__ void update(float *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    data[i] *= 2;
}

constexpr int Count = 256;
constexpr size_t Bytes = Count * sizeof(float);
constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind Down = cudaMemcpyDeviceToHost;

inline float *newDevice(size_t bytes = Bytes) {
  float *memory;
  MUST(cudaMalloc(&memory, bytes));
  return memory;
}

inline float *newPinned(size_t bytes = Bytes) {
  float *memory;
  MUST(cudaMallocHost(&memory, bytes));
  return memory;
}

inline float *newManaged(size_t bytes = Bytes) {
  float *memory;
  MUST(cudaMallocManaged(&memory, bytes));
  return memory;
}

inline cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  MUST(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

inline cudaEvent_t newEvent() {
  cudaEvent_t event;
  MUST(cudaEventCreate(&event));
  return event;
}

// Other files may point it at either side.
struct View {
  float *data;
};

// Defined in another file.
bool coin();
void inspect(const float *data, int n);
