// RUN: check-warnings cuda-missing-sync %s --strict-parse
// CHECK-NOT: warning
#include "Inputs/common.h"
#include <functional>
#include <unistd.h>

float everyKindOfWait(cudaStream_t stream, cudaEvent_t done) {
  float *data = newManaged(), sum = 0;
  produce<<<1, Count, 0, stream>>>(data, Count);
  MUST(cudaDeviceSynchronize());
  sum += data[0];
  produce<<<1, Count, 0, stream>>>(data, Count);
  MUST(cudaStreamSynchronize(stream));
  sum += data[0];
  produce<<<1, Count, 0, stream>>>(data, Count);
  MUST(cudaEventRecord(done, stream));
  MUST(cudaEventSynchronize(done));
  return sum + data[0];
}

float pollsAStream(cudaStream_t stream) {
  float *data = newManaged();
  produce<<<1, Count, 0, stream>>>(data, Count);
  while (cudaStreamQuery(stream) == cudaErrorNotReady)
    ;
  return data[0];
}

float asksAnEvent(cudaEvent_t done) {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  MUST(cudaEventRecord(done));
  return cudaEventQuery(done) == cudaSuccess ? data[0] : 0;
}

float bothOnlyRead(float *out) {
  float *in = newManaged();
  transform<<<1, Count>>>(in, out, Count);
  return in[0];
}

float anotherBuffer() {
  float *busy = newManaged(), *idle = newManaged();
  produce<<<1, Count>>>(busy, Count);
  return idle[0];
}

void pageableUploadIsStaged(float *device, cudaStream_t stream) {
  float host[Count] = {};
  MUST(cudaMemcpyAsync(device, host, Bytes, Up, stream));
  host[0] = 1;
}

float legacyStreamWaitsForBlockingStreams() {
  float *data = newManaged();
  produce<<<1, Count, 0, newStream()>>>(data, Count);
  MUST(cudaStreamSynchronize(0));
  return data[0];
}

void legacyStreamOrdersBlockingStreams() {
  float *device = newDevice();
  cudaStream_t first = newStream(), second = newStream();
  produce<<<1, Count, 0, first>>>(device, Count);
  update<<<1, 32>>>(device, Count);
  update<<<1, 32, 0, second>>>(device, Count);
}

void orderedThroughAThirdStream() {
  float *device = newDevice();
  cudaStream_t a = newStream(), b = newStream(), c = newStream();
  cudaEvent_t event = newEvent();
  produce<<<1, Count, 0, a>>>(device, Count);
  MUST(cudaEventRecord(event, a));
  MUST(cudaStreamWaitEvent(b, event));
  MUST(cudaEventRecord(event, b));
  MUST(cudaStreamWaitEvent(c, event));
  update<<<1, 32, 0, c>>>(device, Count);
}

void streamsShareAnInput() {
  float *in = newDevice();
  transform<<<1, Count, 0, newStream()>>>(in, newDevice(), Count);
  transform<<<1, Count, 0, newStream()>>>(in, newDevice(), Count);
}

__global__ void accumulate(float *total) { atomicAdd(total, 1.f); }
void streamsShareAnAtomic() {
  float *total = newDevice();
  accumulate<<<1, 32, 0, newStream()>>>(total);
  accumulate<<<1, 32, 0, newStream()>>>(total);
}

void halvesOfOneBuffer(int n) {
  float *device = newDevice(2 * n * sizeof(float));
  update<<<1, 32, 0, newStream()>>>(device, n);
  update<<<1, 32, 0, newStream()>>>(device + n, n);
}

__global__ void updateFrom(float *data, int first) { data[first + threadIdx.x] *= 2; }
void slicesByAnOffsetArgument() {
  float *host = newPinned(4 * Bytes), *device = newDevice(4 * Bytes);
  cudaStream_t streams[4];
  for (auto &stream : streams)
    stream = newStream();
  for (int i = 0; i < 4; ++i) {
    MUST(cudaMemcpyAsync(device + i * Count, host + i * Count, Bytes, Up, streams[i]));
    updateFrom<<<1, Count, 0, streams[i]>>>(device, i * Count);
    MUST(cudaMemcpyAsync(host + i * Count, device + i * Count, Bytes, Down, streams[i]));
  }
  for (auto stream : streams)
    MUST(cudaStreamSynchronize(stream));
  printf("%f", host[0]);
}

