// Scales a matrix that is stored as a table of rows. It dies of a segmentation
// fault before any kernel runs.

#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status = (call);                                               \
    if (status != cudaSuccess) {                                               \
      fprintf(stderr, "%s\n", cudaGetErrorString(status));                     \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

__global__ void scale(float **rows, float factor) {
  rows[blockIdx.x][threadIdx.x] *= factor;
}

int main() {
  const int height = 64, width = 256;
  float **rows;
  CHECK(cudaMalloc(&rows, height * sizeof(float *)));
  for (int y = 0; y < height; ++y)
    CHECK(cudaMalloc(&rows[y], width * sizeof(float)));

  scale<<<height, width>>>(rows, 0.5f);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(rows));
}
