// A kernel is traced to its end where the same work comes up again and again.
// RUN: check-warnings cuda-kernel-out-of-bounds,cuda-shared-memory-race %s
// RUN: cuda-tidy --exit-zero --stats %s 2>&1 | FileCheck %s --check-prefix=STATS
// STATS: functions cut short: 0 of

#define TEN(Each, n)                                                           \
  Each(n##0) Each(n##1) Each(n##2) Each(n##3) Each(n##4) Each(n##5)            \
  Each(n##6) Each(n##7) Each(n##8) Each(n##9)
#define HUNDRED(Each, n)                                                       \
  TEN(Each, n##0) TEN(Each, n##1) TEN(Each, n##2) TEN(Each, n##3)              \
  TEN(Each, n##4) TEN(Each, n##5) TEN(Each, n##6) TEN(Each, n##7)              \
  TEN(Each, n##8) TEN(Each, n##9)

struct Tuning {
  int width, height;
};
#define ROW(n)                                                                 \
  if (kind == n)                                                               \
    return {n - 300, 2};
constexpr __device__ Tuning tuningOf(int kind) {
  HUNDRED(ROW, 1) HUNDRED(ROW, 2) HUNDRED(ROW, 3)
  return {0, 0};
}

#define ASK(n) out[threadIdx.x] += tuningOf(399).height;
__global__ void asks_a_table(int *out) {
  __shared__ int tile[64];
  HUNDRED(ASK, 1)
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}}'tile[64]'
  tile[threadIdx.x + tuningOf(333).width] = 1;
}

// Each argument has its own answer.
__global__ void asks_for_two_rows() {
  __shared__ int wide[128], narrow[64];
  wide[threadIdx.x + tuningOf(396).width] = 1;
  narrow[threadIdx.x + tuningOf(332).width] = 1;
}

// An answer that differs between threads is not kept as a constant.
constexpr __device__ int laneOr(int fixed) {
  return fixed < 0 ? threadIdx.x : fixed;
}
__global__ void asks_for_its_lane() {
  __shared__ int tile[32];
  tile[laneOr(-1)] = threadIdx.x;
  tile[laneOr(-1)] += laneOr(3);
}

// Only the call shows what these loops change.
__device__ void bump(int &count) { ++count; }
template <int Depth> __device__ int nest(int turns) {
  int count = 0;
  for (int i = 0; i < turns; ++i) {
    bump(count);
    if constexpr (Depth > 0) {
      int inner = 0;
      for (int j = 0; j < turns; ++j) {
        bump(inner);
        nest<Depth - 1>(turns);
      }
    }
  }
  return count;
}
__global__ void nests_loops(int turns) {
  __shared__ int tile[32];
  nest<7>(turns);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}}'tile[32]'
  tile[threadIdx.x + 1] = 1;
}

// What one call's loop changes, another call's may leave alone.
__device__ void stepIf(bool moves, int *at, int turns) {
  for (int i = 0; i < turns; ++i)
    if (moves)
      ++*at;
}
__global__ void keeps_an_index(int turns) {
  __shared__ int tile[32];
  int moved = 0, kept = threadIdx.x;
  stepIf(true, &moved, turns);
  stepIf(false, &kept, turns);
  tile[kept] = moved;
}

// Laid out turn after turn, this loop takes more steps than a plain trace has.
#define WORK(n) sum = sum * n + turn * (n + sum) + (turn ^ n);
#define MUCH_WORK                                                              \
  HUNDRED(WORK, 1) HUNDRED(WORK, 2) HUNDRED(WORK, 3) HUNDRED(WORK, 4)          \
  HUNDRED(WORK, 5) HUNDRED(WORK, 6) HUNDRED(WORK, 7) HUNDRED(WORK, 8)
__device__ float work(float sum, int turn) {
  MUCH_WORK
  return sum;
}
__global__ void long_loop_races(float *out, int turns) {
  __shared__ float tile[64];
  for (int turn = 0; turn < turns; ++turn) {
    tile[threadIdx.x] = work(work(out[threadIdx.x], turn), turn);
    __syncthreads();
    // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}[cuda-shared-memory-race]
    out[threadIdx.x] = tile[63 - threadIdx.x];
  }
}
__global__ void long_loop_waits(float *out, int turns) {
  __shared__ float tile[64];
  for (int turn = 0; turn < turns; ++turn) {
    tile[threadIdx.x] = work(work(out[threadIdx.x], turn), turn);
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x];
    __syncthreads();
  }
}

void launch(int *counts, float *values, int turns) {
  asks_a_table<<<1, 32>>>(counts);
  asks_for_two_rows<<<1, 32>>>();
  asks_for_its_lane<<<1, 32>>>();
  nests_loops<<<1, 32>>>(turns);
  keeps_an_index<<<1, 32>>>(turns);
  long_loop_races<<<1, 64>>>(values, turns);
  long_loop_waits<<<1, 64>>>(values, turns);
}
