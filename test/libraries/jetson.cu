// EGL frames and NvBufSurface.
// RUN: check-warnings %modelled %s
#include <cudaEGL.h>
#include <cuda_egl_interop.h>
#include <nvbufsurface.h>

void neverUnregistered(EGLImageKHR image) {
  CUgraphicsResource resource;
  cuGraphicsEGLRegisterImage(&resource, image, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
}

int planeOnTheHost(CUgraphicsResource resource) {
  CUeglFrame frame;
  cuGraphicsResourceGetMappedEglFrame(&frame, resource, 0, 0);
  return *static_cast<int *>(frame.frame.pPitch[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

int planeOfTheRuntimeApi(cudaGraphicsResource_t resource) {
  cudaEglFrame frame;
  cudaGraphicsResourceGetMappedEglFrame(&frame, resource, 0, 0);
  return *static_cast<int *>(frame.frame.pPitch[0].ptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

void neverDestroyed(NvBufSurfaceCreateParams *shape) {
  NvBufSurface *surface;
  NvBufSurfaceCreate(&surface, 1, shape);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  cudaDeviceSynchronize();
}

// Correct code from here on.

void eachFrame(EGLImageKHR image) {
  CUgraphicsResource resource;
  CUeglFrame frame;
  if (cuGraphicsEGLRegisterImage(&resource, image, 0) != CUDA_SUCCESS)
    return;
  cuGraphicsResourceGetMappedEglFrame(&frame, resource, 0, 0);
  cudaMemset(frame.frame.pPitch[0], 0, 64);
  cuGraphicsUnregisterResource(resource);
}

void failureLeavesNothing(NvBufSurfaceCreateParams *shape) {
  NvBufSurface *surface;
  if (NvBufSurfaceCreate(&surface, 1, shape) != 0)
    return;
  cudaDeviceSynchronize();
  NvBufSurfaceDestroy(surface);
}
