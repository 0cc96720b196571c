// Allocation, release and mapping in the runtime and the driver API.

#include "api/Table.h"

namespace cudatidy::api {

using namespace rows;

// clang-format off
static void addAllocators(Table &T) {
  T.allocator("cudaMalloc", DeviceMemory, {allocates(0, {1})});
  T.allocator("cudaMallocPitch", DeviceMemory, {allocates(0, {2, 3, 1}), output(1)});
  T.allocator("cudaMalloc3D", DeviceMemory, {{Role::AllocatesPitchedPtr, 0}});
  T.allocator("cudaMallocAsync", DeviceMemory, {allocates(0, {1}), stream(2)});
  T.allocator("cudaMallocAsync/4", DeviceMemory, {allocates(0, {1}), uses(2), stream(3)});
  T.allocator("cudaMallocFromPoolAsync", DeviceMemory, {allocates(0, {1}), uses(2), stream(3)});
  T.allocator("cudaExternalMemoryGetMappedBuffer", DeviceMemory, {allocates(0)});
  T.allocator("cudaMallocHost", PinnedMemory, {allocates(0, {1})});
  T.allocator("cudaMallocHost/3", PinnedMemory, {allocates(0, {1}), flagsIn(2)});
  T.allocator("cudaHostAlloc", PinnedMemory, {allocates(0, {1}), flagsIn(2)});
  T.allocator("cudaMallocManaged", ManagedMemory, {allocates(0, {1}), flagsIn(2)});

  T.allocator("cuMemAlloc", DeviceMemory, {allocates(0, {1})});
  T.allocator("cuMemAllocPitch", DeviceMemory, {allocates(0, {2, 3, 1}), output(1)});
  T.allocator("cuMemAllocAsync", DeviceMemory, {allocates(0, {1}), stream(2)});
  T.allocator("cuMemAllocFromPoolAsync", DeviceMemory, {allocates(0, {1}), uses(2), stream(3)});
  T.allocator("cuExternalMemoryGetMappedBuffer", DeviceMemory, {allocates(0)});
  T.allocator("cuMemAllocHost", PinnedMemory, {allocates(0, {1})});
  T.allocator("cuMemHostAlloc", PinnedMemory, {allocates(0, {1}), flagsIn(2)});
  T.allocator("cuMemAllocManaged", ManagedMemory, {allocates(0, {1}), flagsIn(2)});
}

static void addReleases(Table &T) {
  T.release("cudaFree", Resource::DeviceMemory);
  T.release("cuMemFree", Resource::DeviceMemory);
  T.release("cudaFreeHost", Resource::PinnedMemory);
  T.release("cuMemFreeHost", Resource::PinnedMemory);
  T.queued("cudaFreeAsync", None, {releases(0), stream(1)}).Kind = Resource::DeviceMemory;
  T.queued("cuMemFreeAsync", None, {releases(0), stream(1)}).Kind = Resource::DeviceMemory;
}

static void addMappings(Table &T) {
  T.add("cudaHostRegister", RegisterHost, {uses(0, Host, {1}), flagsIn(2)});
  T.add("cuMemHostRegister", RegisterHost, {uses(0, Host, {1}), flagsIn(2)});
  T.add("cudaHostUnregister", UnregisterHost, {uses(0, Host)});
  T.add("cuMemHostUnregister", UnregisterHost, {uses(0, Host)});
  T.add("cudaHostGetDevicePointer", MapToDevice, {output(0), uses(1, Host)});
  T.add("cuMemHostGetDevicePointer", MapToDevice, {output(0), uses(1, Host)});
  T.add("cudaGetSymbolAddress", SymbolAddress, {output(0), uses(1, Symbol)});
  T.add("cuModuleGetGlobal", DeviceAddress, {output(0), uses(2)});
  T.add("cuLibraryGetGlobal", DeviceAddress, {output(0), uses(2)});
  T.add("cudaGraphicsResourceGetMappedPointer", DeviceAddress, {output(0), uses(2)});
  T.add("cuGraphicsResourceGetMappedPointer", DeviceAddress, {output(0), uses(2)});
  T.add("cudaGLMapBufferObject", DeviceAddress, {output(0)});
  T.add("cuGLMapBufferObject", DeviceAddress, {output(0)});
  T.add("cudaIpcOpenMemHandle", DeviceAddress, {output(0)});
  T.add("cuIpcOpenMemHandle", DeviceAddress, {output(0)});
  T.queued("cudaStreamAttachMemAsync", AttachMemory, {stream(0), uses(1), flagsIn(3)});
  T.queued("cuStreamAttachMemAsync", AttachMemory, {stream(0), uses(1), flagsIn(3)});

  // CUDA 13 added a flags parameter before the stream.
  T.queued("cudaMemPrefetchAsync", None, {uses(0, Either, {1}), stream(4)});
  T.queued("cudaMemPrefetchAsync/4", None, {uses(0, Either, {1}), stream(3)});
  T.queued("cuMemPrefetchAsync", None, {uses(0, Either, {1}), stream(4)});
  T.queued("cuMemPrefetchAsync/4", None, {uses(0, Either, {1}), stream(3)});
}

static void addMemoryObjects(Table &T) {
  T.handle("array", "cudaMallocArray cudaMalloc3DArray cuArrayCreate cuArray3DCreate", "cudaFreeArray cuArrayDestroy");
  T.handle("mipmapped array", "cudaMallocMipmappedArray cuMipmappedArrayCreate", "cudaFreeMipmappedArray cuMipmappedArrayDestroy");
  T.handle("texture object", "cudaCreateTextureObject cuTexObjectCreate", "cudaDestroyTextureObject cuTexObjectDestroy");
  T.handle("surface object", "cudaCreateSurfaceObject cuSurfObjectCreate", "cudaDestroySurfaceObject cuSurfObjectDestroy");
  T.handle("memory pool", "cudaMemPoolCreate cuMemPoolCreate", "cudaMemPoolDestroy cuMemPoolDestroy");
  T.handle("physical allocation", "cuMemCreate", "cuMemRelease");
  T.handle("graphics resource",
           "cudaGraphicsGLRegisterBuffer cudaGraphicsGLRegisterImage cuGraphicsGLRegisterBuffer cuGraphicsGLRegisterImage",
           "cudaGraphicsUnregisterResource cuGraphicsUnregisterResource");
}

void addMemoryRows(Table &T) {
  addAllocators(T);
  addReleases(T);
  addMappings(T);
  addMemoryObjects(T);
}
// clang-format on

} // namespace cudatidy::api
