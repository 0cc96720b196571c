/* The image buffers of Jetson's multimedia API and of DeepStream. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define NVBUF_MAX_PLANES 4

typedef enum {
  NVBUF_MAP_READ,
  NVBUF_MAP_WRITE,
  NVBUF_MAP_READ_WRITE
} NvBufSurfaceMemMapFlags;
typedef enum {
  NVBUF_LAYOUT_PITCH,
  NVBUF_LAYOUT_BLOCK_LINEAR
} NvBufSurfaceLayout;
typedef enum {
  NVBUF_MEM_DEFAULT,
  NVBUF_MEM_CUDA_PINNED,
  NVBUF_MEM_CUDA_DEVICE,
  NVBUF_MEM_CUDA_UNIFIED,
  NVBUF_MEM_SURFACE_ARRAY,
  NVBUF_MEM_HANDLE,
  NVBUF_MEM_SYSTEM
} NvBufSurfaceMemType;
typedef enum {
  NVBUF_COLOR_FORMAT_INVALID,
  NVBUF_COLOR_FORMAT_GRAY8,
  NVBUF_COLOR_FORMAT_YUV420,
  NVBUF_COLOR_FORMAT_NV12,
  NVBUF_COLOR_FORMAT_NV12_ER,
  NVBUF_COLOR_FORMAT_UYVY,
  NVBUF_COLOR_FORMAT_YUYV,
  NVBUF_COLOR_FORMAT_RGBA,
  NVBUF_COLOR_FORMAT_BGRA,
  NVBUF_COLOR_FORMAT_BGRx,
  NVBUF_COLOR_FORMAT_RGB,
  NVBUF_COLOR_FORMAT_BGR
} NvBufSurfaceColorFormat;

typedef struct {
  uint32_t num_planes, width[NVBUF_MAX_PLANES], height[NVBUF_MAX_PLANES],
      pitch[NVBUF_MAX_PLANES], offset[NVBUF_MAX_PLANES],
      psize[NVBUF_MAX_PLANES], bytesPerPix[NVBUF_MAX_PLANES];
} NvBufSurfacePlaneParams;
typedef struct {
  void *addr[NVBUF_MAX_PLANES], *eglImage;
} NvBufSurfaceMappedAddr;
typedef struct NvBufSurfaceParams {
  uint32_t width, height, pitch;
  NvBufSurfaceColorFormat colorFormat;
  NvBufSurfaceLayout layout;
  uint64_t bufferDesc;
  uint32_t dataSize;
  void *dataPtr;
  NvBufSurfacePlaneParams planeParams;
  NvBufSurfaceMappedAddr mappedAddr;
} NvBufSurfaceParams;
typedef struct NvBufSurface {
  uint32_t gpuId, batchSize, numFilled;
  bool isContiguous;
  NvBufSurfaceMemType memType;
  NvBufSurfaceParams *surfaceList;
} NvBufSurface;
typedef struct {
  uint32_t gpuId, width, height, size;
  bool isContiguous;
  NvBufSurfaceColorFormat colorFormat;
  NvBufSurfaceLayout layout;
  NvBufSurfaceMemType memType;
} NvBufSurfaceCreateParams;

#ifdef __cplusplus
extern "C" {
#endif
int NvBufSurfaceCreate(NvBufSurface **surf, uint32_t batchSize,
                       NvBufSurfaceCreateParams *params),
    NvBufSurfaceDestroy(NvBufSurface *surf),
    NvBufSurfaceFromFd(int dmabuf_fd, void **buffer),
    NvBufSurfaceCopy(NvBufSurface *srcSurf, NvBufSurface *dstSurf),
    NvBufSurfaceMemSet(NvBufSurface *surf, int index, int plane, uint8_t value),
    NvBufSurfaceMap(NvBufSurface *surf, int index, int plane,
                    NvBufSurfaceMemMapFlags type),
    NvBufSurfaceUnMap(NvBufSurface *surf, int index, int plane),
    NvBufSurfaceSyncForCpu(NvBufSurface *surf, int index, int plane),
    NvBufSurfaceSyncForDevice(NvBufSurface *surf, int index, int plane),
    NvBufSurfaceMapEglImage(NvBufSurface *surf, int index),
    NvBufSurfaceUnMapEglImage(NvBufSurface *surf, int index);
#ifdef __cplusplus
}
#endif
