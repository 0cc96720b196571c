/* The C interface that PyTorch had before version 1.11, as Lua's Torch has. */
#pragma once
#include <stand-ins/pytorch/cuda.h>

#define THCudaCheck C10_CUDA_CHECK
#define THCublasCheck C10_CUDA_CHECK
#define THCudaCheckWarn C10_CUDA_CHECK_WARN
#define THError(...) AT_ERROR(__VA_ARGS__)
#define THAssert AT_ASSERT
#define THAssertMsg AT_ASSERT
#define THArgCheck(condition, position, ...) AT_ASSERT(condition, __VA_ARGS__)
#define THCAssertSameGPU AT_ASSERT
#define THC_API extern "C"

cudaStream_t THCState_getCurrentStream(THCState *);
cublasContext *THCState_getCurrentBlasHandle(THCState *);
void *THCudaMalloc(THCState *, size_t size);
cudaError_t THCudaMalloc(THCState *, void **pointer, size_t size);
cudaError_t THCudaFree(THCState *, void *pointer);

#define __CUDA_TIDY_THC_TENSOR(Name, Element)                                  \
  struct Name {                                                                \
    long *size, *stride;                                                       \
    int nDimension;                                                            \
  };                                                                           \
  Element *Name##_data(THCState *, const Name *);                              \
  long Name##_size(THCState *, const Name *, int),                             \
      Name##_stride(THCState *, const Name *, int),                            \
      Name##_nElement(THCState *, const Name *);                               \
  int Name##_nDimension(THCState *, const Name *),                             \
      Name##_isContiguous(THCState *, const Name *),                           \
      Name##_checkGPU(THCState *, unsigned, ...);                              \
  Name *Name##_new(THCState *), *Name##_newContiguous(THCState *, Name *),     \
      *Name##_newWithSize1d(THCState *, long),                                 \
      *Name##_newWithSize2d(THCState *, long, long);                           \
  void Name##_free(THCState *, Name *), Name##_zero(THCState *, Name *),       \
      Name##_fill(THCState *, Name *, Element),                                \
      Name##_copy(THCState *, Name *, Name *),                                 \
      Name##_resizeAs(THCState *, Name *, Name *),                             \
      Name##_select(THCState *, Name *, Name *, int, long),                    \
      Name##_resize1d(THCState *, Name *, long),                               \
      Name##_resize2d(THCState *, Name *, long, long),                         \
      Name##_resize3d(THCState *, Name *, long, long, long),                   \
      Name##_resize4d(THCState *, Name *, long, long, long, long);
__CUDA_TIDY_THC_TENSOR(THCudaTensor, float)
__CUDA_TIDY_THC_TENSOR(THCudaDoubleTensor, double)
__CUDA_TIDY_THC_TENSOR(THCudaIntTensor, int)
__CUDA_TIDY_THC_TENSOR(THCudaLongTensor, long)
__CUDA_TIDY_THC_TENSOR(THCudaByteTensor, unsigned char)
