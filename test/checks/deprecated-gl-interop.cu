// RUN: check-warnings cuda-deprecated-gl-interop %s -- -isystem %S/Inputs
#include <cuda.h>
#include <cudaGL.h>
#include <cuda_gl_interop.h>

void runtime(GLuint buffer, void **mapped, cudaStream_t stream) {
  cudaGLSetGLDevice(0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaGLSetGLDevice' is deprecated since CUDA 5.0; use 'cudaSetDevice'{{.*}} [cuda-deprecated-gl-interop]
  cudaGLRegisterBufferObject(buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cudaGraphicsGLRegisterBuffer'{{.*}} [cuda-deprecated-gl-interop]
  cudaGLSetBufferObjectMapFlags(buffer, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cudaGraphicsResourceSetMapFlags'{{.*}} [cuda-deprecated-gl-interop]
  cudaGLMapBufferObject(mapped, buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cudaGraphicsMapResources'{{.*}} [cuda-deprecated-gl-interop]
  cudaGLUnmapBufferObject(buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cudaGraphicsUnmapResources'{{.*}} [cuda-deprecated-gl-interop]
  cudaGLMapBufferObjectAsync(mapped, buffer, stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cudaGraphicsMapResources'{{.*}} [cuda-deprecated-gl-interop]
  cudaGLUnmapBufferObjectAsync(buffer, stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cudaGraphicsUnmapResources'{{.*}} [cuda-deprecated-gl-interop]
  cudaGLUnregisterBufferObject(buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cudaGraphicsUnregisterResource'{{.*}} [cuda-deprecated-gl-interop]
}

void driver(GLuint buffer, CUcontext *context, CUdeviceptr *mapped, size_t *size) {
  cuGLInit();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}remove the call{{.*}} [cuda-deprecated-gl-interop]
  cuGLCtxCreate(context, 0, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cuGLCtxCreate' is deprecated since CUDA 5.0; use 'cuCtxCreate'{{.*}} [cuda-deprecated-gl-interop]
  cuGLRegisterBufferObject(buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cuGraphicsGLRegisterBuffer'{{.*}} [cuda-deprecated-gl-interop]
  cuGLSetBufferObjectMapFlags(buffer, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cuGraphicsResourceSetMapFlags'{{.*}} [cuda-deprecated-gl-interop]
  cuGLMapBufferObject(mapped, size, buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cuGraphicsMapResources'{{.*}} [cuda-deprecated-gl-interop]
  cuGLUnmapBufferObject(buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cuGraphicsUnmapResources'{{.*}} [cuda-deprecated-gl-interop]
  cuGLMapBufferObjectAsync(mapped, size, buffer, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cuGraphicsMapResources'{{.*}} [cuda-deprecated-gl-interop]
  cuGLUnmapBufferObjectAsync(buffer, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cuGraphicsUnmapResources'{{.*}} [cuda-deprecated-gl-interop]
  cuGLUnregisterBufferObject(buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}use 'cuGraphicsUnregisterResource'{{.*}} [cuda-deprecated-gl-interop]
}

#define SELECT(device) cudaGLSetGLDevice(device)
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaGLSetGLDevice'{{.*}} [cuda-deprecated-gl-interop]
void macroIsOnePlace() {
  SELECT(0);
  SELECT(1);
}

template <typename Device> void twoInstantiations(Device device) {
  cudaGLSetGLDevice(device);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaGLSetGLDevice'{{.*}} [cuda-deprecated-gl-interop]
}
template void twoInstantiations(int);
template void twoInstantiations(short);

template <typename T> void neverInstantiated(T **mapped, T buffer) {
  cudaGLMapBufferObject((void **)mapped, buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaGLMapBufferObject'{{.*}} [cuda-deprecated-gl-interop]
}

auto *addressTaken = &cudaGLSetGLDevice;
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaGLSetGLDevice'{{.*}} [cuda-deprecated-gl-interop]

void currentRuntime(GLuint buffer, void **mapped, size_t *size) {
  cudaGraphicsResource_t resource;
  cudaSetDevice(0);
  cudaGraphicsGLRegisterBuffer(&resource, buffer, 0);
  cudaGraphicsMapResources(1, &resource);
  cudaGraphicsResourceGetMappedPointer(mapped, size, resource);
  cudaGraphicsUnmapResources(1, &resource);
  cudaGraphicsUnregisterResource(resource);
}

void currentDriver(GLuint image, CUgraphicsResource *resource) {
  cuGraphicsGLRegisterImage(resource, image, 0, 0);
}

void deviceQueriesAreCurrent(unsigned *count, int *devices) {
  cudaGLGetDevices(count, devices, 4, cudaGLDeviceListAll);
  cuGLGetDevices(count, devices, 4, CU_GL_DEVICE_LIST_ALL);
}

struct Window {
  void cudaGLSetGLDevice(int);
  void methodOfTheSameName() { cudaGLSetGLDevice(0); }
};

namespace compat {
int cuGLInit();
}
void functionInANamespace() { compat::cuGLInit(); }

void otherDeprecationsHaveTheirOwnCheck(int *major) {
  cuDeviceComputeCapability(major, major, 0);
}
