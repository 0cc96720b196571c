// RUN: check-warnings cuda-shared-memory-race %s

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void neighbour(float *a) {
  __shared__ float s[128];
  s[threadIdx.x] = a[threadIdx.x];
  // CHECK: :[[@LINE+2]]:20: warning: thread 127 reads shared 's[0]', which thread 0 writes, with no barrier in between
  // CHECK: :[[@LINE-2]]:3: note: thread 0 writes it here; put __syncthreads() between the two
  a[threadIdx.x] = s[(threadIdx.x + 1) % 128];
}

__global__ void broadcast(float *a) {
  __shared__ float scale;
  if (threadIdx.x == 0)
    scale = a[0];
  // CHECK: :[[@LINE+1]]:21: warning: thread 1 reads shared 'scale', which thread 0 writes
  a[threadIdx.x] *= scale;
}

__global__ void transpose(float *out, const float *in, int n) {
  __shared__ float tile[16][17];
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < n && y < n)
    tile[threadIdx.y][threadIdx.x] = in[y * n + x];
  // CHECK: :[[@LINE+1]]:20: warning: thread (0, 2) reads shared 'tile[0][2]', which thread (2, 0) writes
  out[x * n + y] = tile[threadIdx.x][threadIdx.y];
}

__global__ void next_turn_overwrites(float *out, const float *in, int tiles) {
  __shared__ float tile[64];
  float sum = 0;
  for (int t = 0; t < tiles; ++t) {
    // CHECK: :[[@LINE+1]]:5: warning: thread 0 writes shared 'tile[0]', which thread 32 reads
    tile[threadIdx.x] = in[t * 64 + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < 64; ++k)
      // CHECK: :[[@LINE+1]]:14: note: thread 32 reads it here, one turn of the loop earlier
      sum += tile[k];
  }
  out[threadIdx.x] = sum;
}

__global__ void reduction_without_barrier(float *a) {
  extern __shared__ float partial[];
  partial[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half >>= 1)
    if (threadIdx.x < half)
      // CHECK: :[[@LINE+1]]:7: warning: thread {{.*}} shared 'partial[{{.*}}]'
      partial[threadIdx.x] += partial[threadIdx.x + half];
}

__global__ void scan_in_place(int *a) {
  __shared__ int s[256];
  s[threadIdx.x] = a[threadIdx.x];
  for (int offset = 1; offset < 256; offset *= 2) {
    __syncthreads();
    if (threadIdx.x >= offset)
      // CHECK: :[[@LINE+1]]:7: warning: thread 31 writes shared 's[31]', which thread 32 reads
      s[threadIdx.x] += s[threadIdx.x - offset];
  }
}

__global__ void histogram_read_early(const unsigned char *in, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[in[threadIdx.x]], 1);
  // CHECK: :[[@LINE+1]]:22: warning: thread {{.*}} reads shared 'bins[
  out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void lost_update(int *out) {
  __shared__ int count;
  // CHECK: :[[@LINE+1]]:3: warning: thread 0 writes shared 'count', which thread 1 reads
  count++;
}

__device__ void fill(float *into, float value) { into[threadIdx.x] = value; }
__device__ float first(const float *from) {
  // CHECK: :[[@LINE+1]]:10: warning: thread 1 reads shared 'staged[0]'
  return *from;
}
__global__ void through_helpers(float *a) {
  __shared__ float staged[32];
  fill(staged, a[threadIdx.x]);
  // CHECK: :[[@LINE+1]]:20: note: reached through this call
  a[threadIdx.x] = first(staged);
}

