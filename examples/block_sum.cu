// Adds up a vector in shared memory. It prints the wrong sum, for two reasons.

#include <cstdio>

constexpr int blockSize = 256;

__global__ void sum(const float *values, float *total) {
  __shared__ float partial[blockSize];
  partial[threadIdx.x] = values[blockIdx.x * blockSize + threadIdx.x];
  __syncthreads();

  for (int stride = blockSize / 2; stride > 0; stride /= 2)
    if (threadIdx.x < stride)
      partial[threadIdx.x] += partial[threadIdx.x + stride];

  if (threadIdx.x == 0)
    atomicAdd(total, partial[0]);
}

int main() {
  const int count = 64 * blockSize;
  float *values, *total;
  if (cudaMallocManaged(&values, count * sizeof(float)) != cudaSuccess ||
      cudaMallocManaged(&total, sizeof(float)) != cudaSuccess)
    return 1;
  for (int i = 0; i < count; ++i)
    values[i] = 1;
  *total = 0;

  sum<<<count / blockSize, blockSize>>>(values, total);
  printf("%g\n", *total);

  cudaFree(values);
  cudaFree(total);
}