void fillsTheNextSlice(float *device, cudaStream_t stream) {
  float *staging = newPinned(1000 * Bytes);
  for (int i = 0; i < 1000; ++i) {
    memset(staging + i * Count, 0, Bytes);
    MUST(cudaMemcpyAsync(device, staging + i * Count, Bytes, Up, stream));
  }
}

void doubleBuffered(float *device, cudaStream_t stream) {
  float *staging[2] = {newPinned(), newPinned()};
  cudaEvent_t sent[2] = {newEvent(), newEvent()};
  for (int i = 0; i < 1000; ++i) {
    MUST(cudaEventSynchronize(sent[i % 2]));
    memset(staging[i % 2], 0, Bytes);
    MUST(cudaMemcpyAsync(device, staging[i % 2], Bytes, Up, stream));
    MUST(cudaEventRecord(sent[i % 2], stream));
  }
}

void waitsFromTheSecondTurnOn(float *device, cudaStream_t stream, int n) {
  float *staging = newPinned();
  for (int i = 0; i < n; ++i) {
    if (i > 0)
      MUST(cudaStreamSynchronize(stream));
    staging[0] = i;
    MUST(cudaMemcpyAsync(device, staging, Bytes, Up, stream));
  }
}

void streamsMayBeTheSame(cudaStream_t a, cudaStream_t b) {
  float *device = newDevice();
  produce<<<1, Count, 0, a>>>(device, Count);
  update<<<1, 32, 0, b>>>(device, Count);
}

void finishWork();
float anotherFileMayWait() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  finishWork();
  return data[0];
}

void captureRunsNothing(float *device, cudaGraph_t *graph) {
  float *staging = newPinned();
  cudaStream_t stream = newStream();
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  MUST(cudaMemcpyAsync(device, staging, Bytes, Up, stream));
  MUST(cudaStreamEndCapture(stream, graph));
  staging[0] = 1;
}

float blockingDownloadWaits(const float *device) {
  float *data = newManaged(), probe;
  produce<<<1, Count>>>(data, Count);
  MUST(cudaMemcpy(&probe, device, sizeof probe, Down));
  return data[0];
}

float freeWaitsForTheDevice() {
  float *in = newDevice(), *out = newManaged();
  transform<<<1, Count>>>(in, out, Count);
  MUST(cudaFree(in));
  return out[0];
}

__global__ void signal(volatile int *flag) { *flag = 1; }
void pollsAVolatileFlag() {
  volatile int *flag = (int *)newManaged();
  signal<<<1, 1>>>(flag);
  while (!*flag)
    ;
}

struct Cloud {
  int size;
  float *points;
};
__global__ void shift(Cloud *cloud) { cloud->points[threadIdx.x] += cloud->size; }
int fieldThatTheKernelOnlyReads() {
  Cloud *cloud = (Cloud *)newManaged();
  cloud->points = newManaged();
  shift<<<1, 32>>>(cloud);
  return cloud->size;
}

float elapsedAfterAWait(float *device, float *host) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  float elapsed;
  cudaEventRecord(start);
  update<<<1, 32>>>(device, Count);
  cudaEventRecord(stop);
  MUST(cudaMemcpy(host, device, Bytes, Down));
  cudaEventElapsedTime(&elapsed, start, stop);
  return elapsed;
}

float waitsForEachGpu(int gpus) {
  float *results[8], sum = 0;
  for (int i = 0; i < gpus; ++i) {
    MUST(cudaSetDevice(i));
    results[i] = newManaged();
    produce<<<1, Count>>>(results[i], Count);
  }
  for (int i = 0; i < gpus; ++i) {
    MUST(cudaSetDevice(i));
    MUST(cudaDeviceSynchronize());
    sum += results[i][0];
  }
  return sum;
}

float blockingUploadWaits() {
  float *data = newManaged(), host[Count] = {};
  produce<<<1, Count>>>(data, Count);
  MUST(cudaMemcpy(newDevice(), host, Bytes, Up));
  return data[0];
}

float blockingStreamFollowsTheLegacyStream() {
  float *data = newManaged();
  cudaStream_t stream = newStream();
  cudaEvent_t done = newEvent();
  produce<<<1, Count>>>(data, Count);
  MUST(cudaEventRecord(done, stream));
  MUST(cudaEventSynchronize(done));
  return data[0];
}

