// Streams, events, launches, graphs and devices in both APIs.

#include "api/Table.h"

namespace cudatidy::api {

using namespace rows;

// clang-format off
static void addStreamsAndEvents(Table &T) {
  constexpr ResourceType Stream = {Resource::Stream, "stream", "cudaStreamDestroy cuStreamDestroy"};
  T.handle(Stream.Noun, "cudaStreamCreate", Stream.ReleasedBy, Stream.Kind);
  for (const char *Name : {"cudaStreamCreateWithFlags", "cudaStreamCreateWithPriority", "cuStreamCreate", "cuStreamCreateWithPriority"})
    T.allocator(Name, Stream, {allocates(0), flagsIn(1)});

  constexpr ResourceType Event = {Resource::Event, "event", "cudaEventDestroy cuEventDestroy"};
  T.handle(Event.Noun, "cudaEventCreate cudaIpcOpenEventHandle cuIpcOpenEventHandle", Event.ReleasedBy, Event.Kind);
  for (const char *Name : {"cudaEventCreate/2", "cudaEventCreateWithFlags", "cuEventCreate"})
    T.allocator(Name, Event, {allocates(0), flagsIn(1)});

  T.add("cudaDeviceSynchronize", WaitForDevice);
  T.add("cudaThreadSynchronize", WaitForDevice);
  T.add("cuCtxSynchronize", WaitForDevice);
  T.add("cudaStreamSynchronize", WaitForStream, {stream(0)});
  T.add("cuStreamSynchronize", WaitForStream, {stream(0)});
  T.add("cudaEventSynchronize", WaitForEvent, {event(0)});
  T.add("cuEventSynchronize", WaitForEvent, {event(0)});
  T.add("cudaStreamQuery", QueryStream, {stream(0)});
  T.add("cuStreamQuery", QueryStream, {stream(0)});
  T.add("cudaEventQuery", QueryEvent, {event(0)});
  T.add("cuEventQuery", QueryEvent, {event(0)});
  for (const char *Name : {"cudaEventRecord", "cudaEventRecordWithFlags", "cuEventRecord", "cuEventRecordWithFlags"})
    T.queued(Name, RecordEvent, {event(0), stream(1)});
  T.queued("cudaStreamWaitEvent", StreamWaitsForEvent, {stream(0), event(1)});
  T.queued("cuStreamWaitEvent", StreamWaitsForEvent, {stream(0), event(1)});
  T.add("cudaEventElapsedTime", ElapsedTime, {writes(0, Cpu), event(1), event(2)});
  T.add("cuEventElapsedTime", ElapsedTime, {writes(0, Cpu), event(1), event(2)});
}

static void addLaunches(Table &T) {
  for (const char *Name : {"cudaLaunchKernel", "cudaLaunchCooperativeKernel"})
    T.queued(Name, LaunchKernel, {kernel(0), grid(1), block(2), arguments(3), shared(4), stream(5)});
  for (const char *Name : {"cuLaunchKernel", "cuLaunchCooperativeKernel"})
    T.queued(Name, LaunchKernel, {kernel(0), grid(1), block(4), shared(7), stream(8), arguments(9)});
  T.add("cudaLaunchKernelEx", LaunchWithConfig, {config(0), kernel(1), {Role::FirstKernelArgument, 2}});
  T.add("cudaLaunchKernelExC", LaunchWithConfig, {config(0), kernel(1), arguments(2)});
  T.add("cuLaunchKernelEx", LaunchWithConfig, {config(0), kernel(1), arguments(2)});
  for (const char *Name : {"cudaLaunchHostFunc", "cudaStreamAddCallback", "cuLaunchHostFunc", "cuStreamAddCallback"})
    T.queued(Name, LaunchOpaqueWork, {stream(0), uses(2)});
}

static void addGraphs(Table &T) {
  constexpr ResourceType Graph = {Resource::Handle, "graph", "cudaGraphDestroy cuGraphDestroy"};
  T.handle(Graph.Noun, "cudaGraphCreate cuGraphCreate", Graph.ReleasedBy);
  for (const char *Name : {"cudaGraphClone", "cuGraphClone"})
    T.allocator(Name, Graph, {allocates(0), uses(1)});
  for (const char *Name : {"cudaStreamBeginCapture", "cudaStreamBeginCaptureToGraph", "cuStreamBeginCapture", "cuStreamBeginCaptureToGraph"})
    T.add(Name, BeginCapture, {stream(0)});
  for (const char *Name : {"cudaStreamEndCapture", "cuStreamEndCapture"})
    T.allocator(Name, Graph, {stream(0), allocates(1)}).Does = EndCapture;

  constexpr ResourceType Executable = {Resource::Handle, "executable graph", "cudaGraphExecDestroy cuGraphExecDestroy"};
  for (const char *Name : {"cudaGraphInstantiate", "cudaGraphInstantiateWithFlags", "cudaGraphInstantiateWithParams",
                           "cuGraphInstantiateWithFlags", "cuGraphInstantiateWithParams"})
    T.allocator(Name, Executable, {allocates(0), uses(1)});
  for (const char *Name : {"cudaGraphAddMemFreeNode", "cuGraphAddMemFreeNode"})
    T.add(Name, ReleaseInGraph, {uses(4)});
  T.release("cudaGraphExecDestroy", Resource::Handle);
  T.release("cuGraphExecDestroy", Resource::Handle);
  T.queued("cudaGraphLaunch", LaunchOpaqueWork, {uses(0), stream(1)});
  T.queued("cuGraphLaunch", LaunchOpaqueWork, {uses(0), stream(1)});
}

static void addDevicesAndModules(Table &T) {
  // A context is no allocation: the thread keeps it as its current one.
  for (const char *Name : {"cudaSetDevice", "cudaGLSetGLDevice", "cuCtxCreate", "cuCtxSetCurrent", "cuCtxPushCurrent", "cuCtxPopCurrent"})
    T.add(Name, SelectDevice);
  for (const char *Name : {"cudaDeviceReset", "cudaThreadExit", "cuCtxDestroy", "cuDevicePrimaryCtxReset"})
    T.add(Name, ResetDevice);

  for (const char *Name : {"cuModuleLoad", "cuModuleLoadData", "cuModuleLoadDataEx", "cuModuleLoadFatBinary"})
    T.allocator(Name, {Resource::Handle, "module", "cuModuleUnload"}, {allocates(0)}).OutlivesHandle = true;
  T.release("cuModuleUnload", Resource::Handle);
  for (const char *Name : {"cuLibraryLoadData", "cuLibraryLoadFromFile"})
    T.allocator(Name, {Resource::Handle, "code library", "cuLibraryUnload"}, {allocates(0)}).OutlivesHandle = true;
  T.release("cuLibraryUnload", Resource::Handle);

  T.add("cudaGetLastError", FetchLastError);
  T.add("cudaPeekAtLastError", FetchLastError);
  for (const char *Name : {"cudaGetErrorString", "cudaGetErrorName", "cuGetErrorString", "cuGetErrorName"})
    T.add(Name, DescribeError);
}

void addExecutionRows(Table &T) {
  addStreamsAndEvents(T);
  addLaunches(T);
  addGraphs(T);
  addDevicesAndModules(T);
}
// clang-format on

} // namespace cudatidy::api
