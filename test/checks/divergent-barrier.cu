// RUN: check-warnings cuda-divergent-barrier %s

#include <assert.h>
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void under_bounds_test(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    a[i] = 1;
    // CHECK: :[[@LINE+2]]:5: warning: only some threads of a block reach this barrier: thread 0 can wait here while thread 1 skips it
    // CHECK: :[[@LINE-3]]:9: note: this test differs between threads; keep the work under it and move the barrier out
    __syncthreads();
    // CHECK: :[[@LINE+1]]:5: note: this barrier depends on the same test
    __syncthreads();
  }
}

#define INDICES()                                                              \
  int row = __umul24(blockIdx.y, 16) + threadIdx.y;                            \
  int column = (blockIdx.x << 4) | threadIdx.x
#define BARRIER __syncthreads()
__global__ void through_macros(int rows, int columns) {
  INDICES();
  bool inside = row < rows && column < columns;
  if (inside)
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    BARRIER;
}

__global__ void grid_stride(float *a, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += blockDim.x * gridDim.x)
    // CHECK: :[[@LINE+2]]:5: warning: only some threads
    // CHECK: note: this test differs between threads; give all threads the same number of turns
    __syncthreads();
}

__global__ void last_turn_is_partial(float *a) {
  for (int i = threadIdx.x; i < 1000; i += blockDim.x)
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
}

__global__ void after_continue(int n) {
  for (int step = 0; step < n; ++step) {
    if (threadIdx.x < step)
      continue;
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
  }
}

__global__ void before_break(const int *keys, int *found) {
  for (int step = 0; step < 8; ++step) {
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
    if (keys[threadIdx.x * 8 + step] == 0)
      break;
  }
  found[threadIdx.x] = 1;
}

__global__ void until_converged(float *x) {
  float error = x[threadIdx.x];
  while (error > 1e-3f) {
    error *= 0.5f;
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
  }
}

__device__ void waits() {
  // CHECK: :[[@LINE+1]]:3: warning: only some threads
  __syncthreads();
}
__device__ int lane() { return threadIdx.x % 32; }
__global__ void in_helper() {
  if (lane() == 0)
    // CHECK: :[[@LINE+1]]:5: note: reached through this call
    waits();
}

__device__ void returns_early(int n) {
  if (threadIdx.x >= n)
    return;
  // CHECK: :[[@LINE+1]]:3: warning: only some threads
  __syncthreads();
}
__global__ void goes_on_after_helper(float *a, int n) {
  returns_early(n);
  a[threadIdx.x] = 0;
}

__global__ void in_switch() {
  switch (threadIdx.x & 3) {
  case 0:
    break;
  default:
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
  }
}

__global__ void groups(int n) {
  cg::thread_block block = cg::this_thread_block();
  if (block.thread_rank() < n)
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    block.sync();
  if (cg::tiled_partition<32>(block).meta_group_rank() == 0)
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    cg::sync(block);
}

template <typename T, int Width, typename Index>
__global__ void never_instantiated(T *a, Index n) {
  Index i = blockIdx.x * Width + threadIdx.x;
  if (i < n)
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
}

__device__ void never_called(float *a, int n) {
  if (threadIdx.x < n)
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
}

// Correct from here on.

__global__ void uniform(const int *sizes, int n, bool flag) {
  if (flag)
    __syncthreads();
  if (blockIdx.x * blockDim.x < n)
    __syncthreads();
  for (int i = 0; i < sizes[blockIdx.x]; ++i)
    __syncthreads();
}

__global__ void leaves_for_good(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  __syncthreads();
  for (int step = 0; step < n; ++step) {
    if (a[i + step] < 0)
      return;
    __syncthreads();
  }
}

__global__ void leaves_in_else(int n) {
  if (threadIdx.x < n)
    __syncthreads();
  else
    return;
  __syncthreads();
}

__device__ void whole_body(int n) {
  if (threadIdx.x >= n)
    return;
  __syncthreads();
}
__global__ void leaves_through_helper(int n) { whole_body(n); }

__global__ void after_branches(float *a, int n) {
  if (threadIdx.x == 0)
    a[0] = 0;
  else if (threadIdx.x > n || a[threadIdx.x] > 0)
    a[1] = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    if (a[i] == 0)
      break;
  }
  do {
    if (threadIdx.x)
      break;
  } while (0);
  __syncthreads();
}

__global__ void index_cancels(int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / blockDim.x < n)
    __syncthreads();
  if (threadIdx.x < blockDim.x)
    __syncthreads();
  int base = threadIdx.x;
  base = blockIdx.x;
  if (base < n)
    __syncthreads();
}

__global__ void turns_come_out_even(int tiles, int n) {
  for (int i = threadIdx.x; i < tiles * blockDim.x; i += blockDim.x)
    __syncthreads();
  assert(n % blockDim.x == 0);
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    __syncthreads();
}

__global__ void agreed_on(const float *a) {
  __shared__ bool again;
  do {
    if (threadIdx.x == 0)
      again = a[0] > 0;
    __syncthreads();
  } while (again);
  while (__syncthreads_or(a[threadIdx.x] > 0))
    __syncthreads();
}

__global__ void only_a_warp() {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x < 32) {
    __syncwarp();
    warp.sync();
  }
}

__device__ void sync_group(cg::thread_group group) { group.sync(); }
__global__ void only_a_tile() {
  cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), 16);
  if (threadIdx.x < 16)
    sync_group(tile);
}

template <int Threads, int Items> __global__ void sized_by_template() {
  for (int i = threadIdx.x; i < Threads * Items; i += Threads)
    __syncthreads();
}

__global__ void never_started(float *a, int n) {
  if (threadIdx.x < n)
    __syncthreads();
}
void switched_off(float *a, int n) {
  if (false)
    never_started<<<1, n>>>(a, n);
}

__constant__ int paddedLength;
__global__ void count_in_constant_memory(float *a) {
  for (int i = threadIdx.x; i < paddedLength; i += blockDim.x) {
    a[i] = 0;
    __syncthreads();
  }
}

__global__ void anyWidth(float *out, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += blockDim.x * gridDim.x) {
    out[i] = 0;
    __syncthreads();
  }
}
// The count is a multiple of the block, whose width is no power of two.
void theWidthsThatAreLeft(float *out, int rows, int width) {
  switch (width) {
  case 1: case 2: case 4: case 8: case 16: case 32:
    break;
  default:
    if (width < 64)
      anyWidth<<<rows, width>>>(out, rows * width);
  }
}