float legacyStreamFollowsThePerThreadStream() {
  float *data = newManaged();
  produce<<<1, Count, 0, cudaStreamPerThread>>>(data, Count);
  MUST(cudaStreamSynchronize(0));
  return data[0];
}

float memsetOfPinnedMemoryWaits() {
  float *host = newPinned();
  MUST(cudaMemset(host, 0, Bytes));
  return host[0];
}

float pollsWithAFlag(cudaEvent_t done) {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  MUST(cudaEventRecord(done));
  for (bool ready = false; !ready;)
    ready = cudaEventQuery(done) == cudaSuccess;
  return data[0];
}

struct WaitOnExit {
  ~WaitOnExit() { cudaStreamSynchronize(stream); }
  cudaStream_t stream;
};
float destructorWaits(cudaStream_t stream) {
  float *data = newManaged();
  {
    WaitOnExit wait = {stream};
    produce<<<1, Count, 0, stream>>>(data, Count);
  }
  return data[0];
}

void consumesThePreviousChunk(const float *device, int chunks) {
  float *host[2] = {newPinned(), newPinned()};
  cudaStream_t streams[2] = {newStream(), newStream()};
  for (int i = 0; i < chunks; ++i) {
    int now = i % 2, before = 1 - now;
    MUST(cudaMemcpyAsync(host[now], device, Bytes, Down, streams[now]));
    if (i > 0) {
      MUST(cudaStreamSynchronize(streams[before]));
      printf("%f", host[before][0]);
    }
  }
}

void swapsItsStagingBuffers(float *device) {
  float *filling = newPinned(), *sending = newPinned();
  cudaStream_t stream = newStream();
  for (int i = 0; i < 1000; ++i) {
    filling[0] = i;
    MUST(cudaStreamSynchronize(stream));
    std::swap(filling, sending);
    MUST(cudaMemcpyAsync(device, sending, Bytes, Up, stream));
  }
}

float hostTakesTheOtherHalf(int n) {
  float *data = newManaged(2 * n * sizeof(float));
  update<<<1, 32>>>(data, n);
  for (int i = n; i < 2 * n; ++i)
    data[i] = 0;
  return data[n];
}

void roundRobin(float *host, int chunks) {
  cudaStream_t streams[3];
  float *scratch[3];
  for (int i = 0; i < 3; ++i)
    streams[i] = newStream(), scratch[i] = newDevice();
  for (int chunk = 0; chunk < chunks; ++chunk) {
    int lane = chunk % 3;
    MUST(cudaMemcpyAsync(scratch[lane], host + chunk * Count, Bytes, Up, streams[lane]));
    update<<<1, 32, 0, streams[lane]>>>(scratch[lane], Count);
    MUST(cudaMemcpyAsync(host + chunk * Count, scratch[lane], Bytes, Down, streams[lane]));
  }
}

float waitsOnlyIfItWasAsynchronous(const float *device, cudaStream_t stream, bool overlap) {
  float *host = newPinned();
  if (overlap)
    MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  else
    MUST(cudaMemcpy(host, device, Bytes, Down));
  if (overlap)
    MUST(cudaStreamSynchronize(stream));
  return host[0];
}

float waitsThroughAFunctionObject(const std::function<void()> &wait) {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  wait();
  return data[0];
}

void waitsForTheAllocation() {
  cudaStream_t first = newStream(), second = newStream();
  cudaEvent_t ready = newEvent();
  float *data;
  MUST(cudaMallocAsync(&data, Bytes, first));
  MUST(cudaEventRecord(ready, first));
  MUST(cudaStreamWaitEvent(second, ready));
  produce<<<1, Count, 0, second>>>(data, Count);
}

void allocatedOnTheLegacyStream() {
  cudaStream_t stream = newStream();
  float *data;
  MUST(cudaMallocAsync(&data, Bytes, 0));
  produce<<<1, Count, 0, stream>>>(data, Count);
}

__global__ void spinOnLatch(volatile unsigned *latch) {
  while (*latch == 0) {
  }
}
void opensALatch(cudaStream_t stream) {
  unsigned *latch;
  MUST(cudaMallocHost(&latch, sizeof *latch));
  *latch = 0;
  spinOnLatch<<<1, 1, 0, stream>>>(latch);
  *latch = 1;
  MUST(cudaStreamSynchronize(stream));
}
