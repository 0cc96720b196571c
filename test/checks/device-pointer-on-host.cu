// RUN: check-warnings cuda-device-pointer-on-host %s
#include "Inputs/common.h"
#include <iostream>

void subscriptWrite() {
  float *data;
  MUST(cudaMalloc(&data, Bytes));
  for (int i = 0; i < Count; ++i)
    data[i] = i;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void printsAResult() {
  int *sum;
  MUST(cudaMalloc((void **)&sum, sizeof(int)));
  printf("%d\n", *sum);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'sum'{{.*}} [cuda-device-pointer-on-host]
}

void tableOfRows(int rows) {
  float **table;
  MUST(cudaMalloc(&table, rows * sizeof(float *)));
  for (int i = 0; i < rows; ++i)
    MUST(cudaMalloc(&table[i], Bytes));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'table'{{.*}} [cuda-device-pointer-on-host]
}

void tableByArithmetic() {
  float **table;
  MUST(cudaMalloc(&table, 8 * sizeof(float *)));
  MUST(cudaMalloc((void **)(table + 1), Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'table'{{.*}} [cuda-device-pointer-on-host]
}

void freesRowsThroughTheTable(float **rows) {
  float **table;
  MUST(cudaMalloc(&table, 8 * sizeof(float *)));
  MUST(cudaMemcpy(table, rows, 8 * sizeof(float *), Up));
  for (int i = 0; i < 8; ++i)
    cudaFree(table[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'table'{{.*}} [cuda-device-pointer-on-host]
}

struct Graph {
  int nodes;
  float *weights;
  int size() const { return nodes; }
};
void fieldAsCopyTarget(float *weights) {
  Graph *graph;
  MUST(cudaMalloc(&graph, sizeof(Graph)));
  MUST(cudaMemcpy(graph->weights, weights, Bytes, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'graph'{{.*}} [cuda-device-pointer-on-host]
}
int memberCall() {
  Graph *graph;
  MUST(cudaMalloc(&graph, sizeof(Graph)));
  return graph->size();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'graph'{{.*}} [cuda-device-pointer-on-host]
}
Graph wholeObject() {
  Graph *graph;
  MUST(cudaMalloc(&graph, sizeof(Graph)));
  return *graph;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'graph'{{.*}} [cuda-device-pointer-on-host]
}
void addressOfAField(float *weights) {
  Graph *graph;
  MUST(cudaMalloc(&graph, sizeof *graph));
  MUST(cudaMemcpy(&graph->weights, &weights, sizeof graph->weights, Up));
}

struct Cell {
  Cell() : value(0) {}
  int value;
};
void placementNew() {
  void *storage;
  MUST(cudaMalloc(&storage, sizeof(Cell)));
  new (storage) Cell();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'storage'{{.*}} [cuda-device-pointer-on-host]
}

void readsAFile(FILE *file) {
  float *data = newDevice();
  fread(data, sizeof(float), Count, file);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void standardCopy(const std::vector<float> &from) {
  float *data = newDevice();
  std::copy(from.begin(), from.end(), data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void standardFill() {
  float *data = newDevice();
  std::fill_n(data, Count, 0.f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void standardSort() {
  float *data = newDevice();
  std::sort(data, data + Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

float standardSum() {
  float *data = newDevice();
  return std::accumulate(data, data + Count, 0.f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

std::vector<float> vectorFromRange() {
  float *data = newDevice();
  return std::vector<float>(data, data + Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void printsAsText() {
  char *text;
  MUST(cudaMalloc(&text, 32));
  printf("%s\n", text);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'text'{{.*}} [cuda-device-pointer-on-host]
}

static void initialise(float *values, int n) {
  while (n--)
    *values++ = 0;
}
void throughAHelper() {
  float *data = newDevice();
  initialise(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}
void helperWithHostMemory() {
  float local[Count];
  initialise(local, Count);
}

void afterALongLoop() {
  float *data = newDevice();
  for (int i = 0; i < 1000; ++i)
    update<<<1, 32>>>(data, Count);
  printf("%f", data[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void rarelyInALongLoop() {
  float *data = newDevice();
  for (int step = 0; step < 1000; ++step) {
    update<<<1, 32>>>(data, Count);
    if (step % 100 == 99)
      printf("%f", data[0]);
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
  }
}

void hostMemoryOverwritten() {
  float *data = (float *)malloc(Bytes);
  MUST(cudaMalloc(&data, Bytes));
  data[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

float misleadingNames() {
  float *h_values = newDevice(), *d_values = new float[Count]();
  float first = d_values[0];
  return first + h_values[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'h_values'{{.*}} [cuda-device-pointer-on-host]
}

float pitched(int width, int height) {
  float *image;
  size_t pitch;
  MUST(cudaMallocPitch(&image, &pitch, width * sizeof(float), height));
  float *row = (float *)((char *)image + 3 * pitch);
  return row[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

float pitchedVolume(cudaExtent extent) {
  cudaPitchedPtr volume;
  MUST(cudaMalloc3D(&volume, extent));
  return *(float *)volume.ptr;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

void streamOrdered(cudaStream_t stream) {
  int *counter;
  MUST(cudaMallocAsync(&counter, sizeof(int), stream));
  ++*counter;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'counter'{{.*}} [cuda-device-pointer-on-host]
}

float driverAddress() {
  CUdeviceptr address;
  MUST(cuMemAlloc(&address, Bytes));
  return reinterpret_cast<float *>(address)[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

__device__ int deviceTotal;
int symbolAddress() {
  int *total;
  MUST(cudaGetSymbolAddress((void **)&total, deviceTotal));
  return *total;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'total'{{.*}} [cuda-device-pointer-on-host]
}

void mappedGraphicsBuffer(cudaGraphicsResource_t resource) {
  uchar4 *pixels;
  size_t size;
  MUST(cudaGraphicsResourceGetMappedPointer((void **)&pixels, &size, resource));
  memset(pixels, 0, size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'pixels'{{.*}} [cuda-device-pointer-on-host]
}

float knownFromACopy(float *target, const float *source) {
  MUST(cudaMemcpy(target, source, Bytes, Up));
  return target[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'target'{{.*}} [cuda-device-pointer-on-host]
}

class Histogram {
public:
  void create();
  unsigned peak() const;
private:
  unsigned *bins;
};
void Histogram::create() { MUST(cudaMalloc(&bins, 1024)); }
unsigned Histogram::peak() const {
  return *std::max_element(bins, bins + 256);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'bins'{{.*}} [cuda-device-pointer-on-host]
}

template <typename T> struct NeverInstantiated {
  T *items;
  void reserve(int n) { cudaMalloc(&items, n * sizeof(T)); }
  T front() {
    return items[0];
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'items'{{.*}} [cuda-device-pointer-on-host]
  }
};

template <typename T> T freeTemplate(int n) {
  T *items;
  cudaMalloc((void **)&items, n * sizeof(T));
  return items[n - 1];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'items'{{.*}} [cuda-device-pointer-on-host]
}

struct DeviceArray {
  explicit DeviceArray(int n) { orThrow(cudaMalloc(&items, n * sizeof(int))); }
  __host__ __device__ int &operator[](int i) { return items[i]; }
  int *items;
};
void throughAnOperator() {
  DeviceArray array(8);
  array[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

static double *globalField;
void createField() { MUST(cudaMalloc(&globalField, Bytes)); }
void dumpField(FILE *file) {
  fwrite(globalField, 1, Bytes, file);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'globalField'{{.*}} [cuda-device-pointer-on-host]
}

float perGpuBuffers(int gpus) {
  float *partial[8], total = 0;
  for (int i = 0; i < gpus; ++i) {
    MUST(cudaSetDevice(i));
    MUST(cudaMalloc(&partial[i], Bytes));
  }
  for (int i = 0; i < gpus; ++i)
    total += partial[i][0];
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  return total;
}

float vectorOfBuffers() {
  std::vector<float *> layers(4);
  for (auto &layer : layers)
    MUST(cudaMalloc(&layer, Bytes));
  return layers[0][0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

float smartPointer() {
  std::unique_ptr<float[], cudaError_t (*)(void *)> data(newDevice(), cudaFree);
  return data[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

void inALambda() {
  float *data = newDevice();
  auto at = [&](int i) { return data[i]; };
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
  printf("%f", at(0));
}

void inAnAssertion() {
  int *result;
  ASSERT_EQ(cudaMalloc(&result, sizeof(int)), cudaSuccess);
  EXPECT_EQ(result[0], 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'result{{.*}} [cuda-device-pointer-on-host]
}

void outputOnTheDevice(cudaEvent_t start, cudaEvent_t stop) {
  float *elapsed = newDevice();
  cudaEventElapsedTime(elapsed, start, stop);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'elapsed'{{.*}} [cuda-device-pointer-on-host]
}

float afterASwap() {
  float *host = new float[Count], *device = newDevice();
  std::swap(host, device);
  device[0] = 1;
  return host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-device-pointer-on-host]
}

void streamedAsText(std::ostream &out, std::istream &in) {
  char *bytes;
  MUST(cudaMalloc(&bytes, 64));
  in.read(bytes, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'bytes'{{.*}} [cuda-device-pointer-on-host]
}

void writtenToAStream(std::ostream &out) {
  float *data = newDevice();
  out.write(reinterpret_cast<const char *>(data), Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void scanned(FILE *file) {
  float *data = newDevice();
  fscanf(file, "%f", &data[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void assignedToAVector(std::vector<float> &out) {
  float *data = newDevice();
  out.assign(data, data + Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

void numbered() {
  float *data = newDevice();
  std::iota(data, data + Count, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
}

float boundToAReference() {
  float *data = newDevice();
  const float &first = data[0];
  return std::max(first, 0.f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

float rangeOverAnArrayPointer() {
  float(*block)[8], sum = 0;
  MUST(cudaMalloc(&block, sizeof *block));
  for (float each : *block)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
    sum += each;
  return sum;
}

void launchSizeFromTheDevice(float *data) {
  int *survivors;
  MUST(cudaMalloc(&survivors, sizeof(int)));
  update<<<1, *survivors>>>(data, Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'survivors'{{.*}} [cuda-device-pointer-on-host]
}

void loopsOnADeviceFlag(float *data) {
  bool *changed;
  MUST(cudaMalloc(&changed, sizeof(bool)));
  do
    update<<<1, 32>>>(data, Count);
  while (*changed);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'changed'{{.*}} [cuda-device-pointer-on-host]
}

struct Mesh {
  int faces;
  float *areas;
};
float downloadedStructStillPointsToTheDevice() {
  Mesh local = {8, newDevice()}, copy, *remote;
  MUST(cudaMalloc(&remote, sizeof(Mesh)));
  MUST(cudaMemcpy(remote, &local, sizeof(Mesh), Up));
  MUST(cudaMemcpy(&copy, remote, sizeof(Mesh), Down));
  return copy.areas[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}
float managedStructWithADeviceField() {
  Mesh *mesh = (Mesh *)newManaged();
  MUST(cudaMalloc(&mesh->areas, Bytes));
  return mesh->areas[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

struct Shape {
  virtual float area() const = 0;
};
float virtualCall() {
  Shape *shape = (Shape *)newDevice();
  return shape->area();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'shape'{{.*}} [cuda-device-pointer-on-host]
}

__device__ int deviceCounter;
int deviceVariableByName() {
  return deviceCounter;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'deviceCounter'{{.*}} [cuda-device-pointer-on-host]
}

struct Registry {
  static float *weights;
  static void load() { MUST(cudaMalloc(&weights, Bytes)); }
  static float first() {
    return weights[0];
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'weights'{{.*}} [cuda-device-pointer-on-host]
  }
};
float *Registry::weights;

class SharedOwner {
public:
  SharedOwner() : data(newDevice(), cudaFree) {}
  float first() const;
private:
  std::shared_ptr<float> data;
};
float SharedOwner::first() const {
  return data.get()[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

struct Pyramid {
  void create();
  float top() const;
  float *levels[4];
};
void Pyramid::create() {
  for (int i = 0; i < 4; ++i)
    MUST(cudaMalloc(&levels[i], Bytes >> i));
}
float Pyramid::top() const {
  return levels[3][0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

float inAHandler() {
  float *data = newDevice();
  try {
    orThrow(cudaDeviceSynchronize());
  } catch (const std::exception &) {
    return data[0];
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
  }
  return 0;
}
