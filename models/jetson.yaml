# EGL images and the frame buffers of Jetson's multimedia API.
prefixes: cuGraphicsEGL cudaGraphicsEGL cuGraphicsResourceGetMappedEgl cudaGraphicsResourceGetMappedEgl NvBufSurface
  NvEGL NvDestroyEGL

rows:
  - name: cuGraphicsEGLRegisterImage cudaGraphicsEGLRegisterImage
    do:
      - allocate: '*$0'
        noun: graphics resource
        kind: handle
        releasedBy: cudaGraphicsUnregisterResource cuGraphicsUnregisterResource
  - name: NvBufSurfaceCreate NvBufSurfaceAllocate
    returnsStatus: true
    do: [{allocate: '*$0', noun: frame buffer, kind: handle, releasedBy: NvBufSurfaceDestroy}]
  - name: NvBufSurfaceDestroy
    returnsStatus: true
    do: [{release: $0, kind: handle}]
  - name: NvEGLImageFromFd
    do: [{allocate: result, noun: EGL image, kind: handle, releasedBy: NvDestroyEGLImage}]
  - name: NvDestroyEGLImage
    returnsStatus: true
    do: [{release: $1, kind: handle}]

functions:
  - name: cuGraphicsResourceGetMappedEglFrame
    do: [{allocate: $0->frame.pPitch, kind: device, owner: library}]
  - name: cudaGraphicsResourceGetMappedEglFrame
    do: [{allocate: $0->frame.pPitch->ptr, kind: device, owner: library}]
  - name: NvBufSurfaceMap* NvBufSurfaceUnMap* NvBufSurfaceSyncFor*
    also: borrows
