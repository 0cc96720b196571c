// RUN: check-warnings cuda-resource-leak %s --strict-parse
// CHECK-NOT: warning
#include "Inputs/common.h"
#include <functional>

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

void retriesByTheLastError(size_t bytes) {
  float *work;
  do {
    cudaMalloc(&work, bytes /= 2);
  } while (cudaGetLastError() != cudaSuccess);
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

void ringOfEvents(int frames) {
  cudaEvent_t ring[3] = {};
  for (int i = 0; i < frames; ++i) {
    if (ring[i % 3])
      cudaEventDestroy(ring[i % 3]);
    MUST(cudaEventCreate(&ring[i % 3]));
  }
  for (cudaEvent_t each : ring)
    if (each)
      cudaEventDestroy(each);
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

struct Link {
  Link *next;
  float *block;
};
void freedByWalkingAList(int n) {
  Link *head = nullptr;
  for (int i = 0; i < n; ++i)
    head = new Link{head, newDevice()};
  for (Link *link = head; link; link = link->next)
    cudaFree(link->block);
}

// Until it is instantiated, nothing says that the braces give a size.
template <typename T> void twoVectorsOfOneSize(size_t count, T **source) {
  std::vector<T *> owned{count}, borrowed{count};
  for (size_t i = 0; i < count; ++i) {
    MUST(cudaMalloc(&owned[i], Bytes));
    borrowed[i] = source[i];
  }
  for (size_t i = 0; i < count; ++i)
    MUST(cudaFree(owned[i]));
}

#define ON_ERROR(action) if (cudaGetLastError() != cudaSuccess) { action; }
struct Tables { float *full, *quick; };
static void destroyTables(Tables *tables) {
  if (!tables)
    return;
  cudaFree(tables->full);
  cudaFree(tables->quick);
  free(tables);
}

// What has been written to is not null when the clean-up tests it.
Tables *cleansUpWhatItNeverTested() {
  Tables *tables = (Tables *)calloc(1, sizeof(Tables));
  cudaMalloc(&tables->full, Bytes);
  ON_ERROR(destroyTables(tables); return nullptr);
  cudaMalloc(&tables->quick, Bytes);
  ON_ERROR(destroyTables(tables); return nullptr);
  return tables;
}

float *onlyAMacrosArgumentReturnsEarly() {
  float *kept = newDevice();
  cudaMemset(kept, 0, Bytes);
  ON_ERROR(return nullptr);
  return kept;
}
