// RUN: check-warnings cuda-memcpy-direction %s
#include "Inputs/common.h"

void downloadCalledUpload() {
  float result[Count], *device = newDevice();
  MUST(cudaMemcpy(result, device, Bytes, cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void argumentsSwapped(std::vector<float> &input) {
  float *device = newDevice();
  MUST(cudaMemcpy(input.data(), device, Bytes, cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void bothOnTheDevice() {
  float *from = newDevice(), *to = newDevice();
  MUST(cudaMemcpy(to, from, Bytes, cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'from'{{.*}} [cuda-memcpy-direction]
}

void scalarAsDeviceMemory() {
  float sum, *device = newDevice();
  MUST(cudaMemcpy(&sum, device, sizeof sum, cudaMemcpyDeviceToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'sum'{{.*}} [cuda-memcpy-direction]
}

void addressOfTheDevicePointer(const float *host) {
  float *device = newDevice();
  MUST(cudaMemcpy(&device, host, sizeof(float), cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void oneSideIsKnown(float *unknown) {
  float *device = newDevice();
  MUST(cudaMemcpy(device, unknown, Bytes, cudaMemcpyDeviceToHost));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-memcpy-direction]
}

void asynchronous(cudaStream_t stream) {
  float *pinned = newPinned(), *device = newDevice();
  for (int i = 0; i < 1000; ++i)
    MUST(cudaMemcpyAsync(device, pinned, Bytes, cudaMemcpyDeviceToHost, stream));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void pitched() {
  float host[16][16], *device;
  size_t pitch;
  MUST(cudaMallocPitch(&device, &pitch, 64, 16));
  MUST(cudaMemcpy2D(host, 64, device, pitch, 64, 16, cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

__constant__ float table[Count];
void symbolFromTheDevice() {
  float *device = newDevice();
  MUST(cudaMemcpyToSymbol(table, device, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-memcpy-direction]
}
void symbolWithAnImpossibleKind(const float *unknown) {
  MUST(cudaMemcpyToSymbol(table, unknown, Bytes, 0, cudaMemcpyDeviceToHost));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}
void symbolCopies() {
  float host[Count] = {}, *device = newDevice();
  MUST(cudaMemcpyToSymbol(table, host, Bytes));
  MUST(cudaMemcpyToSymbol(table, device, Bytes, 0, cudaMemcpyDeviceToDevice));
  MUST(cudaMemcpyFromSymbol(host, table, Bytes));
}

void arrayFromTheDevice(cudaArray_t array) {
  float *device = newDevice();
  MUST(cudaMemcpy2DToArray(array, 0, 0, device, 64, 64, 16, cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-memcpy-direction]
}

void driverCopy() {
  CUdeviceptr from, to;
  MUST(cuMemAlloc(&from, Bytes));
  MUST(cuMemAlloc(&to, Bytes));
  MUST(cuMemcpyHtoD(to, (void *)from, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

template <typename T> void upload(T *to, const T *from, int n) {
  orThrow(cudaMemcpy(to, from, n * sizeof(T), cudaMemcpyHostToDevice));
}
void helperWithSwappedArguments() {
  float host[Count], *device = newDevice();
  upload(host, device, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}
void helperUsedProperly() {
  float host[Count] = {};
  upload(newDevice(), host, Count);
}

class Mirror {
public:
  Mirror();
  void push();
  void pull();
private:
  float *host, *device;
};
Mirror::Mirror() : host(new float[Count]) { MUST(cudaMalloc(&device, Bytes)); }
void Mirror::push() { MUST(cudaMemcpy(device, host, Bytes, cudaMemcpyHostToDevice)); }
void Mirror::pull() {
  MUST(cudaMemcpy(host, device, Bytes, cudaMemcpyHostToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

template <typename T> T neverInstantiated() {
  T value, *device;
  cudaMalloc(&device, sizeof(T));
  cudaMemcpy(&value, device, sizeof(T), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
  return value;
}

void inAnAssertion() {
  float host[Count], *device;
  ASSERT_EQ(cudaSuccess, cudaMalloc(&device, Bytes));
  ASSERT_EQ(cudaSuccess, cudaMemcpy(device, host, Bytes, cudaMemcpyDeviceToHost));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void everyKind() {
  float a[Count] = {}, b[Count], *c = newDevice(), *d = newDevice();
  MUST(cudaMemcpy(b, a, Bytes, cudaMemcpyHostToHost));
  MUST(cudaMemcpy(c, b, Bytes, cudaMemcpyHostToDevice));
  MUST(cudaMemcpy(d, c, Bytes, cudaMemcpyDeviceToDevice));
  MUST(cudaMemcpy(a, d, Bytes, cudaMemcpyDeviceToHost));
  MUST(cudaMemcpy(a, d, Bytes, cudaMemcpyDefault));
}

void managedIsOnBothSides() {
  float host[Count] = {}, *managed = newManaged(), *device = newDevice();
  MUST(cudaMemcpy(managed, host, Bytes, cudaMemcpyHostToDevice));
  MUST(cudaMemcpy(device, managed, Bytes, cudaMemcpyHostToDevice));
  MUST(cudaMemcpy(managed, device, Bytes, cudaMemcpyDeviceToDevice));
}

void mappedViewIsOnTheDevice() {
  float *view, *device = newDevice();
  MUST(cudaHostGetDevicePointer(&view, newPinned(), 0));
  MUST(cudaMemcpy(device, view, Bytes, cudaMemcpyDeviceToDevice));
}

void namesMislead() {
  float *h_data = newDevice(), d_data[Count] = {};
  MUST(cudaMemcpy(h_data, d_data, Bytes, cudaMemcpyHostToDevice));
}

void unknownPointers(float *h_to, float *d_from) {
  MUST(cudaMemcpy(h_to, d_from, Bytes, cudaMemcpyHostToDevice));
}

void kindFollowsAFlag(bool gpu) {
  float *from = gpu ? newDevice() : new float[Count](), *to = newDevice();
  MUST(cudaMemcpy(to, from, Bytes, gpu ? cudaMemcpyDeviceToDevice : cudaMemcpyHostToDevice));
}

void kindFromACaller(cudaMemcpyKind kind) {
  float host[Count] = {};
  MUST(cudaMemcpy(newDevice(), host, Bytes, kind));
}

void uploadsAPointer() {
  float *row = newDevice(), **table;
  MUST(cudaMalloc(&table, sizeof row));
  MUST(cudaMemcpy(table, &row, sizeof row, cudaMemcpyHostToDevice));
}

struct Node {
  float *payload;
};
void downloadsAPointerAndFollowsIt(Node *remote) {
  float host[Count];
  Node local = {host};
  MUST(cudaMemcpy(&local, remote, sizeof local, cudaMemcpyDeviceToHost));
  MUST(cudaMemcpy(host, local.payload, Bytes, cudaMemcpyDeviceToHost));
}

void pingPong() {
  float host[Count], *front = newDevice(), *back = newDevice();
  for (int i = 0; i < 1000; ++i)
    std::swap(front, back);
  MUST(cudaMemcpy(host, front, Bytes, cudaMemcpyDeviceToHost));
}

static float *globalDevice, globalHost[Count];
void setUpGlobals() { MUST(cudaMalloc(&globalDevice, Bytes)); }
void fetchGlobals() {
  MUST(cudaMemcpy(globalDevice, globalHost, Bytes, cudaMemcpyDeviceToHost));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

#define DOWNLOAD(to, from, n) MUST(cudaMemcpy(to, from, (n) * sizeof *(to), cudaMemcpyDeviceToHost))
void macroWithSwappedArguments(std::vector<float> &host) {
  float *device = newDevice();
  DOWNLOAD(device, host.data(), Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void rowsOfAHostTable(const float *host) {
  float *rows[4], **table;
  for (auto &row : rows)
    row = newDevice();
  MUST(cudaMalloc(&table, sizeof rows));
  MUST(cudaMemcpy(table, rows, sizeof rows, cudaMemcpyDeviceToDevice));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'rows'{{.*}} [cuda-memcpy-direction]
}

void hostKindForDeviceMemory() {
  float *from = newDevice(), *to = newDevice();
  MUST(cudaMemcpy(to, from, Bytes, cudaMemcpyHostToHost));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

struct DeviceVector {
  void download(float *host) { MUST(cudaMemcpy(host, data, Bytes, cudaMemcpyDeviceToHost)); }
  float *data;
};
void ontoItself(DeviceVector &values) {
  values.download(values.data);
  // CHECK: :[[@LINE-1]]:3: warning: copy with cudaMemcpyDeviceToHost has 'values.data' as its destination
}
