// RUN: check-warnings cuda-concurrent-managed-access %s --platform=jetson
#include "Inputs/common.h"
// RUN: check-warnings cuda-concurrent-managed-access %s --platform=windows
// RUN: check-warnings cuda-concurrent-managed-access %s -- -arch=sm_87
// RUN: cuda-tidy '--checks=-*,cuda-concurrent-managed-access' %s | count 0
#include <pthread.h>
#include <thread>

void unrelatedBuffer() {
  float *next = newManaged();
  produce<<<1, Count>>>(newDevice(), Count);
  next[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'next'{{.*}} [cuda-concurrent-managed-access]
}

float evenASharedRead(float *out) {
  float *in = newManaged();
  transform<<<1, Count>>>(in, out, Count);
  return in[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'in'{{.*}} [cuda-concurrent-managed-access]
}

float anotherStreamStillRuns() {
  float *a = newManaged(), *b = newManaged();
  cudaStream_t first = newStream(), second = newStream();
  produce<<<1, Count, 0, first>>>(a, Count);
  produce<<<1, Count, 0, second>>>(b, Count);
  MUST(cudaStreamSynchronize(first));
  return a[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'a'{{.*}} [cuda-concurrent-managed-access]
}

void preparesTheNextFrame(const float *camera) {
  float *frame = newManaged(), *device = newDevice();
  for (int i = 0; i < 1000; ++i) {
    memcpy(frame, camera, Bytes);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-concurrent-managed-access]
    update<<<1, 32>>>(device, Count);
  }
}

__managed__ int frameNumber;
void managedVariable(float *device) {
  update<<<1, 32>>>(device, Count);
  ++frameNumber;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frameNumber'{{.*}} [cuda-concurrent-managed-access]
}

struct Settings {
  int size;
};
void argumentOfTheNextLaunch(float *device) {
  Settings *settings = (Settings *)newManaged();
  update<<<1, 32>>>(device, Count);
  update<<<1, 32>>>(device, settings->size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'settings'{{.*}} [cuda-concurrent-managed-access]
}

class Tracker {
public:
  Tracker() : state(newManaged()), image(newDevice()) {}
  void step();
private:
  float *state, *image;
};
void Tracker::step() {
  update<<<1, 32>>>(image, Count);
  state[0] += 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'state'{{.*}} [cuda-concurrent-managed-access]
}

void attachedToTheBusyStream(float *device) {
  float *data = newManaged();
  cudaStream_t stream = newStream();
  MUST(cudaStreamAttachMemAsync(stream, data));
  MUST(cudaStreamSynchronize(stream));
  update<<<1, 32, 0, stream>>>(device, Count);
  data[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-concurrent-managed-access]
}

void *writeToDisk(void *frame);
void handedToAPosixThread(pthread_t *writer) {
  float *frame = newManaged();
  MUST(pthread_create(writer, nullptr, writeToDisk, frame));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-concurrent-managed-access]
}
void handedToAStandardThread() {
  float *frame = newManaged();
  std::thread(writeToDisk, frame).detach();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-concurrent-managed-access]
}
void capturedByAThread(float *device) {
  float *frame = newManaged();
  std::thread reader([frame] { printf("%f", frame[0]); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-concurrent-managed-access]
  update<<<1, 32>>>(device, Count);
  reader.join();
}
void pinnedMemoryForAThread() { std::thread(writeToDisk, newPinned()).detach(); }
void hostAttachedMemoryForAThread() {
  float *frame;
  MUST(cudaMallocManaged(&frame, Bytes, cudaMemAttachHost));
  std::thread(writeToDisk, frame).detach();
}

extern "C" void *gst_buffer_new_wrapped(void *data, size_t size);
static void *wrap(float *pixels) {
  return gst_buffer_new_wrapped(pixels, Bytes);
}
void *handedToAPipeline() {
  float *frame = newManaged();
  return wrap(frame);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-concurrent-managed-access]
}

void beforeAndAfter() {
  float *data = newManaged();
  for (int i = 0; i < 1000; ++i) {
    data[0] = i;
    update<<<1, 32>>>(data, Count);
    MUST(cudaDeviceSynchronize());
  }
}

void onlyStreamIsAwaited(cudaStream_t stream) {
  float *data = newManaged();
  update<<<1, 32, 0, stream>>>(data, Count);
  MUST(cudaStreamSynchronize(stream));
  data[0] = 1;
}

void attachedToTheHost(float *device) {
  float *data;
  MUST(cudaMallocManaged(&data, Bytes, cudaMemAttachHost));
  update<<<1, 32>>>(device, Count);
  data[0] = 1;
}

void attachedToAnIdleStream(float *device) {
  float *data = newManaged();
  cudaStream_t idle = newStream(), busy = newStream();
  MUST(cudaStreamAttachMemAsync(idle, data, 0, cudaMemAttachSingle));
  MUST(cudaStreamSynchronize(idle));
  update<<<1, 32, 0, busy>>>(device, Count);
  data[0] = 1;
}

void pinnedMemory(float *device) {
  float *data = newPinned();
  update<<<1, 32>>>(device, Count);
  data[0] = 1;
}

void onlyACopyRuns(float *device, cudaStream_t stream) {
  float *data = newManaged();
  MUST(cudaMemcpyAsync(device, newPinned(), Bytes, Up, stream));
  data[0] = 1;
}

void onlyThePointerIsUsed() {
  float *data = newManaged();
  update<<<1, 32>>>(data, 8);
  update<<<1, 32>>>(&data[8], 8);
}