template <typename T, int Size> __global__ void never_instantiated(T *a) {
  __shared__ T s[Size];
  s[threadIdx.x] = a[threadIdx.x];
  // CHECK: :[[@LINE+1]]:20: warning: thread {{.*}} reads shared 's[
  a[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

#define PRODUCT(a, b) ((a) * (b))
__global__ void warp_sums(const float *in, float *out) {
  __shared__ float sums[32];
  float sum = in[PRODUCT(blockIdx.x, blockDim.x) + threadIdx.x];
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] = sum;
  unsigned mask = __ballot_sync(~0u, threadIdx.x < 4);
  if (threadIdx.x < 4)
    // CHECK: :[[@LINE+1]]:17: warning: thread 1 reads shared 'sums[1]', which thread 32 writes
    out[mask] = sums[threadIdx.x];
}

__device__ void operator+=(float2 &sum, float2 more) { sum.x += more.x; }
__global__ void through_operator() {
  __shared__ float2 sums[32];
  // CHECK: :[[@LINE+1]]:3: warning: thread 0 writes shared 'sums[0]', which thread 1 reads
  sums[threadIdx.x] += sums[threadIdx.x ^ 1];
}

__global__ void sort_steps(unsigned ascending) {
  __shared__ int keys[64];
  for (unsigned stride = 32; stride > 0; stride /= 2) {
    unsigned at = 2 * threadIdx.x - (threadIdx.x & (stride - 1));
    if (threadIdx.x < 32 && (keys[at] > keys[at + stride]) == ascending)
      // CHECK: :[[@LINE+1]]:7: warning: thread {{.*}} writes shared 'keys[
      keys[at] = 0;
  }
}

// Correct from here on.

__global__ void private_counters(const int *bits, int *out) {
  __shared__ int counts[64 * 2];
  counts[2 * threadIdx.x] = counts[2 * threadIdx.x + 1] = 0;
  ++counts[2 * threadIdx.x + bits[threadIdx.x]];
  out[threadIdx.x] = counts[2 * threadIdx.x];
}

__global__ void own_slots(float *a) {
  __shared__ float s[256][2];
  __shared__ float2 pairs[256];
  s[threadIdx.x][0] = a[0];
  s[threadIdx.x][1] = s[threadIdx.x][0];
  pairs[threadIdx.x].x = 1;
  a[1] = pairs[threadIdx.x ^ 1].y;
}

__global__ void tree_reductions(float *a) {
  __shared__ float s[256];
  unsigned t = threadIdx.x;
  s[t] = a[t];
  for (unsigned half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (t < half)
      s[t] += s[t + half];
  }
  if (t == 0)
    a[0] = s[0];
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    if (t % (2 * step) == 0)
      s[t] += s[t + step];
    __syncthreads();
  }
}

__global__ void double_buffered(int *a, int n) {
  __shared__ int s[2][64];
  int from = 0;
  s[0][threadIdx.x] = a[threadIdx.x];
  for (int step = 0; step < n; ++step) {
    __syncthreads();
    s[1 - from][threadIdx.x] = s[from][63 - threadIdx.x];
    from = 1 - from;
  }
  a[threadIdx.x] = s[from][threadIdx.x];
}

__global__ void swapped_pointers(int *a) {
  __shared__ int one[64], other[64];
  int *from = one, *to = other;
  for (int step = 0; step < 9; ++step) {
    to[threadIdx.x] = from[63 - threadIdx.x];
    __syncthreads();
    int *old = from;
    from = to;
    to = old;
  }
}

__global__ void within_a_warp(float *a) {
  __shared__ float s[64];
  s[threadIdx.x] = a[threadIdx.x];
  __syncwarp();
  a[threadIdx.x] = s[threadIdx.x ^ 1];
  __syncthreads();
  volatile float *v = s;
  if (threadIdx.x < 16) {
    v[threadIdx.x] += v[threadIdx.x + 16];
    v[threadIdx.x] += v[threadIdx.x + 8];
  }
}

__device__ void raise_to(int *highest, int value) {
  int seen = *highest;
  while (seen < value)
    seen = atomicCAS(highest, seen, value);
}
__global__ void atomics(int *a) {
  __shared__ int total, highest;
  atomicAdd(&total, a[threadIdx.x]);
  atomicSub(&total, 1);
  raise_to(&highest, a[threadIdx.x]);
  raise_to(&highest, 0);
}

__global__ void all_store_the_same(float *a, int n) {
  __shared__ int size;
  size = n * 2;
  a[threadIdx.x] = size;
}

__global__ void parts_of_one_block(float *a, int width) {
  extern __shared__ float whole[];
  float *second = whole + width;
  whole[threadIdx.x] = a[0];
  a[1] = second[threadIdx.x];
}

__global__ void scattered_by_data(const int *slots, float *a) {
  __shared__ float s[64];
  s[slots[threadIdx.x]] = 1;
  a[threadIdx.x] = s[slots[threadIdx.x]];
}

__device__ void defined_elsewhere();
__global__ void other_ways_to_wait(float *a) {
  __shared__ float s[64];
  s[threadIdx.x] = a[0];
  cg::this_thread_block().sync();
  a[1] = s[0];
  asm volatile("bar.sync 0;");
  s[threadIdx.x] = a[2];
  defined_elsewhere();
  a[3] = s[0];
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 10000
  __syncthreads();
#endif
  s[threadIdx.x] = a[4];
}

__host__ __device__ void own_slot(int &slot) {
#ifdef __CUDA_ARCH__
  slot = threadIdx.x;
#else
  slot = 0;
#endif
}
__global__ void differs_on_the_host() {
  __shared__ float s[64];
  int slot;
  own_slot(slot);
  s[slot] += 1;
}

__global__ void one_or_the_other(float *a, bool loads) {
  __shared__ float s[64];
  if (loads)
    s[threadIdx.x] = a[0];
  else
    a[1] = s[0];
}
