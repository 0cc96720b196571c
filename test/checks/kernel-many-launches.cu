// No launch or instance is passed over because of its position.
// RUN: check-warnings cuda-kernel-out-of-bounds %s

__global__ void fill(float *out) {
  // CHECK: :[[@LINE+1]]:3: warning: thread 320 of block 0 writes 'out[320]'
  out[threadIdx.x] = 1;
}
#define LAUNCH(n, threads)                                                     \
  void launch##n() {                                                           \
    float *out;                                                                \
    cudaMalloc(&out, n * sizeof(float));                                       \
    fill<<<1, threads>>>(out);                                                 \
  }
LAUNCH(32, 32) LAUNCH(64, 64) LAUNCH(96, 96) LAUNCH(128, 128) LAUNCH(160, 160)
LAUNCH(192, 192) LAUNCH(224, 224) LAUNCH(256, 256) LAUNCH(288, 288)
LAUNCH(320, 321)

template <int Variant> __global__ void staged() {
  __shared__ float tile[64];
  // CHECK: :[[@LINE+1]]:3: warning: thread 63 of block 0 writes 'tile[64]'
  tile[threadIdx.x + (Variant == 1)] = 1;
}
template <int... Variants> void launchAll() {
  (staged<Variants><<<1, 64>>>(), ...);
}
void second_of_four() { launchAll<0, 1, 2, 3>(); }

// What a kernel's budget leaves out is counted.
// RUN: cuda-tidy --checks=-*,cuda-kernel-out-of-bounds --exit-zero --stats %s -- -DMANY 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MANY
// MANY: launches and instances of one kernel
#ifdef MANY
void forty() {
  launchAll<10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
            27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
            44, 45, 46, 47, 48, 49>();
}
#endif

// No function of a ring stands above the others, so none leaves its launch to
// a caller.
__global__ void smooth(float *level) {
  // CHECK: :[[@LINE+1]]:3: warning: thread 64 of block 0 writes 'level[64]'
  level[threadIdx.x] = 1;
}
void coarsen(int depth);
void relax(int depth) {
  float *level;
  cudaMalloc(&level, 64 * sizeof(float));
  smooth<<<1, 65>>>(level);
  cudaFree(level);
  if (depth > 0)
    coarsen(depth);
}
void descend(int depth) { relax(depth - 1); }
void coarsen(int depth) { descend(depth); }
