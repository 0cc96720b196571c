# Allocation, release and mapping in the runtime and the driver API.
prefixes: cu make_cudaPitchedPtr

resources:
  - noun: array
    kind: handle
    createdBy: cudaMallocArray cudaMalloc3DArray cuArrayCreate cuArray3DCreate
    releasedBy: cudaFreeArray cuArrayDestroy
  - noun: mipmapped array
    kind: handle
    createdBy: cudaMallocMipmappedArray cuMipmappedArrayCreate
    releasedBy: cudaFreeMipmappedArray cuMipmappedArrayDestroy
  - noun: texture object
    kind: handle
    createdBy: cudaCreateTextureObject cuTexObjectCreate
    releasedBy: cudaDestroyTextureObject cuTexObjectDestroy
    prompt: true
  - noun: surface object
    kind: handle
    createdBy: cudaCreateSurfaceObject cuSurfObjectCreate
    releasedBy: cudaDestroySurfaceObject cuSurfObjectDestroy
  - noun: memory pool
    kind: handle
    createdBy: cudaMemPoolCreate cuMemPoolCreate
    releasedBy: cudaMemPoolDestroy cuMemPoolDestroy
    prompt: true
  - noun: physical allocation
    kind: handle
    createdBy: cuMemCreate
    releasedBy: cuMemRelease
  - noun: graphics resource
    kind: handle
    createdBy: cudaGraphicsGLRegisterBuffer cudaGraphicsGLRegisterImage cuGraphicsGLRegisterBuffer
      cuGraphicsGLRegisterImage
    releasedBy: cudaGraphicsUnregisterResource cuGraphicsUnregisterResource

rows:
  - name: cudaMalloc cuMemAlloc
    do: [{allocate: '*$0', as: device memory, bytes: $1}]
  - name: cudaMallocPitch cuMemAllocPitch
    roles: {$1: output}
    do: [{allocate: '*$0', as: device memory, bytes: $2, rows: $3, pitch: '*$1'}]
  - name: cudaMalloc3D
    do: [{allocate: $0->ptr, as: device memory}]
  - name: cudaMallocAsync cuMemAllocAsync
    roles: {$2: stream}
    do: [{allocate: '*$0', as: device memory, bytes: $1}]
  - name: cudaMallocAsync
    arguments: 4
    roles: {$3: stream}
    do:
      - {allocate: '*$0', as: device memory, bytes: $1}
      - {use: $2}
  - name: cudaMallocFromPoolAsync cuMemAllocFromPoolAsync
    roles: {$3: stream}
    do:
      - {allocate: '*$0', as: device memory, bytes: $1}
      - {use: $2}
  - name: cudaExternalMemoryGetMappedBuffer cuExternalMemoryGetMappedBuffer
    do: [{allocate: '*$0', as: device memory}]
  - name: cudaMallocHost cuMemAllocHost
    do: [{allocate: '*$0', as: pinned memory, bytes: $1}]
  - name: cudaMallocHost
    arguments: 3
    roles: {$2: flags}
    do: [{allocate: '*$0', as: pinned memory, bytes: $1}]
  - name: cudaHostAlloc cuMemHostAlloc
    roles: {$2: flags}
    do: [{allocate: '*$0', as: pinned memory, bytes: $1}]
  - name: cudaMallocManaged cuMemAllocManaged
    roles: {$2: flags}
    do: [{allocate: '*$0', as: managed memory, bytes: $1}]
  - name: cudaFree cuMemFree
    do: [{release: $0, kind: device}]
  - name: cudaFreeHost cuMemFreeHost
    do: [{release: $0, kind: pinned}]
  - name: cudaFreeAsync cuMemFreeAsync
    timing: queued
    roles: {$1: stream}
    do: [{release: $0, kind: device}]
  - name: cudaHostRegister cuMemHostRegister
    action: register-host
    roles: {$2: flags}
    do: [{use: $0, bytes: $1, side: host}]
  - name: cudaHostUnregister cuMemHostUnregister
    action: unregister-host
    do: [{use: $0, side: host}]
  - name: cudaHostGetDevicePointer cuMemHostGetDevicePointer
    action: map-to-device
    roles: {$0: output}
    do: [{use: $1, side: host}]
  - name: cudaGetSymbolAddress
    action: symbol-address
    roles: {$0: output}
    do: [{use: $1, side: symbol}]
  - name: cuModuleGetGlobal cuLibraryGetGlobal
    action: device-address
    roles: {$0: output}
    do: [{use: $2}]
  - name: cudaGraphicsMapResources cuGraphicsMapResources
    action: map-graphics
    roles: {$0: flags, $2: stream}
    do: [{use: $1}]
  - name: cudaGraphicsUnmapResources cuGraphicsUnmapResources
    action: unmap-graphics
    roles: {$0: flags, $2: stream}
    do: [{use: $1}]
  - name: cudaGraphicsResourceGetMappedPointer cuGraphicsResourceGetMappedPointer
    action: mapped-address
    roles: {$0: output}
    do: [{use: $2}]
  - name: cudaGraphicsSubResourceGetMappedArray cudaGraphicsResourceGetMappedMipmappedArray
      cuGraphicsSubResourceGetMappedArray cuGraphicsResourceGetMappedMipmappedArray
    action: mapped-array
    do: [{use: $1}]
  - name: cudaGLMapBufferObject cuGLMapBufferObject cudaIpcOpenMemHandle cuIpcOpenMemHandle
    action: device-address
    roles: {$0: output}
  - name: cudaStreamAttachMemAsync cuStreamAttachMemAsync
    action: attach-memory
    timing: queued
    roles: {$0: stream, $3: flags}
    do: [{use: $1}]
  # CUDA 13 added a flags parameter before the stream.
  - name: cudaMemPrefetchAsync cuMemPrefetchAsync
    timing: queued
    roles: {$4: stream}
    do: [{use: $0, bytes: $1}]
  - name: cudaMemPrefetchAsync cuMemPrefetchAsync
    arguments: 4
    timing: queued
    roles: {$3: stream}
    do: [{use: $0, bytes: $1}]

functions:
  - name: make_cudaPitchedPtr
    do:
      - {set: result.ptr, to: $0}
      - {set: result.pitch, to: $1}
      - {set: result.xsize, to: $2}
      - {set: result.ysize, to: $3}
