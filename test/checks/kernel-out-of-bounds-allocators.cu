// An allocator with no body gives as many bytes as it is asked for.
// RUN: check-warnings cuda-kernel-out-of-bounds %s --strict-parse
#include <algorithm>

struct Pool {
  virtual void *allocate(size_t bytes);
  virtual void *allocate(size_t count, size_t each);
  virtual void *at(size_t offset);
};

__global__ void number(int *items) { items[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: with count = 31, thread 31 of block 0 writes 'items[31]'; the buffer holds 31 elements

void atLeastOneBlock(Pool &pool, size_t count) {
  int *items = static_cast<int *>(pool.allocate(count * sizeof(int)));
  number<<<std::max(count / 32, size_t(1)), 32>>>(items);
}

__global__ void fits(int *items) { items[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

void sizedByTheGrid(Pool &pool, size_t count) {
  const size_t blocks = std::max(count / 32, size_t(1));
  fits<<<blocks, 32>>>(static_cast<int *>(pool.allocate(blocks * 32 * sizeof(int))));
}

void countAndSize(Pool &pool) { fits<<<4, 32>>>(static_cast<int *>(pool.allocate(128, sizeof(int)))); }

void offsetIntoAnArena(Pool &pool) { fits<<<4, 32>>>(static_cast<int *>(pool.at(2 * sizeof(int)))); }

__global__ void rows(float *image, int pitch, int height) {
  if (blockIdx.x < height)
    image[blockIdx.x * pitch] = 0;
}

// Nothing in view says that the two heights are one.
void heightUnderTwoNames(int pitch, int allocated, int used) {
  float *image;
  cudaMalloc(&image, pitch * allocated * sizeof(float));
  rows<<<used, 1>>>(image, pitch, used);
}
