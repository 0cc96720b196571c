// Inverts the frames of a video. After some minutes the GPU is out of memory.

#include <cstddef>

__global__ void invert(unsigned char *pixels, size_t count) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i < count)
    pixels[i] = 255 - pixels[i];
}

bool filterFrame(unsigned char *frame, size_t count) {
  unsigned char *pixels;
  if (cudaMalloc(&pixels, count) != cudaSuccess)
    return false;

  cudaMemcpy(pixels, frame, count, cudaMemcpyHostToDevice);
  invert<<<(count + 255) / 256, 256>>>(pixels, count);
  cudaThreadSynchronize();
  cudaMemcpy(frame, pixels, count, cudaMemcpyDeviceToHost);
  return cudaGetLastError() == cudaSuccess;
}
