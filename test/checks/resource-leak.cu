// RUN: check-warnings cuda-resource-leak %s
#include "Inputs/common.h"
#include <functional>

void neverFreed() {
  float *work;
  MUST(cudaMalloc(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  produce<<<1, Count>>>(work, Count);
}

void oneOfThreeForgotten() {
  float *a, *b, *c;
  MUST(cudaMalloc(&a, Bytes));
  MUST(cudaMalloc(&b, Bytes));
  MUST(cudaMalloc(&c, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'c'{{.*}} [cuda-resource-leak]
  cudaFree(a);
  cudaFree(b);
}

void everyTurn() {
  float *work = nullptr;
  for (int i = 0; i < 1000; ++i) {
    MUST(cudaMalloc(&work, Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
    update<<<1, 32>>>(work, Count);
  }
  cudaFree(work);
}

void breakSkipsTheFree() {
  while (true) {
    float *work;
    MUST(cudaMallocManaged(&work, Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
    if (coin())
      break;
    cudaFree(work);
  }
}

int secondAllocationFails() {
  float *a, *b;
  if (cudaMalloc(&a, Bytes) != cudaSuccess)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'a'{{.*}} [cuda-resource-leak]
    return -1;
  if (cudaMalloc(&b, Bytes) != cudaSuccess)
    return -1;
  cudaFree(a);
  cudaFree(b);
  return 0;
}

int wrongLabel() {
  float *a, *b;
  if (cudaMalloc(&a, Bytes))
    goto done;
  if (cudaMalloc(&b, Bytes))
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'b'{{.*}} [cuda-resource-leak]
    goto freeA;
  if (coin())
    goto freeA;
  cudaFree(b);
freeA:
  cudaFree(a);
done:
  return 0;
}

void overwrittenByAssignment(float *other) {
  float *work;
  MUST(cudaMalloc(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  work = other;
  update<<<1, 32>>>(work, Count);
}

void nulledBeforeTheFree() {
  float *work;
  MUST(cudaMallocHost(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  work = nullptr;
  cudaFreeHost(work);
}

float timingEvents() {
  cudaEvent_t start, stop;
  float elapsed;
  cudaEventCreate(&start);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'start'{{.*}} [cuda-resource-leak]
  cudaEventCreate(&stop);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'stop'{{.*}} [cuda-resource-leak]
  cudaEventRecord(start);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventElapsedTime(&elapsed, start, stop);
  return elapsed;
}

void streamsInAnArray() {
  cudaStream_t streams[4];
  for (int i = 0; i < 4; ++i)
    MUST(cudaStreamCreate(&streams[i]));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  MUST(cudaDeviceSynchronize());
}

void textureOfAnArray(cudaChannelFormatDesc format, cudaTextureDesc sampling) {
  cudaResourceDesc resource = {};
  cudaArray_t array;
  cudaTextureObject_t texture;
  MUST(cudaMallocArray(&array, &format, 16, 16));
  resource.res.array.array = array;
  MUST(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'texture'{{.*}} [cuda-resource-leak]
  cudaFreeArray(array);
}

void capturedGraph(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  MUST(cudaStreamEndCapture(stream, &graph));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'graph'{{.*}} [cuda-resource-leak]
  MUST(cudaGraphInstantiate(&executable, graph, 0));
  MUST(cudaGraphLaunch(executable, stream));
  MUST(cudaGraphExecDestroy(executable));
}

void driverMemory() {
  CUdeviceptr work;
  MUST(cuMemAlloc(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  MUST(cuMemsetD8(work, 0, Bytes));
}

void streamOrdered(cudaStream_t stream) {
  float *work;
  MUST(cudaMallocAsync(&work, Bytes, stream));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  produce<<<1, Count, 0, stream>>>(work, Count);
}

void volume(cudaExtent extent) {
  cudaPitchedPtr cells;
  MUST(cudaMalloc3D(&cells, extent));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  MUST(cudaMemset3D(cells, 0, extent));
}

void lentToAnotherFile() {
  float *work;
  MUST(cudaMalloc(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  inspect(work, Count);
}

void onlyTheTableIsFreed(int n) {
  float **rows = (float **)malloc(n * sizeof(float *));
  for (int i = 0; i < n; ++i)
    MUST(cudaMalloc(&rows[i], Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  free(rows);
}

void vectorOfRawPointers() {
  std::vector<float *> layers(4);
  for (size_t i = 0; i < layers.size(); ++i)
    MUST(cudaMalloc(&layers[i], Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
}

void perGpuFreeForgetsOne(int gpus) {
  float *in[8], *out[8];
  for (int i = 0; i < gpus; ++i) {
    MUST(cudaMalloc(&in[i], Bytes));
    MUST(cudaMalloc(&out[i], Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  }
  for (int i = 0; i < gpus; ++i)
    cudaFree(in[i]);
}

class ForgetsItsStream {
public:
  void open();
  ~ForgetsItsStream() { cudaFree(data); }
private:
  float *data = nullptr;
  cudaStream_t stream;
};
void ForgetsItsStream::open() {
  MUST(cudaMalloc(&data, Bytes));
  MUST(cudaStreamCreate(&stream));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'stream'{{.*}} [cuda-resource-leak]
}

class EmptyDestructor {
public:
  EmptyDestructor() {
    MUST(cudaMalloc(&data, Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-resource-leak]
  }
  ~EmptyDestructor() {}
private:
  float *data;
};

class GrowsWithoutFreeing {
public:
  ~GrowsWithoutFreeing() { cudaFree(data); }
  void reserve(size_t bytes) {
    if (bytes <= capacity)
      return;
    MUST(cudaMalloc(&data, bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-resource-leak]
    capacity = bytes;
  }
private:
  float *data = nullptr;
  size_t capacity = 0;
};
void growsTwice() {
  GrowsWithoutFreeing buffer;
  buffer.reserve(16);
  buffer.reserve(32);
}

static float *perFrame;
static void processFrame() {
  MUST(cudaMalloc(&perFrame, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'perFrame'{{.*}} [cuda-resource-leak]
  update<<<1, 32>>>(perFrame, Count);
}
void globalOverwrittenEachFrame() {
  while (coin())
    processFrame();
  cudaFree(perFrame);
}

template <typename T> void neverInstantiated(const T *host, int n) {
  T *device;
  cudaMalloc(&device, n * sizeof(T));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-resource-leak]
  cudaMemcpy(device, host, n * sizeof(T), Up);
}

void testWithoutAFree() {
  float *work;
  ASSERT_EQ(cudaMalloc(&work, Bytes), cudaSuccess);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  EXPECT_EQ(cudaMemset(work, 0, Bytes), cudaSuccess);
}

void testWithAFree() {
  float *a, *b;
  ASSERT_EQ(cudaMalloc(&a, Bytes), cudaSuccess);
  ASSERT_EQ(cudaSuccess, cudaMalloc(&b, Bytes));
  ASSERT_EQ(cudaFree(a), cudaSuccess);
  EXPECT_EQ(cudaFree(b), cudaSuccess);
}

cudaError_t onlyAMacroReturnsEarly() {
  float *a, *b;
  TRY(cudaMalloc(&a, Bytes));
  TRY(cudaMalloc(&b, Bytes));
  TRY(cudaFree(a));
  return cudaFree(b);
}

void onlyAThrowLeavesEarly() {
  float *work = newDevice();
  if (coin())
    throw std::runtime_error("no input");
  orThrow(cudaFree(work));
}

cudaError_t singleExit() {
  float *a = nullptr, *b = nullptr;
  cudaError_t status = cudaMalloc(&a, Bytes);
  if (status != cudaSuccess)
    goto out;
  status = cudaMalloc(&b, Bytes);
  if (status != cudaSuccess)
    goto out;
  transform<<<1, Count>>>(a, b, Count);
out:
  if (a)
    cudaFree(a);
  cudaFree(b);
  return status;
}

void retriesWithLess(size_t bytes) {
  float *work;
  while (cudaMalloc(&work, bytes) != cudaSuccess)
    bytes /= 2;
  cudaFree(work);
}

void sameFloatConditionTwice(float rate) {
  float *mask;
  if (rate > 0.f)
    MUST(cudaMalloc(&mask, Bytes));
  inspect(nullptr, 0);
  if (rate > 0.f)
    cudaFree(mask);
}

struct Options {
  bool profile;
};
void sameFieldTwice(const Options &options) {
  cudaEvent_t event;
  if (options.profile)
    cudaEventCreate(&event);
  MUST(cudaDeviceSynchronize());
  if (options.profile)
    cudaEventDestroy(event);
}

void allocatedOnTheFirstTurn() {
  float *work = nullptr;
  for (int i = 0; i < 1000; ++i) {
    if (i == 0)
      MUST(cudaMalloc(&work, Bytes));
    update<<<1, 32>>>(work, Count);
  }
  cudaFree(work);
}

void lazyStatic() {
  static float *scratch = nullptr;
  if (!scratch)
    MUST(cudaMalloc(&scratch, Bytes));
}

void perGpuLoops(int gpus) {
  std::vector<float *> data(gpus);
  cudaStream_t streams[8];
  for (int i = 0; i < gpus; ++i) {
    MUST(cudaMalloc(&data[i], Bytes));
    MUST(cudaStreamCreate(streams + i));
  }
  for (int i = gpus - 1; i >= 0; --i)
    cudaStreamDestroy(streams[i]);
  std::for_each(data.begin(), data.end(), cudaFree);
}

void freedThroughAList() {
  float *a = newDevice(), *b = newDevice();
  for (float *each : {a, b})
    cudaFree(each);
}

void swappedInALoop(int steps) {
  float *front = newDevice(), *back = newDevice();
  for (int i = 0; i < steps; ++i) {
    transform<<<1, Count>>>(front, back, Count);
    std::swap(front, back);
  }
  cudaFree(front);
  cudaFree(back);
}

template <typename F> struct Finally {
  F action;
  ~Finally() { action(); }
};
template <typename F> Finally<F> finally(F action) { return {action}; }
bool scopeGuard() {
  float *work = newDevice();
  auto guard = finally([&] { cudaFree(work); });
  return coin();
}

void smartPointers() {
  std::unique_ptr<float, decltype(&cudaFree)> unique(newDevice(), &cudaFree);
  std::shared_ptr<float> shared(newPinned(), cudaFreeHost);
}

void releaseBuffer(float *buffer);
void addToPool(float *buffer);
void namesThatTakeOwnership() {
  releaseBuffer(newDevice());
  addToPool(newDevice());
}

void wrapExternal(void *data, void (*deleter)(void *));
void deleterBesideIt() {
  wrapExternal(newDevice(), [](void *data) { cudaFree(data); });
}

void freedByACallback(cudaStream_t stream, cudaHostFn_t callback) {
  MUST(cudaLaunchHostFunc(stream, callback, newPinned()));
}

struct Pair {
  float *first, *second;
};
Pair returnedInAStruct() { return {newDevice(), newDevice()}; }
void storedInAParameter(Pair &pair) { MUST(cudaMalloc(&pair.first, Bytes)); }
void storedOnTheDevice(Pair *remote) {
  float *first = newDevice();
  MUST(cudaMemcpy(&remote->first, &first, sizeof first, Up));
}

__device__ float *deviceGlobal;
void storedInASymbol() {
  float *work = newDevice();
  MUST(cudaMemcpyToSymbol(deviceGlobal, &work, sizeof work));
}

uintptr_t returnedAsAnInteger() { return (uintptr_t)newDevice(); }

float *returnedAligned() { return newDevice(2 * Bytes) + Count; }

class ClosedByAMethod {
public:
  void open() { MUST(cudaMalloc(&data, Bytes)); }
  void close() { cudaFree(data); }
  ~ClosedByAMethod() {}
private:
  float *data;
};

class DestructorElsewhere {
public:
  DestructorElsewhere() { MUST(cudaMalloc(&data, Bytes)); }
  ~DestructorElsewhere();
private:
  float *data;
};

class Movable {
public:
  Movable() : data(newDevice()) {}
  Movable(Movable &&other) : data(std::exchange(other.data, nullptr)) {}
  Movable &operator=(Movable &&other) {
    std::swap(data, other.data);
    return *this;
  }
  ~Movable() { cudaFree(data); }
private:
  float *data;
};
void movesAround() {
  Movable a, b(std::move(a));
  a = Movable();
}

void resetReleasesEverything() {
  float *work = newDevice();
  produce<<<1, Count>>>(work, Count);
  cudaDeviceReset();
}

CUfunction moduleLivesOn(const void *image) {
  CUmodule module;
  CUfunction function;
  MUST(cuModuleLoadData(&module, image));
  MUST(cuModuleGetFunction(&function, module, "kernel"));
  return function;
}

void volumeFreed(cudaExtent extent) {
  cudaPitchedPtr cells;
  MUST(cudaMalloc3D(&cells, extent));
  cudaFree(cells.ptr);
}

void hostMemoryIsForOtherTools() { inspect((float *)malloc(Bytes), Count); }

static float *upload(const float *host) {
  float *device;
  MUST(cudaMalloc(&device, Bytes));
  MUST(cudaMemcpy(device, host, Bytes, Up));
  return device;
}
void temporaryAsAnArgument(const float *host, float *out) {
  transform<<<1, Count>>>(upload(host), out, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
}

static void allocateIntoACopy(float *device) {
  MUST(cudaMalloc(&device, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-resource-leak]
}
void callerNeverSeesIt() { allocateIntoACopy(nullptr); }

struct Csr {
  int *rows;
  float *values;
};
static void createCsr(Csr *matrix) {
  MUST(cudaMalloc(&matrix->rows, Bytes));
  MUST(cudaMalloc(&matrix->values, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
}
static void destroyCsr(Csr *matrix) { cudaFree(matrix->rows); }
void destroyFunctionForgetsAField() {
  Csr matrix;
  createCsr(&matrix);
  destroyCsr(&matrix);
}

struct Tree {
  float *leaves;
};
void deepCopyFreesOnlyTheShell() {
  Tree local, *remote;
  MUST(cudaMalloc(&local.leaves, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  MUST(cudaMalloc(&remote, sizeof(Tree)));
  MUST(cudaMemcpy(remote, &local, sizeof(Tree), Up));
  cudaFree(remote);
}

void freeUnderTheWrongFlag(bool masked, bool verbose) {
  float *mask = nullptr;
  if (masked)
    MUST(cudaMalloc(&mask, Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'mask'{{.*}} [cuda-resource-leak]
  if (verbose)
    cudaFree(mask);
}

void invertedNullTest() {
  float *work;
  MUST(cudaMalloc(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  if (!work)
    cudaFree(work);
}

float freeAfterTheReturn() {
  float *work, result;
  MUST(cudaMalloc(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  MUST(cudaMemcpy(&result, work, sizeof result, Down));
  return result;
  cudaFree(work);
}

void switchForgetsACase(int mode) {
  float *work;
  MUST(cudaMalloc(&work, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
  switch (mode) {
  case 0:
    cudaFree(work);
    break;
  case 1:
    update<<<1, 32>>>(work, Count);
    break;
  default:
    cudaFree(work);
  }
}

void freesFewerThanItMade() {
  cudaEvent_t events[4];
  for (int i = 0; i < 4; ++i)
    MUST(cudaEventCreate(&events[i]));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  for (int i = 1; i < 4; ++i)
    cudaEventDestroy(events[i]);
}

class AssignmentForgetsTheOldOne {
public:
  AssignmentForgetsTheOldOne() {
    MUST(cudaMalloc(&data, Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-resource-leak]
  }
  AssignmentForgetsTheOldOne &operator=(AssignmentForgetsTheOldOne &&other) {
    data = other.data;
    other.data = nullptr;
    return *this;
  }
  ~AssignmentForgetsTheOldOne() { cudaFree(data); }
private:
  float *data;
};
void moveAssigns() {
  AssignmentForgetsTheOldOne a;
  a = AssignmentForgetsTheOldOne();
}

class AllocatesInEveryCall {
public:
  void forward();
  ~AllocatesInEveryCall() { cudaFree(output); }
private:
  float *output = nullptr;
};
void AllocatesInEveryCall::forward() {
  MUST(cudaMalloc(&output, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'output'{{.*}} [cuda-resource-leak]
  produce<<<1, Count>>>(output, Count);
}
void trains(AllocatesInEveryCall &layer, int epochs) {
  for (int i = 0; i < epochs; ++i)
    layer.forward();
}

void inALambda() {
  auto frame = [] {
    float *work;
    MUST(cudaMalloc(&work, Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'work'{{.*}} [cuda-resource-leak]
    produce<<<1, Count>>>(work, Count);
  };
  frame();
}

#define SAFE_FREE(p) if (p) { cudaFree(p); p = nullptr; }
int doWhileZero() {
  float *a = nullptr, *b = nullptr;
  int result = -1;
  do {
    if (cudaMalloc(&a, Bytes) || cudaMalloc(&b, Bytes))
      break;
    result = 0;
  } while (0);
  SAFE_FREE(a)
  SAFE_FREE(b)
  return result;
}

int unwindsWhatItMade(float **out, int n) {
  float *made[16];
  int i;
  for (i = 0; i < n; ++i)
    if (cudaMalloc(&made[i], Bytes) != cudaSuccess)
      goto unwind;
  std::copy(made, made + n, out);
  return 0;
unwind:
  while (i-- > 0)
    cudaFree(made[i]);
  return -1;
}

void catchesAndFrees() {
  float *work = newDevice();
  try {
    orThrow(cudaMemset(work, 0, Bytes));
  } catch (...) {
    cudaFree(work);
    throw;
  }
  cudaFree(work);
}

void ownedOnlySometimes(float *given) {
  float *work = given;
  if (!given)
    MUST(cudaMalloc(&work, Bytes));
  update<<<1, 32>>>(work, Count);
  if (work != given)
    cudaFree(work);
}

void ownStreamOnlySometimes(cudaStream_t stream) {
  const bool own = stream == nullptr;
  if (own)
    MUST(cudaStreamCreate(&stream));
  if (own)
    MUST(cudaStreamDestroy(stream));
}

void levelsOfAPyramid(int levels) {
  float *current = newDevice();
  for (int i = 0; i < levels; ++i) {
    float *next = newDevice();
    transform<<<1, Count>>>(current, next, Count);
    cudaFree(current);
    current = next;
  }
  cudaFree(current);
}

template <typename... Pointers> void freeAll(Pointers... pointers) { (cudaFree(pointers), ...); }
void variadicRelease() {
  float *a = newDevice(), *b = newDevice();
  freeAll(a, b);
}

void tableOfSlots() {
  float *a, *b;
  float **slots[] = {&a, &b};
  for (float **slot : slots)
    MUST(cudaMalloc(slot, Bytes));
  cudaFree(a);
  cudaFree(b);
}

void ownedByALaterCall(std::function<void()> &later) {
  float *work = newDevice();
  later = [work] { cudaFree(work); };
}
