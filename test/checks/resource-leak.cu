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

void pushedAndCleared() {
  std::vector<float *> frames;
  for (int i = 0; i < 1000; ++i) {
    float *frame;
    MUST(cudaMalloc(&frame, Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
    frames.push_back(frame);
  }
  frames.clear();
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
