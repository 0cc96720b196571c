// RUN: check-warnings cuda-unallocated-pointer %s
#include "Inputs/common.h"

void neverAllocated() {
  float *data;
  produce<<<1, Count>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

void nullCopyTarget(const float *host) {
  float *device = NULL;
  MUST(cudaMemcpy(device, host, Bytes, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-unallocated-pointer]
}

void hostSideNeverAllocated(const float *device) {
  float *result;
  MUST(cudaMemcpy(result, device, Bytes, Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'result'{{.*}} [cuda-unallocated-pointer]
}

void sameOneAllocatedTwice() {
  float *in = nullptr, *out = nullptr;
  MUST(cudaMalloc(&in, Bytes));
  MUST(cudaMalloc(&in, Bytes));
  transform<<<1, Count>>>(in, out, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'out'{{.*}} [cuda-unallocated-pointer]
}

void memsetBeforeTheAllocation() {
  int *counter = nullptr;
  MUST(cudaMemset(counter, 0, sizeof(int)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'counter'{{.*}} [cuda-unallocated-pointer]
  MUST(cudaMalloc(&counter, sizeof(int)));
}

void missingAmpersand() {
  float *data;
  MUST(cudaMalloc((void **)data, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
  produce<<<1, Count>>>(data, Count);
}

struct Layer {
  void create();
  float *weights;
};
void Layer::create() {
  MUST(cudaMallocManaged(reinterpret_cast<void **>(weights), Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'weights'{{.*}} [cuda-unallocated-pointer]
}

void nullOutParameter() {
  float **slot = nullptr;
  MUST(cudaMalloc(slot, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'slot'{{.*}} [cuda-unallocated-pointer]
}

template <typename T> void allocateCopy(T *pointer, int n) {
  orThrow(cudaMalloc(&pointer, n * sizeof(T)));
}
void allocatedIntoACopy(const float *host) {
  float *data;
  allocateCopy(data, Count);
  MUST(cudaMemcpy(data, host, Bytes, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

struct Buffers {
  float *in, *out;
};
static void allocateStructCopy(Buffers buffers) { MUST(cudaMalloc(&buffers.out, Bytes)); }
__global__ void consume(Buffers buffers) { buffers.out[threadIdx.x] = 0; }
void structPassedByValue() {
  Buffers buffers = {};
  allocateStructCopy(buffers);
  produce<<<1, Count>>>(buffers.out, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unallocated-pointer]
}
void nullFieldReachesAKernel() {
  Buffers buffers = {newDevice(), nullptr};
  consume<<<1, 32>>>(buffers);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unallocated-pointer]
}
void nullFieldIsIgnored() {
  Buffers buffers = {nullptr, newDevice()};
  consume<<<1, 32>>>(buffers);
}

void rangeLoopByValue() {
  float *slots[2] = {};
  for (float *slot : slots)
    MUST(cudaMalloc(&slot, Bytes));
  produce<<<1, Count>>>(slots[0], Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unallocated-pointer]
}

void shadowedByALocal() {
  float *data = nullptr;
  {
    float *data;
    MUST(cudaMalloc(&data, Bytes));
  }
  produce<<<1, Count>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

class ShadowedMember {
public:
  ShadowedMember() { float *data = newDevice(); }
  void run() {
    produce<<<1, Count>>>(data, Count);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
  }
private:
  float *data = nullptr;
};
void memberNeverSet() { ShadowedMember().run(); }

static float *neverAssigned;
void globalNeverAssigned() {
  produce<<<1, Count>>>(neverAssigned, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'neverAssigned'{{.*}} [cuda-unallocated-pointer]
}

void freedAndCleared() {
  float *data = newDevice();
  cudaFree(data);
  data = nullptr;
  update<<<1, 32>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

void driverAddress(const float *host) {
  CUdeviceptr data = 0;
  MUST(cuMemcpyHtoD(data, host, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

template <typename T> void neverInstantiated(int n) {
  T *data;
  cudaMalloc((void **)data, n * sizeof(T));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

static void allocateByReference(float *&data) { MUST(cudaMalloc(&data, Bytes)); }
static void allocateByAddress(float **data) { MUST(cudaMalloc((void **)data, Bytes)); }
void allocatedByHelpers() {
  float *in, *out;
  allocateByReference(in);
  allocateByAddress(&out);
  transform<<<1, Count>>>(in, out, Count);
}

void voidPointerHoldsAnAddress(void *slot) { MUST(cudaMalloc((void **)slot, Bytes)); }

void arrayDecaysToASlot() {
  float *slots[2];
  MUST(cudaMalloc((void **)slots, Bytes));
  MUST(cudaMalloc((void **)(slots + 1), Bytes));
  transform<<<1, Count>>>(slots[0], slots[1], Count);
}

void obtain(float **data);
void obtainByReference(float *&data);
void setByAnotherFile() {
  float *in = nullptr, *out;
  obtain(&in);
  obtainByReference(out);
  transform<<<1, Count>>>(in, out, Count);
}

__global__ void withBias(float *out, const float *bias) {
  out[threadIdx.x] = bias ? bias[threadIdx.x] : 0;
}
void optionalArgument(float *out) { withBias<<<1, 32>>>(out, nullptr); }

__global__ void withFlag(float *out, const float *bias, bool biased) {
  if (biased)
    out[threadIdx.x] += bias[0];
}
void argumentBehindAFlag(float *out, bool biased) {
  float *bias = nullptr;
  if (biased)
    bias = newDevice();
  withFlag<<<1, 32>>>(out, bias, biased);
}

template <bool Biased> __global__ void withParameter(float *out, const float *bias) {
  out[threadIdx.x] = Biased ? bias[0] : 0;
}
void argumentBehindATemplateParameter(float *out) {
  withParameter<false><<<1, 32>>>(out, nullptr);
}

void emptyInput(const float *host, int n) {
  float *data = nullptr;
  if (n > 0)
    MUST(cudaMalloc(&data, n * sizeof(float)));
  MUST(cudaMemcpy(data, host, n * sizeof(float), Up));
}

void sameConditionTwice(int mode) {
  float *data;
  if (mode == 2)
    data = newDevice();
  inspect(nullptr, 0);
  if (mode == 2)
    produce<<<1, Count>>>(data, Count);
}

void everyCaseAllocates(bool managed) {
  float *data;
  managed ? orThrow(cudaMallocManaged(&data, Bytes)) : orThrow(cudaMalloc(&data, Bytes));
  produce<<<1, Count>>>(data, Count);
}

void allocatedInALoop(int gpus) {
  float *data[8] = {};
  for (int i = 0; i < gpus; ++i)
    data[i] = newDevice();
  for (int i = 0; i < gpus; ++i)
    produce<<<1, Count>>>(data[i], Count);
}

static float *setUpElsewhere = nullptr;
void setUp() { setUpElsewhere = newDevice(); }
void globalSetByAnotherFunction() { produce<<<1, Count>>>(setUpElsewhere, Count); }

void pointerDownloaded(float **table) {
  float *row;
  MUST(cudaMemcpy(&row, table, sizeof row, Down));
  produce<<<1, Count>>>(row, Count);
}

void capturedByReference() {
  float *data = nullptr;
  auto allocate = [&] { MUST(cudaMalloc(&data, Bytes)); };
  allocate();
  produce<<<1, Count>>>(data, Count);
}

void failureIsHandled() {
  float *data = nullptr;
  if (cudaMalloc(&data, Bytes) != cudaSuccess)
    return;
  produce<<<1, Count>>>(data, Count);
}

void failureIsOnlyLogged() {
  float *data = nullptr;
  if (cudaMalloc(&data, Bytes) != cudaSuccess)
    puts("out of memory");
  produce<<<1, Count>>>(data, Count);
}

void allocatedOnOneBranchOnly(bool large) {
  float *data;
  if (large)
    MUST(cudaMalloc(&data, Bytes));
  produce<<<1, Count>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

static void allocateThroughVoid(void **slot) { MUST(cudaMalloc((void **)&slot, Bytes)); }
void oneAmpersandTooMany() {
  float *data = nullptr;
  allocateThroughVoid((void **)&data);
  produce<<<1, Count>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

void capturedByValue() {
  float *data = nullptr;
  [=]() mutable { MUST(cudaMalloc(&data, Bytes)); }();
  produce<<<1, Count>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-unallocated-pointer]
}

void copiedBeforeTheAllocation() {
  float *data = nullptr, *view = data;
  MUST(cudaMalloc(&data, Bytes));
  produce<<<1, Count>>>(view, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'view'{{.*}} [cuda-unallocated-pointer]
}

struct Solver {
  Solver() {}
  void setUp() { MUST(cudaMalloc(&state, Bytes)); }
  void step() {
    update<<<1, 32>>>(state, Count);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'state'{{.*}} [cuda-unallocated-pointer]
  }
  float *state;
};
void setUpNeverCalled() {
  Solver solver;
  solver.step();
}

void elementWithoutAmpersand() {
  float *rows[4];
  for (int i = 0; i < 4; ++i)
    MUST(cudaMalloc((void **)rows[i], Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unallocated-pointer]
}

void mappedViewWithoutAmpersand() {
  float *view;
  MUST(cudaHostGetDevicePointer((void **)view, newPinned(), 0));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'view'{{.*}} [cuda-unallocated-pointer]
}
