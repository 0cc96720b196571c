// RUN: check-warnings cuda-divergent-barrier,cuda-shared-memory-race,cuda-launch-config %s

__global__ void work() {}

__global__ void barrier_among_errors(REAL *values, int n) {
  int i = blockIdx.x * UNDEFINED_WIDTH + threadIdx.x;
  if (i < n) {
    values[i] = undeclared(values[i]);
    // CHECK: :[[@LINE+1]]:5: warning: only some threads of a block reach this barrier
    __syncthreads();
  }
}

__global__ void broken_test(int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < UNDEFINED_SIZE)
    // CHECK: :[[@LINE+1]]:5: warning: only some threads
    __syncthreads();
  int block = i / UNDEFINED_WIDTH;
  if (block < n)
    __syncthreads();
  if (threadIdx.x < UNDEFINED_WIDTH)
    __syncthreads();
}

__global__ void barrier_may_be_lost(float *a) {
  __shared__ float s[64];
  s[threadIdx.x] = a[0];
  UNDEFINED_BARRIER();
  a[1] = s[0];
  missing::sync(missing::block());
  s[threadIdx.x] = a[2];
}

struct Pipeline {
  cudaStream_t Streams[2];
  size_t Bytes;
  void run(cudaStream_t stream) {
    // CHECK: :[[@LINE+1]]:9: warning: this kernel is launched with a stream as its size of dynamic shared memory
    work<<<1, dim3(4, 4), stream>>>();
    // CHECK: :[[@LINE+1]]:9: warning: this kernel is launched with a stream
    work<<<1, 32, Streams[1]>>>();
    work<<<1, 32, Bytes>>>();
    work<<<1, 32, 0, stream>>>();
  }
};
