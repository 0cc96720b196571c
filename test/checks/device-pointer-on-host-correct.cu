// RUN: check-warnings cuda-device-pointer-on-host %s --strict-parse
// CHECK-NOT: warning
#include "Inputs/common.h"
#include <iostream>

void addressesTouchNothing(float *host) {
  float *data = newDevice();
  float *middle = &data[Count / 2], *end = data + Count;
  MUST(cudaMemcpy(&data[4], host, sizeof data[0], Up));
  printf("%p %td %d\n", (void *)data, end - middle, data != nullptr);
}

void stagedTable() {
  float *rows[8], **table;
  for (int i = 0; i < 8; ++i)
    MUST(cudaMalloc(&rows[i], Bytes));
  MUST(cudaMalloc(&table, sizeof rows));
  MUST(cudaMemcpy(table, rows, sizeof rows, Up));
  for (float *row : rows)
    MUST(cudaFree(row));
}

void managedTable() {
  float **table;
  MUST(cudaMallocManaged(&table, 8 * sizeof(float *)));
  for (int i = 0; i < 8; ++i)
    MUST(cudaMalloc(&table[i], Bytes));
}

void pinnedAndManaged() {
  newPinned()[0] = 1;
  newManaged()[0] = 1;
}

void sameFlagTwice(bool onGpu) {
  float *data = onGpu ? newDevice() : new float[Count];
  if (onGpu)
    MUST(cudaMemset(data, 0, Bytes));
  else
    memset(data, 0, Bytes);
}

class Tensor {
public:
  Tensor(bool gpu) : gpu(gpu) {
    if (gpu)
      MUST(cudaMalloc(&values, Bytes));
    else
      values = new float[Count];
  }
  float first() const;
private:
  bool gpu;
  float *values;
};
float Tensor::first() const { return gpu ? 0 : values[0]; }

void oneTypeForBothSides(View &host, View &device) {
  MUST(cudaMalloc(&device.data, Bytes));
  host.data[0] = 1;
}
float viewOfUnknownOrigin(const View &view) { return view.data[0]; }

float reusedVariable() {
  float *data = newDevice();
  MUST(cudaFree(data));
  data = new float[Count]();
  return data[0];
}

float fallsBackToTheHost() {
  float *data;
  if (cudaMalloc(&data, Bytes) == cudaSuccess)
    return 0;
  data = new float[Count]();
  return data[0];
}

void download(float **pointer);
float replacedByAnOpaqueCall() {
  float *data = newDevice();
  download(&data);
  return data[0];
}

void lentToAnOpaqueCall() { inspect(newDevice(), Count); }

float defaultKindSaysNothing(float *target, const float *source) {
  MUST(cudaMemcpy(target, source, Bytes, cudaMemcpyDefault));
  return target[0] + source[0];
}

struct Fixed {
  float cells[16];
  static int capacity() { return 16; }
  float *begin() { return cells; }
};
void arrayFieldDecays() {
  Fixed *fixed;
  MUST(cudaMalloc(&fixed, sizeof(Fixed)));
  produce<<<1, 16>>>(fixed->cells, fixed->capacity());
  produce<<<1, 16>>>(fixed->begin(), 16);
}

void rowOfATwoDimensionalArray() {
  float(*matrix)[16];
  MUST(cudaMalloc(&matrix, 16 * sizeof *matrix));
  produce<<<1, 16>>>(matrix[3], 16);
}

static void clearOn(bool device, float *data) {
  if (device)
    MUST(cudaMemset(data, 0, Bytes));
  else
    std::fill(data, data + Count, 0.f);
}
void helperThatAsksFirst() { clearOn(true, newDevice()); }

__global__ void byReference(float &value) { value = 1; }
void referenceParameterOfAKernel() { byReference<<<1, 1>>>(*newDevice()); }

template <typename F> __global__ void forEach(F body) { body(threadIdx.x); }
void deviceLambda() {
  float *data = newDevice();
  forEach<<<1, 32>>>([=] __device__(int i) { data[i] = 0; });
}
void hostDeviceLambda() {
  float *data = newDevice();
  forEach<<<1, 32>>>([=] __host__ __device__(int i) { data[i] = 0; });
}

struct Particles {
  void create() { MUST(cudaMalloc(&mass, Bytes)); }
  __device__ float heaviest() const { return mass[0]; }
  __host__ __device__ float at(int i) const { return mass[i]; }
  float *mass;
};

void copiesThePointerItself() {
  float *data = newDevice(), *saved;
  memcpy(&saved, &data, sizeof data);
}

struct Twin {
  float *values;
};
static void fillTwin(Twin &twin) { twin.values[0] = 1; }
static Twin toDevice(const Twin &host) {
  Twin device = host;
  MUST(cudaMalloc(&device.values, Bytes));
  MUST(cudaMemcpy(device.values, host.values, Bytes, Up));
  return device;
}
void hostAndDeviceTwins() {
  Twin host = {new float[Count]};
  Twin device = toDevice(host);
  fillTwin(host);
}

template <bool OnDevice> struct Storage {
  Storage() { data = OnDevice ? newDevice() : new float[Count]; }
  void clear() {
    if (OnDevice)
      MUST(cudaMemset(data, 0, Bytes));
    else
      memset(data, 0, Bytes);
  }
  float *data;
};
void spaceIsATemplateParameter() {
  Storage<true>().clear();
  Storage<false>().clear();
}

static float firstOf(const float *data) {
  cudaPointerAttributes attributes;
  MUST(cudaPointerGetAttributes(&attributes, data));
  if (attributes.type != cudaMemoryTypeDevice)
    return data[0];
  float value;
  MUST(cudaMemcpy(&value, data, sizeof value, Down));
  return value;
}
float helperAsksWhereItLives() { return firstOf(newDevice()); }

struct Migrating {
  void toGpu() {
    float *device = newDevice();
    MUST(cudaMemcpy(device, data, Bytes, Up));
    data = device;
  }
  float first() const { return data[0]; }
  float *data;
};

void containerOfPointers() {
  std::vector<float *> buffers = {newDevice(), newDevice()};
  std::sort(buffers.begin(), buffers.end());
  std::reverse(buffers.begin(), buffers.end());
  std::fill(buffers.begin(), buffers.end(), buffers[0]);
}

long distanceTouchesNothing() {
  float *data = newDevice();
  return std::distance(data, std::next(data, 4)) + (std::min(data, data + 1) - data);
}
