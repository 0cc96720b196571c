/* Texture and surface references, which CUDA 12 removed. Included only before
   files that use them, since newer code has its own uses for these names. */
#pragma once
#pragma clang system_header

#if CUDART_VERSION < 12000
#ifdef __CUDA__
#include <surface_functions.h>
#endif
#else

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode, mipmapFilterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB, disableTrilinearOptimization;
  unsigned maxAnisotropy;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *tex,
                            const void *devPtr,
                            const struct cudaChannelFormatDesc *desc,
                            size_t size);
cudaError_t cudaBindTexture2D(size_t *offset,
                              const struct textureReference *tex,
                              const void *devPtr,
                              const struct cudaChannelFormatDesc *desc,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const struct textureReference *tex,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *desc);
cudaError_t
cudaBindTextureToMipmappedArray(const struct textureReference *tex,
                                cudaMipmappedArray_const_t array,
                                const struct cudaChannelFormatDesc *desc);
cudaError_t cudaUnbindTexture(const struct textureReference *tex);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                          const struct textureReference *tex);
cudaError_t cudaGetTextureReference(const struct textureReference **tex,
                                    const void *symbol);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *surf,
                                   cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *desc);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference **surf,
                                    const void *symbol);
#ifdef __cplusplus
}
#endif

#ifdef __CUDA__
template <class T, int Kind = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  texture(int normalized = 0, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp);
  texture(int normalized, cudaTextureFilterMode, cudaTextureAddressMode,
          cudaChannelFormatDesc);
};

template <class T, int Kind = 1>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {
};

cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex,
                            const void *devPtr, size_t size = UINT_MAX);
cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex,
                            const void *devPtr,
                            const cudaChannelFormatDesc &desc,
                            size_t size = UINT_MAX);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex,
                              const void *devPtr, size_t width, size_t height,
                              size_t pitch);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex,
                              const void *devPtr,
                              const cudaChannelFormatDesc &desc, size_t width,
                              size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference &tex,
                                   cudaArray_const_t array,
                                   const cudaChannelFormatDesc &desc = {});
cudaError_t
cudaBindTextureToMipmappedArray(const textureReference &tex,
                                cudaMipmappedArray_const_t array,
                                const cudaChannelFormatDesc &desc = {});
cudaError_t cudaUnbindTexture(const textureReference &tex);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                          const textureReference &tex);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf,
                                   cudaArray_const_t array,
                                   const cudaChannelFormatDesc &desc = {});

/* A normalised read gives as many floats as the element has integers. */
template <class T, int Mode> struct __cuda_tidy_texel {
  typedef T type;
};
float __cuda_tidy_normalise(...);
#define __CUDA_TIDY_NORMALISE(N)                                               \
  float##N __cuda_tidy_normalise(char##N *);                                   \
  float##N __cuda_tidy_normalise(uchar##N *);                                  \
  float##N __cuda_tidy_normalise(short##N *);                                  \
  float##N __cuda_tidy_normalise(ushort##N *)
__CUDA_TIDY_NORMALISE(1);
__CUDA_TIDY_NORMALISE(2);
__CUDA_TIDY_NORMALISE(4);
#undef __CUDA_TIDY_NORMALISE
template <class T> struct __cuda_tidy_texel<T, cudaReadModeNormalizedFloat> {
  typedef decltype(__cuda_tidy_normalise((T *)0)) type;
};

#define __CUDA_TIDY_FETCH(Name)                                                \
  template <class T, int Kind, cudaTextureReadMode Mode, class... Where>       \
  __device__ typename __cuda_tidy_texel<T, Mode>::type Name(                   \
      texture<T, Kind, Mode>, Where...);
#define __CUDA_TIDY_READ_WRITE(Shape)                                          \
  template <class T, class S, int Kind, class... Where>                        \
  __device__ T surf##Shape##read(surface<S, Kind>, Where...);                  \
  template <class T, class S, int Kind, class... Where>                        \
  __device__ void surf##Shape##read(T *, surface<S, Kind>, Where...);          \
  template <class T, class S, int Kind, class... Where>                        \
  __device__ void surf##Shape##write(T, surface<S, Kind>, Where...);
#define __CUDA_TIDY_SHAPE(Shape)                                               \
  __CUDA_TIDY_FETCH(tex##Shape)                                                \
  __CUDA_TIDY_FETCH(tex##Shape##Lod)                                           \
  __CUDA_TIDY_FETCH(tex##Shape##Grad)                                          \
  __CUDA_TIDY_READ_WRITE(Shape)
__CUDA_TIDY_FETCH(tex1Dfetch);
__CUDA_TIDY_SHAPE(1D);
__CUDA_TIDY_SHAPE(2D);
__CUDA_TIDY_SHAPE(3D);
__CUDA_TIDY_SHAPE(1DLayered);
__CUDA_TIDY_SHAPE(2DLayered);
__CUDA_TIDY_SHAPE(Cubemap);
__CUDA_TIDY_SHAPE(CubemapLayered);
#undef __CUDA_TIDY_SHAPE
#undef __CUDA_TIDY_READ_WRITE
#undef __CUDA_TIDY_FETCH
#endif

#endif
