// RUN: check-warnings cuda-use-after-free %s --strict-parse
// CHECK-NOT: warning
#include "Inputs/common.h"

void allocatedAgain() {
  float *data = newDevice();
  for (int i = 0; i < 1000; ++i) {
    cudaFree(data);
    MUST(cudaMalloc(&data, Bytes));
    update<<<1, 32>>>(data, Count);
  }
  cudaFree(data);
}

static void freeAndClear(float *&data) {
  cudaFree(data);
  data = nullptr;
}
void clearedAfterTheFree() {
  float *data = newDevice();
  freeAndClear(data);
  freeAndClear(data);
}

void eachSlotOnce(float **slots, int n) {
  for (int i = 0; i < n; ++i) {
    update<<<1, 32>>>(slots[i], Count);
    cudaFree(slots[i]);
  }
}

void freedOnTheLastTurn(int n) {
  float *data = newDevice();
  for (int i = 0; i < n; ++i) {
    update<<<1, 32>>>(data, Count);
    if (i == n - 1)
      cudaFree(data);
  }
}

void oppositeConditions(bool early) {
  float *data = newDevice();
  if (early)
    cudaFree(data);
  inspect(nullptr, 0);
  if (!early)
    cudaFree(data);
}

void aliasIsTested(bool inPlace) {
  float *in = newDevice(), *out = inPlace ? in : newDevice();
  cudaFree(in);
  if (out != in)
    cudaFree(out);
}

void onlyItsValueIsUsed() {
  float *data = newDevice();
  cudaFree(data);
  printf("freed %p\n", (void *)data);
}

void freedWhileQueued(cudaStream_t stream) {
  float *data = newDevice();
  cudaEvent_t done = newEvent();
  update<<<1, 32>>>(data, Count);
  cudaEventRecord(done);
  cudaStreamWaitEvent(stream, done);
  cudaEventDestroy(done);
  cudaFree(data);
}

void executableOutlivesItsGraph(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  MUST(cudaGraphCreate(&graph, 0));
  MUST(cudaGraphInstantiate(&executable, graph, 0));
  MUST(cudaGraphDestroy(graph));
  MUST(cudaGraphLaunch(executable, stream));
}

void resetOfAnotherDevice() {
  cudaSetDevice(0);
  float *data = newDevice();
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  cudaFree(data);
}

float heapSurvivesAReset() {
  float *host = (float *)calloc(Count, sizeof(float));
  cudaDeviceReset();
  return host[0];
}

struct DeepCopy {
  DeepCopy() : data(newDevice()) {}
  DeepCopy(const DeepCopy &) : data(newDevice()) {}
  ~DeepCopy() { cudaFree(data); }
  float *data;
};
void copyConstructorAllocates() {
  DeepCopy first, second = first;
}

struct Borrowing {
  Borrowing() : data(newDevice()), owns(true) {}
  Borrowing(const Borrowing &other) : data(other.data), owns(false) {}
  ~Borrowing() {
    if (owns)
      cudaFree(data);
  }
  float *data;
  bool owns;
};
__global__ void touch(Borrowing buffer) { buffer.data[0] = 0; }
void copiesOnlyBorrow() {
  Borrowing buffer;
  touch<<<1, 1>>>(buffer);
  touch<<<1, 1>>>(buffer);
}

struct Counted {
  Counted() : data(newDevice()), users(new int(1)) {}
  Counted(const Counted &other) : data(other.data), users(other.users) { ++*users; }
  ~Counted() {
    if (--*users == 0)
      cudaFree(data);
  }
  float *data;
  int *users;
};
void referenceCounted() {
  Counted first;
  { Counted second = first; }
  update<<<1, 32>>>(first.data, Count);
}

void queueIsDrained(std::vector<float *> &queue) {
  while (!queue.empty()) {
    cudaFree(queue.back());
    queue.pop_back();
  }
}

float *nextBlock();
void eachCallGivesAnother() {
  for (int i = 0; i < 8; ++i)
    cudaFree(nextBlock());
}

struct Slot {
  Slot *next;
  float *memory;
};
void walksAList(Slot *slot) {
  for (; slot; slot = slot->next)
    cudaFree(slot->memory);
}

struct Reloading {
  void reload();
  void run() {
    cudaFree(data);
    reload();
    update<<<1, 32>>>(data, Count);
  }
  float *data;
};

void clearedWithMemset(Slot *slot) {
  cudaFree(slot->memory);
  memset(slot, 0, sizeof *slot);
  cudaFree(slot->memory);
}

void resetBetweenRuns() {
  for (int run = 0; run < 3; ++run) {
    float *data = newDevice();
    update<<<1, 32>>>(data, Count);
    cudaDeviceReset();
  }
}

static void dieOn(cudaError_t status) {
  if (status != cudaSuccess) {
    cudaDeviceReset();
    exit(1);
  }
}
void resetOnlyOnTheWayOut() {
  float *data = newDevice();
  dieOn(cudaMemset(data, 0, Bytes));
  cudaFree(data);
}

void fatal(const char *message);
void errorFunctionInAnotherFile() {
  float *data = newDevice();
  if (cudaMemset(data, 0, Bytes) != cudaSuccess) {
    cudaFree(data);
    fatal("no memset");
  }
  update<<<1, 32>>>(data, Count);
}

static bool upload(float *&device, const float *host) {
  MUST(cudaMalloc(&device, Bytes));
  if (cudaMemcpy(device, host, Bytes, Up) != cudaSuccess) {
    cudaFree(device);
    return false;
  }
  return true;
}
void failureThatNoOneAsksAbout(const float *host) {
  float *device;
  upload(device, host);
  update<<<1, 32>>>(device, Count);
  cudaFree(device);
}
