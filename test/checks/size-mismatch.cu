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

void sizeofTheVectorObject(const std::vector<float> &host, float *device) {
  MUST(cudaMemcpy(device, host.data(), sizeof(host), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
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

void memsetArgumentsSwapped() {
  float *device = newDevice();
  MUST(cudaMemset(device, Bytes, 0));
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

void vectorForMatrix(const float *host, int n) {
  float *device = newDevice(n * sizeof(float));
  MUST(cudaMemcpy(device, host, n * n * sizeof(float), Up));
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

void tableOfRows(float *device, float **rows, int height, int width) {
  MUST(cudaMemcpy(device, rows, height * width * sizeof(float), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMemcpy' takes 'rows' for a block of 'float' elements{{.*}} [cuda-size-mismatch]
}

void addressOfAVector(const float *device, std::vector<float> &host) {
  MUST(cudaMemcpy(&host, device, host.size() * sizeof(float), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'&host'{{.*}} [cuda-size-mismatch]
}

void devicePitchForTheHost(int width, int height) {
  std::vector<float> image(width * height);
  float *device;
  size_t pitch, row = width * sizeof(float);
  MUST(cudaMallocPitch(&device, &pitch, row, height));
  MUST(cudaMemcpy2D(device, row, image.data(), pitch, row, height, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'pitch' is the pitch of padded{{.*}} [cuda-size-mismatch]
}

void pointsCopiedAsScalars(const float3 *host, int count) {
  float3 *device;
  MUST(cudaMalloc(&device, count * sizeof(float3)));
  MUST(cudaMemcpy(device, host, count * sizeof(float), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}units of 'float'{{.*}} [cuda-size-mismatch]
}

void pointsAllocatedAsScalars(const float2 *host, int count) {
  float2 *device;
  MUST(cudaMalloc(&device, count * sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'cudaMalloc' {{.*}}units of 'float'{{.*}} [cuda-size-mismatch]
  MUST(cudaMemcpy(device, host, count * sizeof(float2), Up));
}

void noRoomForTheTerminator(const char *text) {
  char *device;
  MUST(cudaMalloc(&device, strlen(text)));
  MUST(cudaMemcpy(device, text, strlen(text) + 1, Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}past the end of 'device'{{.*}} [cuda-size-mismatch]
}

void allocationLacksADimension(const float *host, int rows, int columns) {
  float *device = newDevice(rows * sizeof(float));
  MUST(cudaMemcpy(device, host, rows * columns * sizeof(float), Up));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}past the end of 'device'{{.*}} [cuda-size-mismatch]
}

void vectorIsNeverSized(const float *device, int count) {
  std::vector<float> host;
  MUST(cudaMemcpy(host.data(), device, count * sizeof(float), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}past the end of 'host'{{.*}} [cuda-size-mismatch]
}

void parenthesesForBrackets(const float *device, int count) {
  float *host = new float(count);
  MUST(cudaMemcpy(host, device, count * sizeof(float), Down));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}past the end of 'host'{{.*}} [cuda-size-mismatch]
}
