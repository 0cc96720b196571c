// RUN: check-warnings cuda-launch-config,cuda-kernel-out-of-bounds %s

__global__ void work() {}
__global__ void __launch_bounds__(128) bounded() {}
template <int Threads> __global__ void __launch_bounds__(Threads) tuned() {}

__device__ float *scratch() {
  extern __shared__ float storage[];
  return storage;
}
__global__ void staged(bool stages) {
  if (stages)
    scratch()[threadIdx.x] = 0;
}

void too_many_threads() {
  dim3 block(32, 32);
  block.z = 2;
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: a block of 2048 threads is over the limit of 1024 [
  work<<<1, block>>>();
}

void past_a_limit() {
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: the block's z dimension is 128, and must be from 1 to 64
  work<<<1, dim3(1, 1, 128)>>>();
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: the grid's y dimension is 100000, and must be from 1 to 65535
  work<<<dim3(1, 100000), 32>>>();
}

void rounded_down_to_zero() {
  int n = 100;
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: the grid's x dimension is 0
  work<<<n / 256, 256>>>();
}

void zero_for_unused_axis(int n) {
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: the block's y dimension is 0
  work<<<n, dim3(64, 0, 0)>>>();
}

static void start(int threads) {
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: a block of 2000 threads
  work<<<1, threads>>>();
}
void through_a_helper() {
  start(100);
  start(2000);
  start(3000);
}

void swapped(int n, int width, int height) {
  const int threads = 256, blocks = (n + threads - 1) / threads;
  // CHECK: :[[@LINE+1]]:3: warning: grid and block of 'work' are swapped
  work<<<threads, blocks>>>();
  dim3 block(16, 16), grid(width / block.x + 1, height / block.y + 1);
  // CHECK: :[[@LINE+1]]:3: warning: grid and block of 'work' are swapped
  work<<<block, grid>>>();
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: a block of 4096 threads is over the limit of 1024; grid and block may be swapped
  work<<<threads, (1 << 20) / threads>>>();
}

void over_launch_bounds() {
  // CHECK: :[[@LINE+1]]:3: warning: 'bounded' cannot start: a block of 256 threads is over its __launch_bounds__ of 128
  bounded<<<1, dim3(16, 16)>>>();
  // CHECK: :[[@LINE+1]]:3: warning: 'tuned' cannot start: a block of 65 threads is over its __launch_bounds__ of 64
  tuned<64><<<1, 65>>>();
}

void no_shared_size(cudaStream_t stream) {
  // CHECK: :[[@LINE+1]]:3: warning: 'staged' uses the extern __shared__ array 'storage', but the launch gives it no size
  staged<<<1, 32>>>(true);
  // CHECK: :[[@LINE+1]]:3: warning: 'staged' uses the extern __shared__ array
  staged<<<1, 32, 0, stream>>>(true);
}

void stream_as_size(cudaStream_t stream) {
  // CHECK: :[[@LINE+1]]:3: warning: 'work' is launched with a stream as its size of dynamic shared memory
  work<<<1, 32, (size_t)stream>>>();
}

void by_function() {
  // CHECK: :[[@LINE+1]]:3: warning: 'work' cannot start: a block of 1025 threads
  cudaLaunchKernel((void *)work, dim3(1), dim3(1025), nullptr, 0, nullptr);
}

// Correct from here on.

void at_the_limits() {
  work<<<dim3(1 << 30, 65535, 65535), dim3(4, 4, 64)>>>();
  bounded<<<1, 128>>>();
  tuned<512><<<1, 512>>>();
}

void not_known(int blocks, int threads, size_t bytes) {
  work<<<blocks, threads>>>();
  staged<<<blocks, threads, bytes>>>(true);
}

void unused_shared_array() { staged<<<1, 32>>>(false); }

static void start_if_any(int n) {
  if (n > 0)
    work<<<(n + 255) / 256, 256>>>();
}
void empty_input() { start_if_any(0); }

void empty_at_times(int n) { work<<<n > 0 ? (n + 255) / 256 : 0, 256>>>(); }

void cannot_be_reached(unsigned n) {
  if (n != 0 && n / 512 == 0 && n % 512 == 0)
    work<<<n, 0>>>();
}

void fixed_number_of_blocks(int n) {
  int threads = (n + 63) / 64;
  work<<<64, threads < 1024 ? threads : 1024>>>();
  if (threads <= 1024)
    work<<<64, threads>>>();
  work<<<10, (n + 9) / 10>>>();
}

void clamped() {
  int threads = 4096;
  if (threads > 1024)
    threads = 1024;
  work<<<1, threads>>>();
}

void defaultThatNoValidModeKeeps(int mode) {
  short planes = -1;
  if (mode == 1)
    planes = 4084;
  else if (mode == 11)
    planes = 837;
  work<<<(planes * 68516 + 1023) / 1024, 1024>>>();
}

struct Decoder {
  int most = 256;
  void run();
};
void Decoder::run() {
  const int cells = 6400;
  const int threads = cells < most ? cells : most;
  work<<<(cells + threads - 1) / threads, threads>>>();
}

void capThatIsTooHigh(int cells) {
  const int threads = cells < 2048 ? cells : 2048;
  work<<<(cells + threads - 1) / threads, threads>>>();
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}'work' cannot start: a block of {{[0-9]+}} threads
}
