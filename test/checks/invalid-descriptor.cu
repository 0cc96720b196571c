// RUN: check-warnings cuda-invalid-descriptor %s --strict-parse
#include <cstring>

void notCleared(cudaTextureObject_t *texture, cudaResourceDesc *resource) {
  cudaTextureDesc reading;
  reading.addressMode[0] = cudaAddressModeClamp;
  reading.readMode = cudaReadModeElementType;
  cudaCreateTextureObject(texture, resource, &reading, nullptr);
  // CHECK: :[[@LINE-1]]:46: warning: 'reading' is never cleared, so CUDA reads an unset 'sRGB' [cuda-invalid-descriptor]
  // CHECK: :[[@LINE-5]]:19: note: initialise it here with '= {}'
}

void viewOfPitchedMemory(cudaTextureObject_t *texture, float *image) {
  cudaResourceDesc resource;
  memset(&resource, 0, sizeof(resource));
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.desc = cudaCreateChannelDesc<float>();
  cudaTextureDesc reading = {};
  cudaResourceViewDesc view = {};
  cudaCreateTextureObject(texture, &resource, &reading, &view);
  // CHECK: :[[@LINE-1]]:57: warning: the view 'view' is given for linear memory, but only a CUDA array can have one [cuda-invalid-descriptor]
  // CHECK: :[[@LINE-6]]:22: note: the resource gets its type here
}

void mipmap(cudaTextureObject_t *texture, cudaMipmappedArray_t levels) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = levels;
  cudaTextureDesc reading;
  memset(&reading, 0, sizeof reading);
  cudaCreateTextureObject(texture, &resource, &reading, nullptr);
  // CHECK: :[[@LINE-1]]:47: warning: 'reading' leaves 'normalizedCoords' at zero, but a mipmapped array needs it [cuda-invalid-descriptor]
}

void viewOfAnArray(cudaTextureObject_t *texture, cudaArray_t array) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc reading{};
  cudaResourceViewDesc view = {};
  cudaCreateTextureObject(texture, &resource, &reading, &view);
}

void twoTypesInTurn(cudaTextureObject_t *texture) {
  cudaResourceDesc resource = {};
  cudaTextureDesc reading = cudaTextureDesc();
  cudaResourceViewDesc view = {};
  resource.resType = cudaResourceTypeLinear;
  cudaCreateTextureObject(texture, &resource, &reading, nullptr);
  resource.resType = cudaResourceTypeArray;
  cudaCreateTextureObject(texture + 1, &resource, &reading, &view);
}

void prepare(cudaMemcpy3DParms &copy);
void filledByAHelper() {
  cudaMemcpy3DParms copy;
  prepare(copy);
  cudaMemcpy3D(&copy);
}

void copiedWhole(const cudaMemcpy3DParms &model, cudaStream_t stream) {
  cudaMemcpy3DParms copy;
  copy = model;
  copy.kind = cudaMemcpyDefault;
  cudaMemcpy3DAsync(&copy, stream);
}

void everyMemberSet(cudaPitchedPtr from, cudaPitchedPtr to, cudaExtent extent) {
  cudaMemcpy3DParms copy;
  copy.srcArray = copy.dstArray = nullptr;
  copy.srcPos = make_cudaPos(0, 0, 0);
  copy.dstPos.x = copy.dstPos.y = copy.dstPos.z = 0;
  copy.srcPtr = from;
  copy.dstPtr = to;
  copy.extent = extent;
  copy.kind = cudaMemcpyDefault;
  cudaMemcpy3D(&copy);
}
