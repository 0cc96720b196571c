// RUN: check-warnings cuda-mismatched-free %s
#include "Inputs/common.h"
#include <map>
#include <set>

void deviceToFree() {
  float *data = newDevice();
  free(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void deviceToDelete() {
  float *data = newDevice();
  delete[] data;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void deviceToFreeHost() {
  float *data = newDevice();
  cudaFreeHost(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void pinnedToFree() {
  float *data;
  MUST(cudaHostAlloc(&data, Bytes, cudaHostAllocDefault));
  free(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void managedToFreeHost() {
  float *data = newManaged();
  cudaFreeHost(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void heapToCudaFree() {
  float *data = (float *)malloc(Bytes);
  cudaFree(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void newToFreeHost() {
  float *data = new float[Count];
  cudaFreeHost(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void stackToCudaFree() {
  float data[Count];
  cudaFree(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void addressOfThePointer() {
  float *data = newDevice();
  cudaFree(&data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void vectorStorage() {
  std::vector<float> data(Count);
  cudaFree(data.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

void registeredIsStillHeap() {
  float *data = (float *)malloc(Bytes);
  MUST(cudaHostRegister(data, Bytes, 0));
  cudaFreeHost(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void deviceViewOfMappedMemory() {
  float *view;
  MUST(cudaHostGetDevicePointer(&view, newPinned(), 0));
  cudaFree(view);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'view'{{.*}} [cuda-mismatched-free]
}

void arrayToCudaFree(cudaChannelFormatDesc format) {
  cudaArray_t array;
  MUST(cudaMallocArray(&array, &format, 16, 16));
  cudaFree(array);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'array'{{.*}} [cuda-mismatched-free]
}

__device__ float deviceTable[Count];
void symbolAddress() {
  void *address;
  MUST(cudaGetSymbolAddress(&address, deviceTable));
  cudaFree(address);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'address'{{.*}} [cuda-mismatched-free]
}

void interiorPointer() {
  float *pool = newDevice(2 * Bytes), *second = pool + Count;
  cudaFree(second);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'second'{{.*}} [cuda-mismatched-free]
}

void advancedInALoop() {
  float *cursor = newDevice(1000 * Bytes);
  for (int i = 0; i < 1000; ++i, cursor += Count)
    produce<<<1, Count>>>(cursor, Count);
  cudaFree(cursor);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'cursor'{{.*}} [cuda-mismatched-free]
}

void symbolicOffset(int n) {
  float *pool = newDevice(2 * n * sizeof(float));
  cudaFree(pool + n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

void driverPinnedToMemFree() {
  void *data;
  MUST(cuMemAllocHost(&data, Bytes));
  cuMemFree((CUdeviceptr)data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

void reallocOfPinned() {
  float *data = newPinned();
  data = (float *)realloc(data, 2 * Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

void defaultDeleter() {
  std::unique_ptr<float[]> owner(newManaged());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

static void discard(void *memory) { cudaFree(memory); }
void throughAHelper() {
  float *staging = newPinned();
  discard(staging);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'staging'{{.*}} [cuda-mismatched-free]
}
void helperUsedProperly() { discard(newDevice()); }

class Staging {
public:
  void create();
  ~Staging();
private:
  float *host, *device;
};
void Staging::create() {
  MUST(cudaMallocHost(&host, Bytes));
  MUST(cudaMalloc(&device, Bytes));
}
Staging::~Staging() {
  cudaFree(device);
  delete[] host;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-mismatched-free]
}

static int *globalFlags;
void setUp() { MUST(cudaHostAlloc(&globalFlags, 64, cudaHostAllocMapped)); }
void tearDown() {
  MUST(cudaFree(globalFlags));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'globalFlags'{{.*}} [cuda-mismatched-free]
}

void perGpu(int gpus) {
  float *staging[8];
  for (int i = 0; i < gpus; ++i)
    MUST(cudaMallocHost(&staging[i], Bytes));
  for (int i = 0; i < gpus; ++i)
    cudaFree(staging[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

void hostTableOfDeviceRows() {
  float **rows = (float **)malloc(4 * sizeof(float *));
  for (int i = 0; i < 4; ++i)
    rows[i] = newDevice();
  for (int i = 0; i < 4; ++i)
    cudaFree(rows[i]);
  cudaFree(rows);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'rows'{{.*}} [cuda-mismatched-free]
}

void flagIgnoredAtTheEnd(bool pinned) {
  float *data = pinned ? newPinned() : (float *)malloc(Bytes);
  inspect(data, Count);
  free(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-mismatched-free]
}

template <typename T> struct NeverInstantiated {
  NeverInstantiated() { cudaMallocHost(&items, 64 * sizeof(T)); }
  ~NeverInstantiated() {
    cudaFree(items);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'items'{{.*}} [cuda-mismatched-free]
  }
  T *items;
};

void everyPair(cudaChannelFormatDesc format) {
  cudaArray_t array;
  cudaFree(newDevice());
  cudaFree(newManaged());
  cudaFreeHost(newPinned());
  free(malloc(8));
  MUST(cudaMallocArray(&array, &format, 16, 16));
  cudaFreeArray(array);
}

void streamOrderedMixesWithPlain(cudaStream_t stream) {
  float *data;
  MUST(cudaMallocAsync(&data, Bytes, stream));
  MUST(cudaStreamSynchronize(stream));
  cudaFree(data);
  cudaFreeAsync(newDevice(), stream);
}

void runtimeMixesWithDriver() {
  cuMemFree((CUdeviceptr)newDevice());
  cuMemFreeHost(newPinned());
  cuStreamDestroy(newStream());
}

void registeredMemory() {
  float *data = new float[Count];
  MUST(cudaHostRegister(data, Bytes, 0));
  MUST(cudaHostUnregister(data));
  delete[] data;
}

void flagRemembered(bool pinned) {
  float *data = pinned ? newPinned() : (float *)malloc(Bytes);
  if (pinned)
    cudaFreeHost(data);
  else
    free(data);
}

class EitherKind {
public:
  void create();
  void destroy();
private:
  bool pinned;
  void *data;
};
void EitherKind::create() {
  pinned = cudaMallocHost(&data, Bytes) == cudaSuccess;
  if (!pinned)
    data = malloc(Bytes);
}
void EitherKind::destroy() { pinned ? (void)cudaFreeHost(data) : free(data); }

void offsetUndone(int halo) {
  float *cells = newDevice() + halo;
  cudaFree(cells - halo);
}

void firstElement() { cudaFree(&newDevice()[0]); }

void unknownOrigin(float *h_data, float *d_data) {
  cudaFree(h_data);
  free(d_data);
}

void nullCreatesTheContext() { cudaFree(0); }

struct Unified {
  void *operator new(size_t size) { return newManaged(size); }
  void operator delete(void *memory) { cudaFree(memory); }
};
void overloadedDelete() { delete new Unified; }

struct PinnedDeleter {
  void operator()(float *data) const { cudaFreeHost(data); }
};
void customDeleter() { std::unique_ptr<float, PinnedDeleter> owner(newPinned()); }

void variableReused() {
  float *data = newPinned();
  cudaFreeHost(data);
  data = newDevice();
  cudaFree(data);
}

void streamDestroyedAsMemory() {
  cudaStream_t stream = newStream();
  cudaFree(stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'stream'{{.*}} [cuda-mismatched-free]
}

void alignedPointerIsFreed() {
  char *raw = (char *)newDevice(Bytes + 512);
  raw += 128;
  cudaFree(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'raw'{{.*}} [cuda-mismatched-free]
}

struct Frame { float *pixels, *scores; };
float addressOfAMember() {
  Frame *frame;
  MUST(cudaMallocManaged(&frame, sizeof(Frame)));
  cudaFree(&frame->scores);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-mismatched-free]
  return *frame->pixels;
}

struct Arena {
  std::map<void *, size_t> overflow;
  void give(void *block) {
    auto found = overflow.find(block);
    if (found != overflow.end())
      cudaFree(block);
  }
};
void arenaKnowsItsOwnBlocks(Arena &arena) {
  char *raw = (char *)newDevice(Bytes);
  arena.give(raw + 128);
  cudaFree(raw);
}

void registryTellsTheKind(const std::set<void *> &pinned) {
  float *data = newPinned();
  if (pinned.count(data))
    cudaFreeHost(data);
  else
    free(data);
}

void handleInABox() {
  std::shared_ptr<cudaStream_t> stream(new cudaStream_t, [](cudaStream_t *box) {
    cudaStreamDestroy(*box);
    delete box;
  });
}
