// RUN: check-warnings cuda-divergent-barrier,cuda-shared-memory-race %s
//
// What a launch adds to the checks that need none.

#include <assert.h>

__global__ void wider_than_tested() {
  if (threadIdx.x < 256)
    // CHECK-DAG: :[[@LINE+1]]:5: warning: only some threads of a block reach this barrier: thread 0 can wait here while thread 256 skips it
    __syncthreads();
}
void wide() { wider_than_tested<<<1, 512>>>(); }

__global__ void tests_grid_index(int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    // CHECK-DAG: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
}
void size_happens_to_fit() { tests_grid_index<<<4, 256>>>(1024); }

__global__ void across_warps(float *a) {
  __shared__ float s[64];
  s[threadIdx.x] = a[threadIdx.x];
  __syncwarp();
  // CHECK-DAG: :[[@LINE+1]]:20: warning: thread 63 reads shared 's[0]', which thread 0 writes
  a[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
void two_warps(float *a) { across_warps<<<1, 64>>>(a); }

__global__ void after_warp_steps(float *a) {
  __shared__ float s[8][2];
  for (int row = 0; row < 8; ++row) {
    float sum = __shfl_down_sync(~0u, a[row], 1);
    if (threadIdx.x % 32 == 0)
      s[row][threadIdx.x / 32] = sum;
  }
  // CHECK-DAG: :[[@LINE+1]]:20: warning: thread 0 reads shared 's[0][1]', which thread 32 writes
  a[threadIdx.x] = s[0][1];
}
void warp_steps(float *a) { after_warp_steps<<<1, 64>>>(a); }

__global__ void reversed(float *a, int n) {
  extern __shared__ float values[];
  values[threadIdx.x] = a[threadIdx.x];
  // CHECK-DAG: :[[@LINE+1]]:20: warning: thread 31 reads shared 'values[0]', which thread 0 writes
  a[threadIdx.x] = values[n - 1 - threadIdx.x];
}
void block_is_size(float *a, int n) { reversed<<<1, n, n * 4>>>(a, n); }

// Correct from here on.

__global__ void one_warp(float *a) {
  __shared__ float s[64];
  s[threadIdx.x] = a[threadIdx.x];
  __syncwarp();
  a[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
__global__ void one_thread(float *a) {
  __shared__ float sum;
  sum += a[0];
}
__global__ void all_pass(int n) {
  if (threadIdx.x < n)
    __syncthreads();
}
__global__ void even_turns(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    __syncthreads();
}
__global__ void host_asserts(int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    __syncthreads();
}
void fitting(float *a, int n) {
  one_warp<<<1, 32>>>(a);
  one_thread<<<1, 1>>>(a);
  all_pass<<<1, n>>>(n);
  even_turns<<<1, 128>>>(1024);
  assert(n % 128 == 0);
  host_asserts<<<n / 128, 128>>>(n);
}
