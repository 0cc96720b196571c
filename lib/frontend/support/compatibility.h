/* Included before each file, so that Clang accepts what nvcc accepts. */
#pragma once
#pragma clang system_header

/* Fields cannot be added to a struct afterwards, so the removed ones of
   cudaDeviceProp ride along with one that is still there. */
#if __CUDA_TIDY_TOOLKIT__ >= 13
#define unifiedFunctionPointers                                                \
  unifiedFunctionPointers, clockRate, memoryClockRate, computeMode,            \
      deviceOverlap, kernelExecTimeoutEnabled, cooperativeMultiDeviceLaunch,   \
      maxTexture1DLinear, singleToDoublePrecisionPerfRatio
#endif

#ifdef __CUDA__
#include <__clang_cuda_runtime_wrapper.h>
#else
#include <cuda_runtime.h>
#endif

#undef unifiedFunctionPointers

#ifdef __CUDA__
#include "nvcc_dialect.h"
#endif
#include "removed_api.h"
