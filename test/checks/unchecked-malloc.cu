// RUN: check-warnings cuda-unchecked-malloc %s
#include "Inputs/common.h"

void writtenAtOnce() {
  float *host = (float *)malloc(Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-unchecked-malloc]
  host[0] = 1;
}

void filledInALoop(int n) {
  int *host = (int *)calloc(n, sizeof(int));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-unchecked-malloc]
  for (int i = 0; i < n; ++i)
    host[i] = i;
}

void targetOfADownload(const float *device) {
  float *host = (float *)aligned_alloc(64, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-unchecked-malloc]
  MUST(cudaMemcpy(host, device, Bytes, Down));
}

void grown(float *host) {
  host = (float *)realloc(host, 2 * Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-unchecked-malloc]
  memset(host, 0, 2 * Bytes);
}

void testedTooLate() {
  char *line = (char *)malloc(80);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'line'{{.*}} [cuda-unchecked-malloc]
  line[0] = 0;
  if (!line)
    abort();
}

void wrongOneTested() {
  char *first = (char *)malloc(80);
  if (!first)
    return;
  char *second = (char *)malloc(80);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'second'{{.*}} [cuda-unchecked-malloc]
  if (!first)
    return;
  second[0] = first[0] = 0;
}

class Frame {
public:
  Frame() {
    host = (char *)malloc(Bytes);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-unchecked-malloc]
    orThrow(cudaMalloc(&device, Bytes));
  }
private:
  char *host, *device;
};

struct InitialiserList {
  InitialiserList(int n)
      : items((int *)malloc(n * sizeof(int))) {}
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'items'{{.*}} [cuda-unchecked-malloc]
  int *items;
};

template <typename T> struct NeverInstantiated {
  NeverInstantiated(int n) {
    items = (T *)malloc(n * sizeof(T));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'items'{{.*}} [cuda-unchecked-malloc]
  }
  T *items;
};

static float *allocateHost() {
  return (float *)malloc(Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unchecked-malloc]
}
void throughAWrapper() { allocateHost()[0] = 1; }

void statusDropped() {
  float *device;
  cudaMalloc(&device, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-unchecked-malloc]
  produce<<<1, Count>>>(device, Count);
}

void otherKindsOfMemory() {
  float *a, *b, *c;
  size_t pitch;
  cudaMallocHost(&a, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'a'{{.*}} [cuda-unchecked-malloc]
  cudaMallocManaged(&b, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'b'{{.*}} [cuda-unchecked-malloc]
  cudaMallocPitch(&c, &pitch, 64, 4);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'c'{{.*}} [cuda-unchecked-malloc]
}

void otherAllocators(cudaStream_t stream) {
  float *d;
  CUdeviceptr e;
  cudaMallocAsync(&d, Bytes, stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'d'{{.*}} [cuda-unchecked-malloc]
  cuMemAlloc(&e, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'e'{{.*}} [cuda-unchecked-malloc]
}

cudaError_t statusOverwritten(float **a, float **b) {
  cudaError_t status = cudaMalloc(a, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unchecked-malloc]
  status = cudaMalloc(b, Bytes);
  return status;
}

void statusNeverRead(float **a) {
  cudaError_t status;
  status = cudaMalloc(a, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unchecked-malloc]
}

void droppedInALoop(float **slots) {
  for (int i = 0; i < 1000; ++i)
    cudaMalloc(&slots[i], Bytes);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unchecked-malloc]
}

template <typename T> T *droppedInATemplate(int n) {
  T *items;
  cudaMalloc(&items, n * sizeof(T));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'items'{{.*}} [cuda-unchecked-malloc]
  return items;
}

void nullTests() {
  char *a = (char *)malloc(8), *b = (char *)malloc(8), *c;
  if (a == NULL || !b || (c = (char *)malloc(8)) == nullptr)
    return;
  *a = *b = *c = 0;
}

void asserted() {
  char *line = (char *)malloc(80);
  assert(line);
  line[0] = 0;
}

static void requireMemory(const void *memory) {
  if (!memory)
    throw std::bad_alloc();
}
void testedInAHelper() {
  char *line = (char *)malloc(80);
  requireMemory(line);
  line[0] = 0;
}

void verify(const void *memory, const char *file, int line);
void testedElsewhere() {
  char *line = (char *)malloc(80);
  verify(line, __FILE__, __LINE__);
  line[0] = 0;
}

void testedThroughACopy() {
  void *raw = malloc(80);
  char *line = (char *)raw;
  if (raw)
    line[0] = 0;
}

void *leftToTheCaller(size_t bytes) { return malloc(bytes); }

void onlyFreed() { free(malloc(8)); }

void newThrows() { (new float[Count])[0] = 1; }

struct TestedInTheBody {
  TestedInTheBody() : items((int *)malloc(64)) {
    if (!items)
      throw std::bad_alloc();
  }
  int *items;
};

cudaError_t statusReturned(float **a) { return cudaMalloc(a, Bytes); }

cudaError_t macroReturns(float **a, float **b) {
  TRY(cudaMalloc(a, Bytes));
  TRY(cudaMalloc(b, Bytes));
  return cudaSuccess;
}

void statusInAssertions(float **a) {
  ASSERT_EQ(cudaMalloc(a, Bytes), cudaSuccess);
  EXPECT_EQ(cudaSuccess, cudaMallocHost(a, Bytes));
}

bool statusesCombined(float **a, float **b) {
  int failed = cudaMalloc(a, Bytes);
  failed |= cudaMalloc(b, Bytes);
  return !failed;
}

bool statusesChained(float **a, float **b) {
  cudaError_t status = cudaMalloc(a, Bytes);
  if (status == cudaSuccess)
    status = cudaMalloc(b, Bytes);
  return status == cudaSuccess;
}

void lastErrorFetched(float **a, float **b) {
  cudaMalloc(a, Bytes);
  cudaMalloc(b, Bytes);
  MUST(cudaGetLastError());
}

float *pointerTestedInstead() {
  float *device = nullptr;
  cudaMalloc(&device, Bytes);
  if (!device)
    abort();
  return device;
}

void deliberatelyIgnored(float **a) { (void)cudaMalloc(a, Bytes); }

struct KeepsItsStatus {
  KeepsItsStatus() { status = cudaMalloc(&data, Bytes); }
  cudaError_t status;
  float *data;
};

void otherCallsHaveTheirOwnCheck(cudaStream_t *stream) { cudaStreamCreate(stream); }

bool afterTwoJoins(const char *name, unsigned count) {
  FILE *first, *second;
  int errors = 0;
  if ((first = fopen(name, "r")) == nullptr)
    ++errors;
  if ((second = fopen(name, "r")) == nullptr)
    ++errors;
  if (first && second) {
    void *words = malloc(count * 4);
    // CHECK: :[[@LINE-1]]:19: warning: 'words' is used with no test for null
    fread(words, count, 4, first);
    free(words);
  }
  return errors == 0;
}
