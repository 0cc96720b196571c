// RUN: check-warnings cuda-global-memory-race %s
// CHECK-NOT: warning

#include <cassert>
#include <cooperative_groups.h>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void own_element(float *a, int n) {
  for (int i = INDEX; i < n; i += gridDim.x * blockDim.x)
    a[i] += 1;
}

__global__ void strides(float *a, int width, int row, int plane) {
  for (int x = threadIdx.x; x < width; x += blockDim.x)
    a[blockIdx.y * plane + blockIdx.x * row + x] *= 2;
}

__global__ void digits(float *a, int n, int w, int h, int batch, int pitch) {
  int i = INDEX;
  if (i >= n)
    return;
  int x = i % w, y = i / w % h, b = i / w / h % batch;
  a[(b * h + y) * pitch + x] += 1;
}

__global__ void other_half(float *a, int half) {
  if (INDEX < half)
    a[INDEX] += a[INDEX + half];
}

__global__ void fixed_block(float *a) { a[blockIdx.x * 16 + threadIdx.x] += 1; }

__global__ void one_block(float *a, int n) {
  for (int i = threadIdx.x; i < n; i += 64)
    a[i] += 1;
}

__global__ void row_per_block(float *a, int n) {
  for (int k = 0; k < n; ++k)
    a[blockIdx.x * n + threadIdx.x] += k;
}

__global__ void leader(float *a, int group) {
  if (INDEX % group == 0)
    a[INDEX / group] += 1;
}

__global__ void permuted(const int *order, const float *in, float *out) {
  out[order[INDEX]] += in[INDEX];
}

__global__ void segments(const int *starts, float *a) {
  for (int i = starts[blockIdx.x] + threadIdx.x; i < starts[blockIdx.x + 1];
       i += blockDim.x)
    a[i] += 1;
}

__global__ void one_value(const float *in, int *flag, int *size, int n) {
  *size = n;
  if (*flag)
    return;
  if (in[INDEX] < 0)
    *flag = 1;
}

__global__ void picked_by_data(const int *keys, int key, int *where) {
  if (keys[INDEX] == key)
    *where = INDEX;
}

__global__ void label_of_row(const int *labels, float *loss) {
  if (threadIdx.x == labels[blockIdx.x])
    loss[blockIdx.x] += 1;
}

__global__ void looks_first(const int *in, int *most) {
  if (in[INDEX] > *most)
    atomicMax(most, in[INDEX]);
}

__global__ void slots_from_a_counter(int *count, int *list) {
  list[atomicAdd(count, 1)] = INDEX;
}

__global__ void ordered_in_block(float *a) {
  float *row = a + blockIdx.x * blockDim.x;
  float next = row[(threadIdx.x + 1) % blockDim.x];
  __syncthreads();
  row[threadIdx.x] = next;
}

__global__ void ordered_in_grid(float *a) {
  float next = a[INDEX + 1];
  cooperative_groups::this_grid().sync();
  a[INDEX] = next;
}

__global__ void host_chooses(float *sum, bool overlaps) {
  if (threadIdx.x != 0)
    return;
  if (overlaps)
    atomicAdd(sum, blockIdx.x);
  else
    *sum += blockIdx.x;
}

__global__ void each_block_fills(float *table, float *out) {
  table[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[INDEX] = table[0];
}

__global__ void clears(int *count) {
  if (INDEX == 0)
    *count = 0;
  __syncthreads();
  atomicAdd(count, 1);
}
void in_one_block(int *count) { clears<<<1, 256>>>(count); }

__global__ void may_clear(int *count, int first) {
  if (first && INDEX == 0)
    *count = 0;
  __syncthreads();
  atomicAdd(count, 1);
}
void one_block_if_it_clears(int *count, int n, int first) {
  const dim3 blocks(first ? 1 : (n + 255) / 256);
  may_clear<<<blocks, 256>>>(count, first);
}

__global__ void row_per_pointer(float **rows) {
  rows[blockIdx.x][threadIdx.x] += 1;
}

struct Pair {
  int key, value;
};
__global__ void other_member(Pair *pairs) {
  Pair first = pairs[0];
  pairs[INDEX].value = first.key;
}

__global__ void all_clamp_alike(float *pivot, float least, float *a) {
  if (*pivot < least)
    *pivot = least;
  a[INDEX] /= *pivot;
}

template <int Width> __global__ void width_in_the_index(float *a) {
  a[blockIdx.x * Width + threadIdx.x] += 1;
}
template __global__ void width_in_the_index<2>(float *);

__global__ void shift(const float *in, float *out) { out[INDEX] = in[INDEX + 1]; }
void two_buffers(int steps) {
  float *both[2];
  for (int i = 0; i < 2; ++i)
    cudaMalloc(&both[i], 4096);
  for (int step = 0; step < steps; ++step)
    shift<<<2, 128>>>(both[step % 2], both[1 - step % 2]);
}

template <int Width> __global__ void stridesByItsWidth(float *least, int count) {
  for (int i = threadIdx.x; i < count; i += Width)
    least[i] = fminf(least[i], 1.f);
}

int log2Of(int count);
void widthFromASwitch(float *least, int count) {
  const int threads = max(min(1 << log2Of(count), 512), 1);
  switch (threads) {
  case 4:
    stridesByItsWidth<4><<<1, threads>>>(least, count);
  }
}

__global__ void firstOfEachRow(float *table, unsigned columns) {
  if (threadIdx.x == 0)
    table[blockIdx.x * columns] += 1;
}
void strideIsAQuotient(float *table, unsigned total, unsigned rows) {
  firstOfEachRow<<<8, 32>>>(table, total / rows);
}

struct Shape {
  int rows, stride;
};
__global__ void numberRows(float *table, int stride) {
  table[blockIdx.x * stride + threadIdx.x] = blockIdx.x;
}
// A macro for optional arguments may test a pointer that was followed before.
void testedAfterUse(float *table, const Shape *shape) {
  const int rows = shape->rows;
  numberRows<<<rows, 32>>>(table, shape ? shape->stride : 0);
}
void testedBeforeUse(float *table, const Shape *shape) {
  const int stride = shape ? shape->stride : 0;
  numberRows<<<shape->rows, 32>>>(table, stride);
}

// However many sizes there are, a stride is tried at two different values.
__global__ void manyStrides(float *table, int a, int b, int c, int d, int e, int f, int g, int h, int i,
                            int j, int k, int l, int count) {
  float *row = table + blockIdx.x * (i / 4);
  for (int column = threadIdx.x; column < count; column += 256)
    row[column] = a + b + c + d + e + f + g + h + i + j + k + l + blockIdx.x;
}
void startManyStrides(float *table, int *v) {
  manyStrides<<<8, 256>>>(table, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], v[11], v[12]);
}
