/* Stands in for ATen/cuda/DeviceUtils.cuh and THC/THCDeviceUtils.cuh. */
#pragma once
#include <stand-ins/pytorch/cuda.h>

template <class T> C10_HOST_DEVICE constexpr T THCCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}
template <class T> C10_HOST_DEVICE constexpr T THCRoundUp(T a, T b) {
  return (a + b - 1) / b * b;
}

#ifdef __CUDACC__
#define __CUDA_TIDY_SHUFFLE(Name)                                              \
  template <class T>                                                           \
  __device__ T Name(T value, int lane, int width = 32, unsigned mask = ~0u);
__CUDA_TIDY_SHUFFLE(WARP_SHFL)
__CUDA_TIDY_SHUFFLE(WARP_SHFL_XOR)
__CUDA_TIDY_SHUFFLE(WARP_SHFL_UP)
__CUDA_TIDY_SHUFFLE(WARP_SHFL_DOWN)
__device__ unsigned ACTIVE_MASK(),
    WARP_BALLOT(int predicate, unsigned mask = ~0u);
template <class T> __device__ T doLdg(const T *);
#endif
