/* The older forms of driver API functions, for C++ files that use that API. */
#pragma once
#pragma clang system_header

#if __has_include(<cudaTypedefs.h>)
#ifndef __CUDA__
#include <cuda.h>
#endif

#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *pctx, unsigned flags, CUdevice dev);
CUresult cuMemAdvise(CUdeviceptr devPtr, size_t count, CUmem_advise advice,
                     CUdevice device);
CUresult cuMemPrefetchAsync(CUdeviceptr devPtr, size_t count,
                            CUdevice dstDevice, CUstream hStream);
#endif
#endif
