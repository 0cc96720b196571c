// RUN: check-warnings cuda-missing-sync %s
#include "Inputs/common.h"
#include <functional>
#include <unistd.h>

float managedResult() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

void managedInputOverwritten(float *out) {
  float *in = newManaged();
  transform<<<1, Count>>>(in, out, Count);
  in[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'in'{{.*}} [cuda-missing-sync]
}

float lastErrorDoesNotWait() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  MUST(cudaGetLastError());
  return std::accumulate(data, data + Count, 0.f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

__managed__ int managedCounter;
__global__ void count() { atomicAdd(&managedCounter, 1); }
int managedVariable() {
  count<<<1, 32>>>();
  return managedCounter;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'managedCounter'{{.*}} [cuda-missing-sync]
}

float mappedResult() {
  float *host = newPinned(), *view;
  MUST(cudaHostGetDevicePointer(&view, host, 0));
  produce<<<1, Count>>>(view, Count);
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

void pinnedDownload(const float *device, cudaStream_t stream, FILE *file) {
  float *host = newPinned();
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  fwrite(host, 1, Bytes, file);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float pageableDownload(const float *device, cudaStream_t stream) {
  float sum;
  MUST(cudaMemcpyAsync(&sum, device, sizeof sum, Down, stream));
  return sum;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'sum'{{.*}} [cuda-missing-sync]
}

float vectorDownload(const float *device, cudaStream_t stream) {
  std::vector<float> host(Count);
  MUST(cudaMemcpyAsync(host.data(), device, Bytes, Down, stream));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float downloadIntoAParameter(float *host, const float *device, cudaStream_t stream) {
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

void stagingRefilled(float *device, cudaStream_t stream, FILE *file) {
  float *staging = newPinned();
  for (int i = 0; i < 1000; ++i) {
    fread(staging, 1, Bytes, file);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'staging'{{.*}} [cuda-missing-sync]
    MUST(cudaMemcpyAsync(device, staging, Bytes, Up, stream));
  }
}

void convergenceFlag(float *device, cudaStream_t stream) {
  float *residual = newPinned();
  do {
    update<<<1, 32, 0, stream>>>(device, Count);
    MUST(cudaMemcpyAsync(residual, device, sizeof(float), Down, stream));
  } while (*residual > 0.1f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'residual'{{.*}} [cuda-missing-sync]
}

float waitComesFirst(const float *device, cudaStream_t stream) {
  float *host = newPinned();
  MUST(cudaStreamSynchronize(stream));
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float eventRecordedTooEarly(const float *device) {
  float *host = newPinned();
  cudaStream_t stream = newStream();
  cudaEvent_t done = newEvent();
  MUST(cudaEventRecord(done, stream));
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  MUST(cudaEventSynchronize(done));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float streamWaitIsNoHostWait(const float *device) {
  float *host = newPinned();
  cudaStream_t stream = newStream();
  cudaEvent_t done = newEvent();
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  MUST(cudaEventRecord(done, stream));
  MUST(cudaStreamWaitEvent(0, done));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float queryIgnored(const float *device, cudaStream_t stream) {
  float *host = newPinned();
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  cudaStreamQuery(stream);
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float destroyingDoesNotWait(const float *device) {
  float *host = newPinned();
  cudaStream_t stream = newStream();
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, stream));
  MUST(cudaStreamDestroy(stream));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float waitsOnlyWhenVerbose(bool verbose) {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  if (verbose)
    MUST(cudaDeviceSynchronize());
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

float waitsForTheFirstStreamOnly(const float *device) {
  float *host = newPinned();
  cudaStream_t streams[2] = {newStream(), newStream()};
  MUST(cudaMemcpyAsync(host, device, Bytes, Down, streams[1]));
  MUST(cudaStreamSynchronize(streams[0]));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

void blockingCopyIgnoresNonBlockingStreams(float *host) {
  float *device = newDevice();
  produce<<<1, Count, 0, newStream(cudaStreamNonBlocking)>>>(device, Count);
  MUST(cudaMemcpy(host, device, Bytes, Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void memsetIsOnTheDefaultStream() {
  float *device = newDevice();
  cudaStream_t stream = newStream(cudaStreamNonBlocking);
  MUST(cudaMemset(device, 0, Bytes));
  update<<<1, 32, 0, stream>>>(device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void uploadAndKernelOnTwoStreams() {
  float *device = newDevice();
  cudaStream_t copy = newStream(), compute = newStream();
  MUST(cudaMemcpyAsync(device, newPinned(), Bytes, Up, copy));
  update<<<1, 32, 0, compute>>>(device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void overwrittenWhileRead(float *out) {
  float *device = newDevice();
  cudaStream_t reader = newStream(), writer = newStream();
  transform<<<1, Count, 0, reader>>>(device, out, Count);
  MUST(cudaMemsetAsync(device, 0, Bytes, writer));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void waitBeforeTheRecord() {
  float *device = newDevice();
  cudaStream_t first = newStream(), second = newStream();
  cudaEvent_t ready = newEvent();
  produce<<<1, Count, 0, first>>>(device, Count);
  MUST(cudaStreamWaitEvent(second, ready));
  MUST(cudaEventRecord(ready, first));
  update<<<1, 32, 0, second>>>(device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void oneScratchForAllStreams(float *host) {
  float *scratch = newDevice();
  cudaStream_t streams[4];
  for (int i = 0; i < 4; ++i)
    MUST(cudaStreamCreate(&streams[i]));
  for (int i = 0; i < 4; ++i) {
    MUST(cudaMemcpyAsync(scratch, host + i * Count, Bytes, Up, streams[i]));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'scratch'{{.*}} [cuda-missing-sync]
    update<<<1, 32, 0, streams[i]>>>(scratch, Count);
  }
}

void freedOnAnotherStream() {
  float *device;
  cudaStream_t work = newStream(), other = newStream();
  MUST(cudaMallocAsync(&device, Bytes, work));
  produce<<<1, Count, 0, work>>>(device, Count);
  MUST(cudaFreeAsync(device, other));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void perThreadAndCreatedStreams() {
  float *device = newDevice();
  cudaStream_t stream = newStream();
  produce<<<1, Count, 0, cudaStreamPerThread>>>(device, Count);
  update<<<1, 32, 0, stream>>>(device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

float elapsedTooEarly(float *device) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  float elapsed;
  cudaEventRecord(start);
  update<<<1, 32>>>(device, Count);
  cudaDeviceSynchronize();
  cudaEventRecord(stop);
  cudaEventElapsedTime(&elapsed, start, stop);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'stop'{{.*}} [cuda-missing-sync]
  return elapsed;
}

struct Timer {
  float stop();
  cudaEvent_t begin, end;
};
float Timer::stop() {
  float elapsed;
  cudaEventRecord(end);
  cudaEventSynchronize(begin);
  cudaEventElapsedTime(&elapsed, begin, end);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'end'{{.*}} [cuda-missing-sync]
  return elapsed;
}

float driverDownload(CUdeviceptr device, CUstream stream) {
  float *host;
  MUST(cuMemAllocHost((void **)&host, Bytes));
  MUST(cuMemcpyDtoHAsync(host, device, Bytes, stream));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

class Pipeline {
public:
  Pipeline() : host(newPinned()), device(newDevice()), stream(newStream()) {}
  float result();
  float awaitedResult();
private:
  void fetch() { orThrow(cudaMemcpyAsync(host, device, Bytes, Down, stream)); }
  void wait() { orThrow(cudaStreamSynchronize(stream)); }
  float *host, *device;
  cudaStream_t stream;
};
float Pipeline::result() {
  fetch();
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}
float Pipeline::awaitedResult() {
  fetch();
  wait();
  return host[0];
}

static void show(const float *values) { printf("%f\n", values[0]); }
void readInAHelper() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  show(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

void inAnAssertion() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  EXPECT_EQ(data[1], 1.f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data{{.*}} [cuda-missing-sync]
}

float memsetDoesNotWait() {
  float *data = newManaged(), *other = newDevice();
  produce<<<1, Count>>>(data, Count);
  MUST(cudaMemset(other, 0, Bytes));
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

float deviceCopyDoesNotWait() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  MUST(cudaMemcpy(newDevice(), newDevice(), Bytes, cudaMemcpyDeviceToDevice));
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

float defaultStreamIgnoresNonBlocking() {
  float *data = newManaged();
  cudaStream_t stream = newStream(cudaStreamNonBlocking);
  produce<<<1, Count, 0, stream>>>(data, Count);
  MUST(cudaStreamSynchronize(0));
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

float streamArgumentForgotten(const float *device) {
  float *host = newPinned();
  cudaStream_t stream = newStream(cudaStreamNonBlocking);
  MUST(cudaMemcpyAsync(host, device, Bytes, Down));
  MUST(cudaStreamSynchronize(stream));
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

float secondLaunchAfterTheWait() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  MUST(cudaDeviceSynchronize());
  update<<<1, 32>>>(data, Count);
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

float sleepingIsNoWait() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  printf("launched\n");
  usleep(1000);
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

float prefetchIsNoWait(cudaStream_t stream) {
  float *data = newManaged();
  produce<<<1, Count, 0, stream>>>(data, Count);
  MUST(cudaMemPrefetchAsync(data, Bytes, {cudaMemLocationTypeHost}, 0, stream));
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-missing-sync]
}

float registeredVector(const float *device, cudaStream_t stream) {
  std::vector<float> host(Count);
  MUST(cudaHostRegister(host.data(), Bytes, 0));
  MUST(cudaMemcpyAsync(host.data(), device, Bytes, Down, stream));
  return *std::max_element(host.begin(), host.end());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
}

__device__ float deviceResult;
float symbolDownload(cudaStream_t stream) {
  float *host = newPinned();
  MUST(cudaMemcpyFromSymbolAsync(host, deviceResult, sizeof(float), 0, Down, stream));
  return *host;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-missing-sync]
}

struct Totals {
  int hits;
};
__global__ void hit(Totals *totals) { atomicAdd(&totals->hits, 1); }
void counterClearedEachTurn() {
  Totals *totals = (Totals *)newManaged();
  for (int i = 0; i < 1000; ++i) {
    totals->hits = 0;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'totals'{{.*}} [cuda-missing-sync]
    hit<<<1, 32>>>(totals);
  }
}

void doubleBufferWithoutAWait(float *device, cudaStream_t stream) {
  float *staging[2] = {newPinned(), newPinned()};
  for (int i = 0; i < 1000; ++i) {
    memset(staging[i & 1], 0, Bytes);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
    MUST(cudaMemcpyAsync(device, staging[i & 1], Bytes, Up, stream));
  }
}

void waitsOnTheWrongStream() {
  float *device = newDevice();
  cudaStream_t first = newStream(), second = newStream();
  cudaEvent_t ready = newEvent();
  produce<<<1, Count, 0, first>>>(device, Count);
  MUST(cudaEventRecord(ready, first));
  MUST(cudaStreamWaitEvent(first, ready));
  MUST(cudaMemcpyAsync(newPinned(), device, Bytes, Down, second));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

class TwoStreams {
public:
  TwoStreams() : copy(newStream()), compute(newStream()), device(newDevice()) {}
  void run(const float *host);
private:
  cudaStream_t copy, compute;
  float *device;
};
void TwoStreams::run(const float *host) {
  MUST(cudaMemcpyAsync(device, host, Bytes, Up, copy));
  update<<<1, 32, 0, compute>>>(device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void overlappingSlices() {
  float *device = newDevice(2 * Bytes);
  cudaStream_t first = newStream(), second = newStream();
  MUST(cudaMemsetAsync(device, 0, Bytes, first));
  MUST(cudaMemsetAsync(device + Count / 2, 1, Bytes, second));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-missing-sync]
}

void pinnedSourceIsReused(float *device, cudaStream_t stream) {
  float *staging = newPinned();
  staging[0] = 1;
  MUST(cudaMemcpyAsync(device, staging, sizeof(float), Up, stream));
  staging[0] = 2;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'staging'{{.*}} [cuda-missing-sync]
}

void allocatedOnAnotherStream() {
  cudaStream_t first = newStream(), second = newStream();
  float *data;
  MUST(cudaMallocAsync(&data, Bytes, first));
  produce<<<1, Count, 0, second>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cudaMallocAsync' may still be allocating{{.*}} [cuda-missing-sync]
}
