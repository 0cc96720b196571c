// RUN: check-warnings cuda-size-mismatch %s --strict-parse
// CHECK-NOT: warning
#include "Inputs/common.h"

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

void tableCopiedAsATable(double **device, double **rows, int height) {
  MUST(cudaMemcpy(device, rows, height * sizeof(double *), Up));
}

void addressKeptAsANumber(const size_t *device, size_t *address) {
  MUST(cudaMemcpy(&address, device, sizeof(size_t), Down));
}

void addressOfAnArray(float *device) {
  float host[Count];
  MUST(cudaMemcpy(device, &host, Count * sizeof(float), Up));
}

void hostRowsPaddedAlike(int width, int height) {
  float *device;
  size_t pitch, row = width * sizeof(float);
  MUST(cudaMallocPitch(&device, &pitch, row, height));
  std::vector<char> padded(pitch * height), dense(row * height);
  MUST(cudaMemcpy2D(device, pitch, padded.data(), pitch, row, height, Up));
  MUST(cudaMemcpy2D(device, pitch, padded.data(), pitch, pitch, height, Up));
  MUST(cudaMemcpy2D(dense.data(), row, device, pitch, row, height, Down));
}

void realInputOfAComplexBuffer(const float *host, int count) {
  float2 *device;
  MUST(cudaMalloc(&device, count * sizeof(float2)));
  MUST(cudaMemcpy(device, host, count * sizeof(float), Up));
}

void pointsCountedInScalars(const float3 *host, int count) {
  float3 *device;
  MUST(cudaMalloc(&device, count * sizeof(float3)));
  MUST(cudaMemcpy(device, host, 3 * count * sizeof(float), Up));
}

void roomForTheTerminator(const char *text) {
  char *device;
  MUST(cudaMalloc(&device, strlen(text) + 1));
  MUST(cudaMemcpy(device, text, strlen(text) + 1, Up));
}

void extraDimensionIsOne(const float *host, int rows, int columns, bool wanted) {
  float *device = newDevice(rows * sizeof(float));
  MUST(cudaMemcpy(device, host, wanted * rows * sizeof(float), Up));
  if (columns == 1)
    MUST(cudaMemcpy(device, host, rows * columns * sizeof(float), Up));
}

void sizedUnderATestOfItsOwn(const float *device, int count, bool any) {
  std::vector<float> host;
  if (any)
    host.resize(count);
  MUST(cudaMemcpy(host.data(), device, count * sizeof(float), Down));
}

void sizeOfAnEmptyVector(float *device) {
  std::vector<float> host;
  MUST(cudaMemcpy(device, host.data(), host.size() * sizeof(float), Up));
}

void arrayOfUnknownLength(const float *device, int count) {
  float *host = new float[count];
  MUST(cudaMemcpy(host, device, count * sizeof(float), Down));
}

void wideStatesKeptAsWords(const unsigned *seeds, int n) {
  unsigned *words;
  MUST(cudaMalloc(&words, n * sizeof(unsigned long long)));
  MUST(cudaMemcpy(words, seeds, n * sizeof(unsigned long long), Up));
}

struct Staging { size_t **indices; };
void flatBufferUnderTheTypeOfATable(Staging &staging, size_t *device, int count) {
  MUST(cudaMallocHost((void **)&staging.indices, count * sizeof(size_t)));
  MUST(cudaMemcpy(device, &staging.indices[0], count * sizeof(size_t), Up));
}
