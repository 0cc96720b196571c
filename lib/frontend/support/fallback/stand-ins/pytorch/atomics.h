/* PyTorch's atomics. */
#pragma once
#include <stand-ins/pytorch/cuda.h>

#ifdef __CUDACC__
/* Macros, so that the analyses see the intrinsics behind them. */
#define gpuAtomicAdd atomicAdd
#define gpuAtomicAddNoReturn atomicAdd
#define __CUDA_TIDY_ATOMIC_ADD(Type) __device__ Type atomicAdd(Type *, Type);
__CUDA_TIDY_ATOMIC_ADD(at::Half)
__CUDA_TIDY_ATOMIC_ADD(at::BFloat16)
__CUDA_TIDY_ATOMIC_ADD(uint8_t)
__CUDA_TIDY_ATOMIC_ADD(int8_t)
__CUDA_TIDY_ATOMIC_ADD(int16_t)
__CUDA_TIDY_ATOMIC_ADD(int64_t)
__CUDA_TIDY_ATOMIC_ADD(bool)
template <class T> __device__ T gpuAtomicMax(T *, T);
template <class T> __device__ T gpuAtomicMin(T *, T);
template <class T> __device__ T gpuAtomicMul(T *, T);

namespace at {
namespace native {
template <class T, class Index>
__device__ void fastAtomicAdd(T *tensor, Index index, Index numel, T value,
                              bool fast_atomics);
}
} // namespace at
#endif
