/* Stands in for ATen/cuda/detail/KernelUtils.h. */
#pragma once
#include <stand-ins/pytorch/cuda.h>

#define CUDA_KERNEL_LOOP_TYPE(i, n, index_type)                                \
  for (index_type i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x; i < (n); \
       i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

namespace at {
namespace cuda {
namespace detail {
constexpr int CUDA_NUM_THREADS = 1024;
constexpr int GET_BLOCKS(int64_t n, int64_t threads = CUDA_NUM_THREADS) {
  return (n - 1) / threads + 1;
}
} // namespace detail
} // namespace cuda
} // namespace at
