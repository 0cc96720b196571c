// RUN: check-warnings cuda-use-after-free %s
#include "Inputs/common.h"

void launchAfterFree() {
  float *data = newDevice();
  cudaFree(data);
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

void downloadAfterFree(float *host) {
  float *data = newDevice();
  cudaFree(data);
  MUST(cudaMemcpy(host, data + 4, 16, Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

float managedReadAfterFree() {
  float *data = newManaged();
  cudaFree(data);
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

void pastedFree() {
  float *a = newDevice(), *b = newDevice();
  cudaFree(a);
  cudaFree(a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'a'{{.*}} [cuda-use-after-free]
}

void freedInsideTheLoop() {
  float *data = newDevice();
  for (int i = 0; i < 1000; ++i) {
    update<<<1, 32>>>(data, Count);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
    cudaFree(data);
  }
}

void errorPathFreesTwice() {
  float *data = newDevice();
  if (coin()) {
    cudaFree(data);
    goto out;
  }
  update<<<1, 32>>>(data, Count);
out:
  cudaFree(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

void assignedInsteadOfSwapped() {
  float *current = newDevice(), *next = newDevice();
  transform<<<1, Count>>>(current, next, Count);
  current = next;
  cudaFree(current);
  cudaFree(next);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'next'{{.*}} [cuda-use-after-free]
}

void staleViewAfterGrowth() {
  float *data = newDevice(), *tail = data + 8;
  cudaFree(data);
  data = newDevice(2 * Bytes);
  update<<<1, 32>>>(tail, 8);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'tail'{{.*}} [cuda-use-after-free]
}

void destroyedStream(float *data) {
  cudaStream_t stream = newStream();
  cudaStreamDestroy(stream);
  update<<<1, 32, 0, stream>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'stream'{{.*}} [cuda-use-after-free]
}

void destroyedEvent(cudaEvent_t start, float *elapsed) {
  cudaEvent_t stop = newEvent();
  cudaEventDestroy(stop);
  cudaEventElapsedTime(elapsed, start, stop);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'stop'{{.*}} [cuda-use-after-free]
}

void freedAfterAReset() {
  float *data = newDevice();
  cudaDeviceReset();
  cudaFree(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

float pinnedAfterAReset() {
  float *result = newPinned();
  cudaDeviceReset();
  return result[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'result'{{.*}} [cuda-use-after-free]
}

void afterAStreamOrderedFree(cudaStream_t stream) {
  float *data;
  MUST(cudaMallocAsync(&data, Bytes, stream));
  MUST(cudaFreeAsync(data, stream));
  update<<<1, 32, 0, stream>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

void viewOfFreedMappedMemory() {
  float *host = newPinned(), *view;
  MUST(cudaHostGetDevicePointer(&view, host, 0));
  cudaFreeHost(host);
  update<<<1, 32>>>(view, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'view'{{.*}} [cuda-use-after-free]
}

void freedHostSource(float *device) {
  float *host = (float *)calloc(Count, sizeof(float));
  free(host);
  MUST(cudaMemcpy(device, host, Bytes, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-use-after-free]
}

void driverMemory(float *host) {
  CUdeviceptr data;
  MUST(cuMemAlloc(&data, Bytes));
  MUST(cuMemFree(data));
  MUST(cuMemcpyDtoH(host, data, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

void parameterFreedTwice(float *data) {
  cudaFree(data);
  cudaFree(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

static void finishWith(float *data) {
  update<<<1, 32>>>(data, Count);
  cudaFree(data);
}
void helperFreesIt() {
  float *data = newDevice();
  finishWith(data);
  cudaFree(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

struct Owner {
  Owner() { orThrow(cudaMalloc(&data, Bytes)); }
  ~Owner() { cudaFree(data); }
  float *data;
};
static void byValue(Owner owner) { update<<<1, 32>>>(owner.data, Count); }
void passedByValue() {
  Owner owner;
  byValue(owner);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}
void copyConstructed() {
  Owner first;
  Owner second = first;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}
void copyAssigned() {
  Owner first;
  first = Owner();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}
void copiedIntoAVector() {
  std::vector<Owner> owners;
  Owner owner;
  owners.push_back(owner);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}
void pointerOutlivesItsOwner() {
  float *data;
  {
    Owner owner;
    data = owner.data;
  }
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}
static void byReference(const Owner &owner) { update<<<1, 32>>>(owner.data, Count); }
static Owner make() { return Owner(); }
static Owner makeNamed() {
  Owner owner;
  return owner;
}
void ownersWithoutCopies() {
  Owner owner = make(), named = makeNamed();
  byReference(owner);
  byReference(named);
}

struct Job {
  float *out;
};
__global__ void runJob(Job job) { job.out[threadIdx.x] = 0; }
void insideAStruct() {
  Job job = {newDevice()};
  cudaFree(job.out);
  runJob<<<1, 32>>>(job);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void smartPointerWasReset() {
  std::unique_ptr<float, decltype(&cudaFree)> owner(newDevice(), &cudaFree);
  float *raw = owner.get();
  owner.reset();
  update<<<1, 32>>>(raw, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'raw'{{.*}} [cuda-use-after-free]
}

static float *globalState;
static void shutDown() { cudaFree(globalState); }
void globalAfterShutDown() {
  globalState = newDevice();
  shutDown();
  MUST(cudaMemset(globalState, 0, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'globalState'{{.*}} [cuda-use-after-free]
}

void sameSlotEveryTurn() {
  float *slots[4];
  for (int i = 0; i < 4; ++i)
    slots[i] = newDevice();
  for (int i = 0; i < 4; ++i)
    cudaFree(slots[0]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

template <typename T> void neverInstantiated(T *host) {
  T *device;
  cudaMalloc(&device, sizeof(T));
  cudaFree(device);
  cudaMemcpy(host, device, sizeof(T), Down);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-use-after-free]
}

static float *computeAndFree() {
  float *result = newManaged();
  cudaFree(result);
  return result;
}
float returnedAfterItsFree() {
  return computeAndFree()[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

struct Closable {
  Closable() : data(newDevice()) {}
  void close() { cudaFree(data); }
  ~Closable() {
    cudaFree(data);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
  }
  float *data;
};
void closedAndThenDestroyed() {
  Closable buffer;
  buffer.close();
}

struct Row {
  float *cells;
};
void shellFreedBeforeItsField() {
  Row *row = (Row *)newManaged();
  row->cells = newDevice();
  cudaFree(row);
  cudaFree(row->cells);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'row'{{.*}} [cuda-use-after-free]
}

void grownThroughACopyOfThePointer() {
  float *data = newDevice();
  auto grow = [](float *buffer) {
    cudaFree(buffer);
    MUST(cudaMalloc(&buffer, 2 * Bytes));
  };
  grow(data);
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

void eventsDestroyedInTheLoop(float *data) {
  cudaEvent_t start = newEvent();
  for (int i = 0; i < 10; ++i) {
    cudaEventRecord(start);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'start'{{.*}} [cuda-use-after-free]
    update<<<1, 32>>>(data, Count);
    cudaEventDestroy(start);
  }
}

void freedInTwoLoops(int n) {
  std::vector<float *> buffers(n);
  for (int i = 0; i < n; ++i)
    buffers[i] = newDevice();
  for (int i = 0; i < n; ++i)
    cudaFree(buffers[i]);
  for (int i = 0; i < n; ++i)
    update<<<1, 32>>>(buffers[i], Count);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void streamAfterAReset(float *data) {
  cudaStream_t stream = newStream();
  cudaDeviceReset();
  MUST(cudaStreamSynchronize(stream));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'stream'{{.*}} [cuda-use-after-free]
}

__global__ void sample(cudaTextureObject_t texture, float *out) { *out = tex1Dfetch<float>(texture, 0); }
void destroyedTexture(cudaResourceDesc resource, cudaTextureDesc sampling, float *out) {
  cudaTextureObject_t texture;
  MUST(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  MUST(cudaDestroyTextureObject(texture));
  sample<<<1, 1>>>(texture, out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'texture'{{.*}} [cuda-use-after-free]
}

static bool uploadOrCleanUp(float *&device, const float *host) {
  MUST(cudaMalloc(&device, Bytes));
  if (cudaMemcpy(device, host, Bytes, Up) != cudaSuccess) {
    cudaFree(device);
    return false;
  }
  return true;
}
void bothCleanUpAfterAFailure(const float *host) {
  float *device;
  const bool done = uploadOrCleanUp(device, host);
  if (done)
    update<<<1, 32>>>(device, Count);
  cudaFree(device);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}}'device'{{.*}} [cuda-use-after-free]
}
