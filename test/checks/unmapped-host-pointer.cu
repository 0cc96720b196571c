// RUN: check-warnings cuda-unmapped-host-pointer %s
#include "Inputs/common.h"
// RUN: env PREFIXES=STRICT check-warnings cuda-unmapped-host-pointer %s --config='{CheckOptions: \
// RUN:   {cuda-unmapped-host-pointer.AssumeUnifiedAddressing: true}}'

void mappedMemory() {
  float *frame;
  MUST(cudaHostAlloc(&frame, Bytes, cudaHostAllocMapped));
  produce<<<1, Count>>>(frame, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

void plainPinnedMemory() {
  float *frame;
  MUST(cudaMallocHost(&frame, Bytes));
  produce<<<1, Count>>>(frame + 8, 8);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

void writeCombined(float *out) {
  float *frame;
  MUST(cudaHostAlloc(&frame, Bytes, cudaHostAllocMapped | cudaHostAllocWriteCombined));
  transform<<<1, Count>>>(frame, out, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

void registered() {
  float *frame = (float *)malloc(Bytes);
  MUST(cudaHostRegister(frame, Bytes, cudaHostRegisterMapped));
  produce<<<1, Count>>>(frame, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

void registeredParameter(float *frame) {
  MUST(cudaHostRegister(frame, Bytes, cudaHostRegisterMapped));
  produce<<<1, Count>>>(frame, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

void viewFetchedButNotUsed() {
  float *frame = newPinned(), *view;
  MUST(cudaHostGetDevicePointer(&view, frame, 0));
  produce<<<1, Count>>>(frame, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

template <typename T> void paint(T *target) { produce<<<1, 32>>>(target, 32); }
void throughATemplate() {
  float *frame = newPinned();
  for (int i = 0; i < 1000; ++i)
    paint(frame);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

class Camera {
public:
  void open();
  void process();
private:
  float *pixels;
};
void Camera::open() { orThrow(cudaHostAlloc(&pixels, Bytes, cudaHostAllocMapped)); }
void Camera::process() {
  update<<<1, 32>>>(pixels, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'pixels'{{.*}} [cuda-unmapped-host-pointer]
}

struct Job {
  float *out;
};
__global__ void runJob(Job job) { job.out[threadIdx.x] = 0; }
void insideAStruct() {
  Job job = {newPinned()};
  runJob<<<1, 32>>>(job);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unmapped-host-pointer]
}

void driverAllocation() {
  void *frame;
  MUST(cuMemHostAlloc(&frame, Bytes, CU_MEMHOSTALLOC_DEVICEMAP));
  produce<<<1, Count>>>((float *)frame, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'frame'{{.*}} [cuda-unmapped-host-pointer]
}

void deviceView() {
  float *frame = newPinned(), *view;
  MUST(cudaHostGetDevicePointer(&view, frame, 0));
  produce<<<1, Count>>>(view + 4, 4);
}

void driverView() {
  float *frame = newPinned();
  CUdeviceptr view;
  MUST(cuMemHostGetDevicePointer(&view, frame, 0));
  produce<<<1, Count>>>((float *)view, Count);
}

void viewReplacesThePointer() {
  float *frame = newPinned();
  MUST(cudaHostGetDevicePointer(&frame, frame, 0));
  produce<<<1, Count>>>(frame, Count);
}

static bool allocateShared(void **pointer, size_t bytes) {
  void *host, *device;
  if (cudaHostAlloc(&host, bytes, cudaHostAllocMapped) != cudaSuccess ||
      cudaHostGetDevicePointer(&device, host, 0) != cudaSuccess || host != device)
    return false;
  *pointer = host;
  return true;
}
void addressesProvedEqual() {
  float *frame;
  if (allocateShared((void **)&frame, Bytes))
    produce<<<1, Count>>>(frame, Count);
}

struct Mapped {
  Mapped() {
    MUST(cudaHostAlloc(&host, Bytes, cudaHostAllocMapped));
    MUST(cudaHostGetDevicePointer(&device, host, 0));
  }
  void run();
  float *host, *device;
};
void Mapped::run() { update<<<1, 32>>>(device, Count); }

void onlyStaged() {
  float *staging = newPinned(), *device = newDevice();
  MUST(cudaMemcpyAsync(device, staging, Bytes, Up));
  update<<<1, 32>>>(device, Count);
}

void elementByValue() {
  float *settings = newPinned();
  settings[0] = 8;
  produce<<<1, 8>>>(newDevice(), settings[0]);
}

void managedNeedsNoView() { produce<<<1, Count>>>(newManaged(), Count); }

void zeroCopyByAFlag(bool zeroCopy) {
  float *host = newPinned(), *device;
  if (zeroCopy)
    MUST(cudaHostGetDevicePointer(&device, host, 0));
  else
    device = newDevice();
  produce<<<1, Count>>>(device, Count);
}

void unknownMemory(float *h_pinned) { produce<<<1, Count>>>(h_pinned, Count); }

void viewOfAParameter(float *frame) {
  float *view;
  MUST(cudaHostRegister(frame, Bytes, cudaHostRegisterMapped));
  MUST(cudaHostGetDevicePointer(&view, frame, 0));
  produce<<<1, Count>>>(view, Count);
}
