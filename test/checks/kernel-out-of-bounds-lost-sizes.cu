// Sizes that the program works out in a way which the analysis does not follow.
// RUN: check-warnings cuda-kernel-out-of-bounds %s
#include "Inputs/common.h"

__global__ void fillPlanes(float *planes, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width)
    for (int plane = 0; plane < 8; ++plane)
      planes[(plane * height + blockIdx.y) * width + x] = 0;
}

void summedInALoop(int height, int levels) {
  int total = 8 * 1024 * height;
  for (int level = 0, side = 1024; level < levels; ++level, side /= 2)
    total += side;
  float *planes;
  MUST(cudaMalloc(&planes, (total + height) * sizeof(float)));
  fillPlanes<<<dim3(16, height), 64>>>(planes, 1024, height);
  MUST(cudaFree(planes));
}

void rowsOfAPitchedBuffer(int height) {
  float *planes;
  size_t pitch;
  MUST(cudaMallocPitch(&planes, &pitch, 8 * 1024 * sizeof(float), height));
  fillPlanes<<<dim3(16, height), 64>>>(planes, 1024, height);
  MUST(cudaFree(planes));
}

__global__ void clearOneMore(float *data, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    data[i + 1] = 0;
}

void kernelIsToldTheSum(const int *lengths, int parts) {
  int total = 0;
  for (int part = 0; part < parts; ++part)
    total += lengths[part];
  float *data;
  MUST(cudaMalloc(&data, total * sizeof(float)));
  clearOneMore<<<(total + 63) / 64, 64>>>(data, total);
  // CHECK: :[[@LINE-10]]:5: warning: {{.*}} writes 'data[{{[0-9]+}}]'; the buffer holds
  MUST(cudaFree(data));
}

// Its own buffer would be too small, but its caller always brings one.
static void fillGiven(float *planes, int height) {
  if (!planes)
    MUST(cudaMalloc(&planes, 1024 * height * sizeof(float)));
  fillPlanes<<<dim3(16, height), 64>>>(planes, 1024, height);
}

// These call each other, so neither is where the program starts.
void goOn(int height);
void recursesWithABuffer(int height) {
  float *planes;
  MUST(cudaMalloc(&planes, 8 * 1024 * height * sizeof(float)));
  fillGiven(planes, height);
  MUST(cudaFree(planes));
  if (height > 1)
    goOn(height);
}
void goOn(int height) { recursesWithABuffer(height / 2); }
