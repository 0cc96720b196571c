// RUN: check-warnings cuda-index-overflow %s

#include <assert.h>
#include <limits.h>
#include <stdint.h>

__global__ void rows(float *out, int width) {
  // CHECK: :[[@LINE+1]]:7: warning: with height = 131072, width = 131072, this offset into 'out' reaches {{[0-9]+}} in block {{[0-9]+}}, but is computed as 'unsigned'; widen a factor to 64 bits
  out[blockIdx.x * width + threadIdx.x] = 0;
}
void wide_sizes(float *out, int64_t height, int64_t width) {
  // CHECK: :[[@LINE+2]]:10: note: 'height' has 64 bits here
  // CHECK: :[[@LINE+1]]:3: note: launched here
  rows<<<height, 256>>>(out, width);
}

// Hazards of one file are shown together.
__global__ void narrowed(float *out, int64_t stride) {
  // CHECK: :[[@LINE+1]]:15: note: this has only 32 bits too
  int start = blockIdx.x * stride;
  out[start] = 0;
}

__global__ void widened_too_late(float *out, int stride) {
  // CHECK: :[[@LINE+1]]:18: note: this has only 32 bits too
  size_t start = blockIdx.x * stride;
  out[start] = 0;
}

__global__ void widened_once(float *out, const float *in, int width) {
  // CHECK: :[[@LINE+1]]:7: note: this has only 32 bits too
  out[blockIdx.x * width] = in[int64_t(blockIdx.x) * width];
}

__global__ void counts(float *out, size_t n) {
  // CHECK: :[[@LINE+1]]:3: note: this has only 32 bits too
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += blockDim.x * gridDim.x)
    out[i] = 0;
}

__global__ void fixed(char *out, int width) {
  int row = blockIdx.x;
  // CHECK: :[[@LINE+1]]:7: warning: this offset into 'out' reaches {{[0-9]+}} in block {{[0-9]+}}, but is computed as 'int'
  out[row * width] = 0;
}
void in_view(char *out) { fixed<<<50000, 1>>>(out, 50000); }

size_t bytes_needed() {
  int length = 800000000;
  cudaFree(0);
  // CHECK: :[[@LINE+1]]:10: warning: this size is 2400000000, which does not fit 'int'
  return 3 * length * sizeof(short);
}

// Correct programs, and those that give no sign of large sizes.

__global__ void plain(float *out, int width) {
  out[blockIdx.x * width + threadIdx.x] = 0;
}
void plain_sizes(float *out, int height, int width) {
  plain<<<height, 256>>>(out, width);
}

__global__ void pixels(float *out, int width, int height) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < width && y < height)
    out[y * width + x] = 0;
}
void image(float *out, size_t width, size_t height) {
  pixels<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(out, width, height);
}

__global__ void bounded(float *out, int width) {
  out[blockIdx.x * width + threadIdx.x] = 0;
}
void tested(float *out, int64_t height, int64_t width) {
  assert(height * width < INT_MAX);
  bounded<<<height, 256>>>(out, width);
}

__global__ void widened(float *out, int width) {
  out[int64_t(blockIdx.x) * width + threadIdx.x] = 0;
}
void in_time(float *out, int64_t height, int64_t width) {
  widened<<<height, 256>>>(out, width);
}

__global__ void narrow_output(float *out, const float *in, int width, int few) {
  out[blockIdx.x * few] = in[int64_t(blockIdx.x) * width];
}

__global__ void hashed(const float *table, float *out, uint64_t seed) {
  unsigned key = blockIdx.x * seed;
  out[threadIdx.x] = table[key * 2654435761u >> 24];
}

void random_size(void **buffer) {
  unsigned seed = 12345;
  cudaMalloc(buffer, (seed * 2654435761u >> 20) * sizeof(float));
}

__global__ void flat(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
void one_size(float *out, int64_t n) { flat<<<(n + 255) / 256, 256>>>(out, n); }

__global__ void small_bound(float *out, size_t n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += blockDim.x * gridDim.x)
    out[i] = 0;
}
void from_int(float *out, int n) { small_bound<<<64, 256>>>(out, n); }

__global__ void along_a_row(float *out, int64_t width) {
  for (int column = threadIdx.x; column < width; column += blockDim.x)
    out[blockIdx.x * width + column] = 0;
}

__global__ void perBatch(float *out, size_t batches) { out[blockIdx.x] = batches; }
void narrowedOnlyForTheGrid(float *out, size_t batches) {
  const int blocks = batches;
  perBatch<<<blocks, 1>>>(out, batches);
}

void narrowedAndAlsoTheBlock(float *out, size_t columns) {
  const int factors = columns;
  perBatch<<<1, factors>>>(out, factors);
}

__global__ void wideSlicesOfNarrowRows(float *volume, int3 size) {
  const int i = threadIdx.x + blockIdx.x * blockDim.x;
  const int j = threadIdx.y + blockIdx.y * blockDim.y;
  const int k = threadIdx.z + blockIdx.z * blockDim.z;
  if (i < size.x && j < size.y && k < size.z)
    volume[uint64_t(i) * uint64_t(size.z * size.y) + uint64_t(j * size.z + k)] = 0;
}
