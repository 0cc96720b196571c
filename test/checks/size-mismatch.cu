// RUN: check-warnings cuda-size-mismatch %s
#include "Inputs/common.h"

void largerThanTheTarget(const float *host) {
  float *device = newDevice(100 * sizeof(float));
  MUST(cudaMemcpy(device, host, 128 * sizeof(float), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
}

void largerThanAStackArray(const float *device) {
  float few[10];
  MUST(cudaMemcpy(few, device, 16 * sizeof(float), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'few'{{.*}} [cuda-size-mismatch]
}

void largerThanAScalar(const double *device) {
  float sum;
  MUST(cudaMemcpy(&sum, device, sizeof(double), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'sum'{{.*}} [cuda-size-mismatch]
}

void largerThanAVector(const float *device, int n) {
  std::vector<float> host(n);
  MUST(cudaMemcpy(host.data(), device, 2 * n * sizeof(float), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-size-mismatch]
}

void oneMoreThanAllocated(const int *host, int rows) {
  int *offsets;
  MUST(cudaMalloc(&offsets, rows * sizeof(int)));
  MUST(cudaMemcpy(offsets, host, (rows + 1) * sizeof(int), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'offsets'{{.*}} [cuda-size-mismatch]
}

void offsetPushesItOut(const float *host, int n) {
  float *device = newDevice(n * sizeof(float));
  MUST(cudaMemcpy(device + 1, host, n * sizeof(float), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
}

void sizeofTwice(int n) {
  size_t bytes = n * sizeof(float);
  float *device = newDevice(bytes);
  MUST(cudaMemset(device, 0, bytes * sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
}

void countInTheCopy(const float *host, int n) {
  float *device = newDevice(n * sizeof(float));
  MUST(cudaMemcpy(device, host, n, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void constantCountInTheCopy() {
  float host[Count] = {}, *device = newDevice();
  MUST(cudaMemcpy(device, host, Count, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void countInAMemset(int width, int height) {
  int *labels;
  MUST(cudaMalloc(&labels, sizeof(int) * width * height));
  MUST(cudaMemset(labels, 0, width * height));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'labels'{{.*}} [cuda-size-mismatch]
}

void vectorSizeAsBytes(const std::vector<float> &host, float *device) {
  MUST(cudaMemcpy(device, host.data(), host.size(), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void countInTheAllocation(int n) {
  float *device;
  MUST(cudaMalloc(&device, n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
  produce<<<(n + 31) / 32, 32>>>(device, n);
}

void sizeofThePointer(const float *host) {
  float *device = newDevice();
  MUST(cudaMemcpy(device, host, sizeof(host), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void sizeofAnArrayParameter(float host[Count], float *device) {
  MUST(cudaMemcpy(device, host, sizeof(host), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

struct Body {
  float position[3], velocity[3];
};
void sizeofThePointerInAnAllocation(int n) {
  Body *bodies;
  MUST(cudaMalloc(&bodies, n * sizeof(bodies)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}
void sizeofThePointerType() {
  Body *body;
  MUST(cudaMalloc(&body, sizeof(Body *)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}
void structAsFloats(int n) {
  Body *bodies;
  MUST(cudaMalloc(&bodies, n * 6 * sizeof(float)));
}

void narrowerElementType(int n) {
  double *values;
  MUST(cudaMalloc(&values, n * sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void narrowerTypeInTheCopy(const double *host, int n) {
  double *values;
  MUST(cudaMalloc(&values, n * sizeof(double)));
  MUST(cudaMemcpy(values, host, n * sizeof(float), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void tableSizedByItsElements(int rows) {
  float **table;
  MUST(cudaMalloc(&table, rows * sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void sizeofACount(int n) {
  size_t bytes = n * sizeof(float);
  float *device = newDevice(bytes);
  MUST(cudaMemset(device, 0, sizeof(bytes)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

__constant__ float taps[16];
void largerThanASymbol(const float *host) {
  MUST(cudaMemcpyToSymbol(taps, host, 32 * sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'taps'{{.*}} [cuda-size-mismatch]
}
void symbolOffset(const float *host) {
  MUST(cudaMemcpyToSymbol(taps, host, sizeof taps, sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'taps'{{.*}} [cuda-size-mismatch]
}
void partsOfASymbol(const float *host, int n) {
  MUST(cudaMemcpyToSymbol(taps, host, 8 * sizeof(float), 8 * sizeof(float)));
  MUST(cudaMemcpyToSymbol(taps, host, n * sizeof(float)));
}

__device__ float *symbolPointer;
void dataIntoAPointerSymbol(const float *host) {
  MUST(cudaMemcpyToSymbol(symbolPointer, host, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'symbolPointer'{{.*}} [cuda-size-mismatch]
}
void pointerIntoAPointerSymbol(float *device) {
  MUST(cudaMemcpyToSymbol(symbolPointer, &device, sizeof(device)));
}

void pitchedWidthInElements(const float *host, int width, int height) {
  float *image;
  size_t pitch;
  MUST(cudaMallocPitch(&image, &pitch, width * sizeof(float), height));
  MUST(cudaMemcpy2D(image, pitch, host, width * sizeof(float), width, height, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void devicePitchForTheHost() {
  float host[16][20], *image;
  size_t pitch;
  MUST(cudaMallocPitch(&image, &pitch, sizeof host[0], 16));
  MUST(cudaMemcpy2D(host, sizeof host[0], image, pitch, sizeof host[0], 20, Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void driverCopy(const float *host, size_t n) {
  CUdeviceptr device;
  MUST(cuMemAlloc(&device, n));
  MUST(cuMemcpyHtoD(device, host, n * sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

static void clear(float *data, size_t n) { MUST(cudaMemset(data, 0, n * sizeof(float))); }
void helperTakesACount() {
  float *device = newDevice();
  clear(device, Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

template <typename T> struct Buffer {
  explicit Buffer(size_t n) : n(n) { orThrow(cudaMalloc(&data, n * sizeof(T))); }
  void zero() {
    orThrow(cudaMemset(data, 0, n));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
  }
  size_t n;
  T *data;
};
void countInAMethod() { Buffer<double>(100).zero(); }

class Grid {
public:
  void create(int cells);
  void reset();
private:
  int n;
  float *values;
};
void Grid::create(int cells) {
  n = cells;
  MUST(cudaMalloc(&values, n * sizeof(float)));
}
void Grid::reset() {
  MUST(cudaMemset(values, 0, n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

template <typename T> void neverInstantiated(const T *host, int n) {
  T *device;
  cudaMalloc(&device, n * sizeof(T));
  cudaMemcpy(device, host, n, Up);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

#define SIDE 8 + 2
void macroWithoutParentheses(const float *host) {
  float *device = newDevice(SIDE * sizeof(float));
  MUST(cudaMemcpy(device, host, sizeof(float) * (SIDE), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void reservedIsNotSized(const float *device) {
  std::vector<float> host;
  MUST(cudaMemcpy(host.data(), device, Bytes, Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-size-mismatch]
}

void factorsInAnyOrder(const float *host, int width, int height) {
  float *device = newDevice(width * height * sizeof(float));
  MUST(cudaMemcpy(device, host, sizeof *device * height * width, Up));
}

void partialCopies(float *host, int n) {
  float *device = newDevice(n * sizeof(float));
  MUST(cudaMemcpy(host, device + n - 1, sizeof(float), Down));
  MUST(cudaMemcpy(host, device + 1, (n - 1) * sizeof(float), Down));
  MUST(cudaMemcpy(host, device + n / 2, n / 2 * sizeof(float), Down));
}

void unrelatedSizes(const float *host, int capacity, int used) {
  MUST(cudaMemcpy(newDevice(capacity * sizeof(float)), host, used * sizeof(float), Up));
}

void bytesFromACaller(const float *host, size_t size) {
  float *device;
  MUST(cudaMalloc(&device, size));
  MUST(cudaMemcpy(device, host, size, Up));
  update<<<1, 32>>>(device, size / sizeof(float));
}

void bytesAreElements(const unsigned char *host, int n) {
  unsigned char *device;
  MUST(cudaMalloc(&device, n));
  MUST(cudaMemcpy(device, host, n, Up));
}

void literalElementSize(const float *host, int n) {
  float *device = newDevice(n * 4);
  MUST(cudaMemcpy(device, host, n << 2, Up));
  update<<<1, 32>>>(device, n);
}

void vectorTypes(int n) {
  float4 *points;
  float *flat;
  MUST(cudaMalloc(&points, n * 4 * sizeof(float)));
  MUST(cudaMalloc(&flat, n * sizeof(float4)));
}

void sameSizeOtherType(int n) {
  unsigned *keys;
  uchar4 *pixels;
  MUST(cudaMalloc(&keys, n * sizeof(int)));
  MUST(cudaMalloc(&pixels, n * sizeof(unsigned)));
}

void tableOfPointers(float **rows, int n) {
  float **table;
  MUST(cudaMalloc(&table, n * sizeof(float *)));
  MUST(cudaMemcpy(table, rows, n * sizeof(rows[0]), Up));
}

void wholeArray() {
  float host[4][8] = {}, *device = newDevice(sizeof host);
  MUST(cudaMemcpy(device, host, sizeof host, Up));
  MUST(cudaMemcpy(device, &host[0][0], 32 * sizeof(float), Up));
  MUST(cudaMemcpy(device, host[0], sizeof host, Up));
}

void chunks(const float *host, int n) {
  float *device = newDevice(n * sizeof(float));
  for (int done = 0; done < n; done += 1024)
    MUST(cudaMemcpy(device + done, host + done, std::min(1024, n - done) * sizeof(float), Up));
}

void guardedByATest(const float *host, size_t bytes) {
  float *device = newDevice();
  if (bytes <= Bytes)
    MUST(cudaMemcpy(device, host, bytes, Up));
}

void resizedVector(const float *device, int n) {
  std::vector<float> host(1);
  host.resize(n);
  MUST(cudaMemcpy(host.data(), device, host.size() * sizeof(float), Down));
}

void grownVector(float *device) {
  std::vector<float> host;
  for (int i = 0; i < Count; ++i)
    host.push_back(i);
  MUST(cudaMemcpy(device, host.data(), Bytes, Up));
}

void pitchedImage(float *host, int width, int height) {
  float *image;
  size_t pitch, row = width * sizeof(float);
  MUST(cudaMallocPitch(&image, &pitch, row, height));
  MUST(cudaMemset(image, 0, pitch * height));
  MUST(cudaMemset2D(image, pitch, 0, row, height));
  MUST(cudaMemcpy2D(host, row, image, pitch, row, height, Down));
}

void driverFillCountsElements(size_t n) {
  CUdeviceptr device;
  MUST(cuMemAlloc(&device, n * sizeof(int)));
  MUST(cuMemsetD32(device, 0, n));
}

void arenaOfSeveralTypes(int n) {
  double *arena;
  MUST(cudaMalloc(&arena, n * sizeof(double) + n * sizeof(int)));
}

void bitMask(int bits) {
  unsigned *mask;
  MUST(cudaMalloc(&mask, bits / 8));
  MUST(cudaMemset(mask, 0, bits / 8));
}

void roundedUp(const float *host, int n) {
  float *device = newDevice((n + 255) / 256 * 256 * sizeof(float));
  MUST(cudaMemcpy(device, host, n * sizeof(float), Up));
}

void firstFloatByALiteral(float *host) {
  float *device = newDevice(4 * sizeof(float));
  MUST(cudaMemcpy(host, device, sizeof(float), Down));
}

void countEverywhere(int n) {
  double *host = new double[n], *device;
  MUST(cudaMalloc(&device, n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
  MUST(cudaMemcpy(device, host, n, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void channelsForgotten(const unsigned char *pixels, int width, int height) {
  unsigned char *device;
  MUST(cudaMalloc(&device, width * height));
  MUST(cudaMemcpy(device, pixels, width * height * 3, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
}

void squareForRectangle(const float *host) {
  const int rows = 100, columns = 50;
  float *device = newDevice(columns * columns * sizeof(float));
  MUST(cudaMemcpy(device, host, rows * columns * sizeof(float), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
}

void offsetInBytes(const float *host) {
  float *device = newDevice(2 * Bytes);
  MUST(cudaMemcpy(device + Bytes, host, Bytes, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
}

void wholeSizeForEachChunk(const float *host, cudaStream_t stream) {
  float *device = newDevice(4 * Bytes);
  for (int i = 0; i < 4; ++i)
    MUST(cudaMemcpyAsync(device + i * Count, host + i * Count, 4 * Bytes, Up, stream));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-size-mismatch]
}

void roundedUpDownload(const float *device) {
  float *host = (float *)malloc(1000 * sizeof(float));
  MUST(cudaMemcpy(host, device, 1024 * sizeof(float), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-size-mismatch]
}

void parenthesesForBrackets(const int *device) {
  int *host = new int(100);
  MUST(cudaMemcpy(host, device, 100 * sizeof(int), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-size-mismatch]
}

void standardArrayCount(float *device) {
  std::array<float, 64> host = {};
  MUST(cudaMemcpy(device, host.data(), host.size(), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

__constant__ float window[64];
void symbolCount(const float *host) {
  MUST(cudaMemcpyToSymbol(window, host, 64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void pitchedAllocationInElements(const float *host, int width, int height) {
  float *image;
  size_t pitch;
  MUST(cudaMallocPitch(&image, &pitch, width, height));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
  MUST(cudaMemcpy2D(image, pitch, host, width * sizeof(float), width * sizeof(float), height, Up));
}

void managedCount(int n) {
  float *values;
  MUST(cudaMallocManaged(&values, n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'values'{{.*}} [cuda-size-mismatch]
  for (int i = 0; i < n; ++i)
    values[i] = 0;
}

void wideCounter() {
  unsigned long long *total;
  MUST(cudaMalloc(&total, sizeof(int)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

struct Header {
  int length;
  float payload[1];
};
void headerAndPayload(const Header *host, int n) {
  Header *device;
  size_t bytes = sizeof(Header) + n * sizeof(float);
  MUST(cudaMalloc(&device, bytes));
  MUST(cudaMemcpy(device, host, bytes, Up));
  MUST(cudaMemset(device, 0, sizeof(int)));
  MUST(cudaMemcpy(device->payload, host->payload, n * sizeof(float), Up));
}

void adjacentFields(const float *device) {
  struct {
    float x, y, z;
  } point;
  MUST(cudaMemcpy(&point.x, device, 3 * sizeof(float), Down));
}

void elementSizeInAVariable(const void *host, int n, size_t elementSize) {
  float *device;
  MUST(cudaMalloc(&device, n * elementSize));
  MUST(cudaMemcpy(device, host, n * elementSize, Up));
}

void bufferOfBytesForFloats(const std::vector<char> &file) {
  float *device;
  MUST(cudaMalloc(&device, file.size()));
  MUST(cudaMemcpy(device, file.data(), file.size(), Up));
}

void largestOfSeveral(const float *host, size_t a, size_t b) {
  float *device = newDevice(std::max(a, b) * sizeof(float));
  MUST(cudaMemcpy(device, host, a * sizeof(float), Up));
  MUST(cudaMemcpy(device, host, b * sizeof(float), Up));
}

void haloRows(float *host, int width, int rows) {
  float *device = newDevice((rows + 2) * width * sizeof(float));
  MUST(cudaMemcpy(device + width, host, rows * width * sizeof(float), Up));
  MUST(cudaMemcpy(device + (rows + 1) * width, host, width * sizeof(float), Up));
}

void oneColumn(float *host, int width, int height) {
  float *device = newDevice(width * height * sizeof(float));
  MUST(cudaMemcpy2D(host, sizeof(float), device + 1, width * sizeof(float), sizeof(float), height, Down));
}

void packedPixels(const unsigned char *host, int n) {
  uchar4 *pixels;
  MUST(cudaMalloc(&pixels, n * 4 * sizeof(unsigned char)));
  MUST(cudaMemcpy(pixels, host, n * 4, Up));
}

void shrinksEachTurn(float *host, int n) {
  float *device = newDevice(n * sizeof(float));
  for (int left = n; left > 1; left = (left + 1) / 2)
    MUST(cudaMemcpy(host, device, left * sizeof(float), Down));
}

void sizeAskedOfTheDevice(float *host, const int *found) {
  int n = 1 << 20;
  float *device = newDevice();
  MUST(cudaMemcpy(&n, found, sizeof n, Down));
  MUST(cudaMemcpy(host, device, n * sizeof(float), Down));
}
