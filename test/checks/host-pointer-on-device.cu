// RUN: check-warnings cuda-host-pointer-on-device %s
#include "Inputs/common.h"

void stackArray() {
  float values[Count];
  produce<<<1, Count>>>(values, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

void heapArray(int n) {
  float *values = new float[n];
  produce<<<1, 32>>>(values, n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

void hostTwinByMistake() {
  float *host = (float *)calloc(Count, sizeof(float)), *device = newDevice();
  MUST(cudaMemcpy(device, host, Bytes, Up));
  transform<<<1, Count>>>(host, device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-host-pointer-on-device]
}

__global__ void add(int a, int b, int *sum) { *sum = a + b; }
void addressOfALocal() {
  int sum;
  add<<<1, 1>>>(1, 2, &sum);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'sum'{{.*}} [cuda-host-pointer-on-device]
}

__global__ void tally(unsigned *hits) { atomicAdd(hits, 1); }
void atomicCounter() {
  unsigned hits = 0;
  tally<<<4, 32>>>(&hits);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'hits'{{.*}} [cuda-host-pointer-on-device]
}

void vectorData() {
  std::vector<float> values(Count);
  update<<<1, 32>>>(values.data(), Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

void vectorParameter(std::vector<float> &values) {
  update<<<1, 32>>>(&values[0], values.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

void standardArray() {
  std::array<float, Count> values;
  produce<<<1, Count>>>(values.data(), Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

void uniqueArray() {
  auto values = std::make_unique<float[]>(Count);
  produce<<<1, Count>>>(values.get(), Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

static float globalTable[Count];
void globalArray() {
  produce<<<1, Count>>>(globalTable, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'globalTable'{{.*}} [cuda-host-pointer-on-device]
}

__global__ void firstLetter(const char *text, char *out) { *out = text[0]; }
void stringLiteral(char *out) {
  firstLetter<<<1, 1>>>("hello", out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
void standardString(const std::string &text, char *out) {
  firstLetter<<<1, 1>>>(text.c_str(), out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

__constant__ float taps[Count];
void constantByName(float *out) {
  transform<<<1, Count>>>(taps, out, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'taps'{{.*}} [cuda-host-pointer-on-device]
}

__device__ float deviceScalar;
void symbolAsCopySource(float *out) {
  MUST(cudaMemcpy(out, &deviceScalar, sizeof(float), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'deviceScalar'{{.*}} [cuda-host-pointer-on-device]
}
void symbolAsMemsetTarget() {
  MUST(cudaMemset(&deviceScalar, 0, sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'deviceScalar'{{.*}} [cuda-host-pointer-on-device]
}

void memsetOfHostMemory() {
  float *values = (float *)malloc(Bytes);
  MUST(cudaMemset(values, 0, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

struct Matrix {
  int width;
  float *cells, *hostCopy;
};
__global__ void zero(Matrix matrix) { matrix.cells[threadIdx.x] = 0; }
__global__ void zeroThrough(Matrix *matrix) { matrix->cells[threadIdx.x] = 0; }
void structByValue() {
  Matrix matrix = {32, new float[32]};
  zero<<<1, 32>>>(matrix);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
void shallowCopy() {
  Matrix matrix = {32, new float[32]}, *remote;
  MUST(cudaMalloc(&remote, sizeof matrix));
  MUST(cudaMemcpy(remote, &matrix, sizeof matrix, Up));
  zeroThrough<<<1, 32>>>(remote);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
void managedStructWithHostField() {
  Matrix *matrix;
  MUST(cudaMallocManaged(&matrix, sizeof(Matrix)));
  matrix->cells = (float *)malloc(Bytes);
  zeroThrough<<<1, 32>>>(matrix);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
void hostFieldThatTheKernelIgnores() {
  Matrix matrix = {32, newDevice(), new float[32]};
  zero<<<1, 32>>>(matrix);
}
void fieldPatchedAfterTheCopy() {
  Matrix matrix = {32, new float[32]}, *remote;
  float *cells = newDevice();
  MUST(cudaMalloc(&remote, sizeof matrix));
  MUST(cudaMemcpy(remote, &matrix, sizeof matrix, Up));
  MUST(cudaMemcpy(&remote->cells, &cells, sizeof cells, Up));
  zeroThrough<<<1, 32>>>(remote);
}
void fieldSwappedForTheCopy() {
  Matrix matrix = {32, new float[32]}, *remote;
  float *saved = matrix.cells;
  matrix.cells = newDevice();
  MUST(cudaMalloc(&remote, sizeof matrix));
  MUST(cudaMemcpy(remote, &matrix, sizeof matrix, Up));
  matrix.cells = saved;
  zeroThrough<<<1, 32>>>(remote);
}
__global__ void attach(Matrix *matrix, float *cells) { matrix->cells = cells; }
void fieldPatchedByAKernel() {
  Matrix matrix = {32, new float[32]}, *remote;
  MUST(cudaMalloc(&remote, sizeof matrix));
  MUST(cudaMemcpy(remote, &matrix, sizeof matrix, Up));
  attach<<<1, 1>>>(remote, newDevice());
  zeroThrough<<<1, 32>>>(remote);
}

__global__ void zeroRows(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }
void hostTableOfDeviceRows() {
  float *rows[4];
  for (int i = 0; i < 4; ++i)
    rows[i] = newDevice();
  zeroRows<<<4, 32>>>(rows);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'rows'{{.*}} [cuda-host-pointer-on-device]
}
void deviceTableOfHostRows(int n) {
  float **rows = new float *[n], **table;
  for (int i = 0; i < n; ++i)
    rows[i] = new float[32];
  MUST(cudaMalloc(&table, n * sizeof(float *)));
  MUST(cudaMemcpy(table, rows, n * sizeof(float *), Up));
  zeroRows<<<n, 32>>>(table);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
void deviceTableOfDeviceRows(int n) {
  std::vector<float *> rows(n);
  float **table;
  for (int i = 0; i < n; ++i)
    rows[i] = newDevice();
  MUST(cudaMalloc(&table, n * sizeof(float *)));
  MUST(cudaMemcpy(table, rows.data(), n * sizeof(float *), Up));
  zeroRows<<<n, 32>>>(table);
}

template <typename F> __global__ void forEach(F body) { body(threadIdx.x); }
void capturedPointer() {
  float *values = new float[32];
  forEach<<<1, 32>>>([=] __device__(int i) { values[i] = 0; });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
struct Scaler {
  void apply() {
    forEach<<<1, 32>>>([=] __device__(int i) { data[i] *= factor; });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  }
  float *data, factor;
};
void capturedThis() {
  Scaler scaler = {newDevice(), 2};
  scaler.apply();
}
void capturedByValue() {
  float *values = newDevice(), factor = 2;
  forEach<<<1, 32>>>([=] __device__(int i) { values[i] *= factor; });
}

struct Settings {
  float gain;
};
__global__ void amplify(float *data, const Settings &settings) {
  data[threadIdx.x] *= settings.gain;
}
void referenceToALocal(float *data) {
  Settings settings = {2};
  amplify<<<1, 32>>>(data, settings);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'settings'{{.*}} [cuda-host-pointer-on-device]
}
void referenceToManagedMemory(float *data) {
  Settings *settings;
  MUST(cudaMallocManaged(&settings, sizeof(Settings)));
  amplify<<<1, 32>>>(data, *settings);
}

__device__ float load(const float *from, int i) { return __ldg(from + i); }
__global__ void gather(const float *in, float *out) { *out = load(in, 3); }
void readInADeviceFunction(float *out) {
  float values[8] = {};
  gather<<<1, 1>>>(values, out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

static void launchUpdate(float *data) { update<<<1, 32>>>(data, Count); }
void throughALauncher() {
  float values[Count] = {};
  launchUpdate(values);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

class Filter {
public:
  Filter();
  void run(float *out);
private:
  float *weights;
};
Filter::Filter() : weights(new float[Count]) {}
void Filter::run(float *out) {
  transform<<<1, Count>>>(weights, out, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'weights'{{.*}} [cuda-host-pointer-on-device]
}

template <typename T> __global__ void negate(T *data) { data[threadIdx.x] *= -1; }
template <typename T> void neverInstantiated() {
  T *values = (T *)malloc(32 * sizeof(T));
  negate<<<1, 32>>>(values);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

void argumentArray() {
  float *values = new float[Count];
  int n = Count;
  void *arguments[] = {&values, &n};
  MUST(cudaLaunchKernel((void *)produce, 1, Count, arguments, 0, 0));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void launchWithAConfiguration(cudaLaunchConfig_t config) {
  float *values = new float[Count];
  MUST(cudaLaunchKernelEx(&config, produce, values, Count));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

__device__ float *deviceSlot;
__global__ void useSlot() { deviceSlot[threadIdx.x] = 0; }
void hostPointerInASymbol() {
  float *values = new float[32];
  MUST(cudaMemcpyToSymbol(deviceSlot, &values, sizeof values));
  useSlot<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
void devicePointerInASymbol() {
  float *values = newDevice();
  MUST(cudaMemcpyToSymbol(deviceSlot, &values, sizeof values));
  useSlot<<<1, 32>>>();
}

void knownFromACopy(const float *input, float *staged, float *out) {
  MUST(cudaMemcpy(staged, input, Bytes, Up));
  transform<<<1, Count>>>(input, out, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'input'{{.*}} [cuda-host-pointer-on-device]
}

struct Sparse {
  int *rows;
  float *values;
};
struct System {
  Sparse matrix;
  float *solution;
};
__global__ void solve(System system) { system.solution[0] = system.matrix.values[0]; }
void nestedStruct() {
  std::vector<float> values(Count);
  System system = {{nullptr, values.data()}, newDevice()};
  solve<<<1, 1>>>(system);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

__global__ void firstValues(Sparse *all, float *out) { out[threadIdx.x] = all[threadIdx.x].values[0]; }
void arrayOfStructs(float *out) {
  Sparse all[4], *remote;
  for (int i = 0; i < 4; ++i)
    all[i].values = (float *)malloc(Bytes);
  MUST(cudaMalloc(&remote, sizeof all));
  MUST(cudaMemcpy(remote, all, sizeof all, Up));
  firstValues<<<1, 4>>>(remote, out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}
void arrayOfStructsPatchedInALoop(float *out, int n) {
  Sparse *all = new Sparse[n], *remote;
  for (int i = 0; i < n; ++i)
    all[i].values = (float *)malloc(Bytes);
  MUST(cudaMalloc(&remote, n * sizeof(Sparse)));
  MUST(cudaMemcpy(remote, all, n * sizeof(Sparse), Up));
  for (int i = 0; i < n; ++i) {
    float *values = newDevice();
    MUST(cudaMemcpy(&remote[i].values, &values, sizeof values, Up));
  }
  firstValues<<<1, n>>>(remote, out);
}

class Simulation;
__global__ void advance(Simulation *simulation);
class Simulation {
public:
  void step() {
    advance<<<1, 1>>>(this);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  }
  float time = 0;
};
__global__ void advance(Simulation *simulation) { simulation->time += 1; }
void passesThis() {
  Simulation simulation;
  simulation.step();
}

struct Kernel3x3 {
  void apply(float *out) {
    transform<<<1, 9>>>(weights, out, 9);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'weights'{{.*}} [cuda-host-pointer-on-device]
  }
  float weights[9];
};
void memberArrayOfAHostObject(float *out) {
  Kernel3x3 filter;
  filter.apply(out);
}

struct Span {
  __device__ float &operator[](int i) const { return data[i]; }
  float *data;
};
__global__ void zeroSpan(Span span) { span[threadIdx.x] = 0; }
void throughADeviceMethod() {
  float values[32];
  zeroSpan<<<1, 32>>>(Span{values});
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void addressOfTheDevicePointer() {
  float *device = newDevice();
  produce<<<1, Count>>>((float *)&device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void deviceAllocationOverwritten() {
  float host[Count] = {}, *device = newDevice();
  device = host;
  update<<<1, 32>>>(device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-host-pointer-on-device]
}

void kernelThroughAPointer(bool twice) {
  float values[Count];
  auto *kernel = twice ? update : produce;
  kernel<<<1, 32>>>(values, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

__global__ void definedElsewhere(float *data);
void kernelInAnotherFile() {
  float values[Count];
  definedElsewhere<<<1, 32>>>(values);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}

template <typename... Arguments> void launch(void (*kernel)(Arguments...), Arguments... arguments) {
  kernel<<<1, 32>>>(arguments...);
}
void variadicLauncher() {
  std::vector<float> values(Count);
  launch(update, values.data(), Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void unregisteredAgain() {
  float *values = new float[Count];
  MUST(cudaHostRegister(values, Bytes, cudaHostRegisterMapped));
  MUST(cudaHostUnregister(values));
  produce<<<1, Count>>>(values, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-host-pointer-on-device]
}
