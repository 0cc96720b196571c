// Thrust and CUB as programs use them, each with a mistake and without.
// RUN: check-warnings %faults %s -- --extended-lambda
// REQUIRES: nvcc
#include <cub/block/block_reduce.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/device_malloc.h>
#include <thrust/device_free.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>
#include <thrust/universal_vector.h>
#include <vector>

__global__ void bump(int *values) { values[threadIdx.x] += 1; }
using thrust::raw_pointer_cast;

void devicePolicyOnAHostVector(std::vector<int> &values) {
  thrust::sort(thrust::device, values.begin(), values.end());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

int rawPointersWithoutAPolicy(thrust::device_vector<int> &values) {
  int *raw = raw_pointer_cast(values.data());
  return thrust::reduce(raw, raw + values.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

void hostVectorToAKernel() {
  thrust::host_vector<int> values(32);
  bump<<<1, 32>>>(raw_pointer_cast(values.data()));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void hostMemoryWrappedAsDevice() {
  int values[32] = {};
  thrust::device_ptr<int> first(values);
  thrust::sort(first, first + 32);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void pointerKeptOverResize() {
  thrust::device_vector<int> values(32);
  int *raw = raw_pointer_cast(values.data());
  values.resize(64);
  bump<<<1, 32>>>(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

static int *pointerOfALocal() {
  thrust::device_vector<int> values(32);
  return raw_pointer_cast(values.data());
}
void usedAfterItsVector() { bump<<<1, 32>>>(pointerOfALocal()); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]

void vectorsMemoryFreed() {
  thrust::device_vector<int> values(32);
  cudaFree(raw_pointer_cast(values.data()));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

int universalReadEarly() {
  thrust::universal_vector<int> values(32);
  bump<<<1, 32>>>(raw_pointer_cast(values.data()));
  return values[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
}

int noSyncReadEarly(cudaStream_t stream) {
  int *values;
  cudaMallocManaged(&values, 32 * sizeof(int));
  thrust::fill(thrust::cuda::par_nosync.on(stream), values, values + 32, 1);
  const int first = values[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(values);
  return first;
}

void lambdaOverHostMemory(std::vector<int> &host) {
  int *values = host.data();
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), 32, [=] __device__(int i) { values[i] = i; });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void copyIntoTooShortAVector() {
  thrust::host_vector<int> host(64);
  thrust::device_vector<int> device(32);
  thrust::copy(host.begin(), host.end(), device.begin());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void transformIntoTooShortAVector() {
  thrust::device_vector<int> in(64), out(32);
  thrust::transform(in.begin(), in.end(), out.begin(), thrust::negate<int>());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void deviceMallocNeverFreed() {
  thrust::device_ptr<int> values = thrust::device_malloc<int>(32);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  thrust::fill(values, values + 32, 0);
}

void scratchOnTheHost(const int *in, int *sum) {
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, in, sum, 64);
  std::vector<char> scratch(bytes);
  cub::DeviceReduce::Sum(scratch.data(), bytes, in, sum, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void scratchFreedBetween(const int *in, int *out) {
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceScan::ExclusiveSum(scratch, bytes, in, out, 64);
  cudaMalloc(&scratch, bytes);
  cub::DeviceScan::ExclusiveSum(scratch, bytes, in, out, 64);
  cudaFree(scratch);
  cub::DeviceScan::ExclusiveSum(scratch, bytes, out, out, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void scratchNeverFreed(const int *in, int *out) {
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, 64);
  cudaMalloc(&scratch, bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, 64);
}

int countOnTheStack(void *scratch, size_t bytes, const int *in, int *out) {
  int count;
  cub::DeviceSelect::Unique(scratch, bytes, in, out, &count, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  return count;
}

void pairsSortedInPlace(void *scratch, size_t bytes, int *keys, int *sorted, float *values) {
  cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted, values, values, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-overlapping-ranges]
}

void scanIntoTooShortABuffer(void *scratch, size_t bytes, const int *in) {
  int *out;
  cudaMalloc(&out, 32 * sizeof(int));
  cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
  cudaFree(out);
}

int managedSumReadEarly(void *scratch, size_t bytes, const int *in) {
  int *sum;
  cudaMallocManaged(&sum, sizeof(int));
  cub::DeviceReduce::Sum(scratch, bytes, in, sum, 64);
  const int result = *sum;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(sum);
  return result;
}

void doubleBufferOnTheHost(void *scratch, size_t bytes, int *device) {
  int spare[64];
  cub::DoubleBuffer<int> keys(device, spare);
  cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

__global__ void storageUsedTwice(const int *in, int *out) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ typename Reduce::TempStorage storage;
  const int a = Reduce(storage).Sum(in[threadIdx.x]);
  const int b = Reduce(storage).Sum(in[threadIdx.x + 128]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-shared-memory-race]
  if (threadIdx.x == 0)
    out[blockIdx.x] = a + b;
}
void launchesIt(const int *in, int *out) { storageUsedTwice<<<1, 128>>>(in, out); }

__global__ void reductionUnderATest(const int *in, int *out, int n) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ typename Reduce::TempStorage storage;
  if (threadIdx.x < n) {
    const int sum = Reduce(storage).Sum(in[threadIdx.x]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-divergent-barrier]
    if (threadIdx.x == 0)
      out[blockIdx.x] = sum;
  }
}

// Correct code from here on.

int eachOnItsSide(std::vector<int> &host, thrust::device_vector<int> &device) {
  thrust::sort(thrust::host, host.begin(), host.end());
  thrust::sort(host.data(), host.data() + host.size());
  int *raw = raw_pointer_cast(device.data());
  thrust::copy(device.begin(), device.end(), host.begin());
  thrust::copy(host.data(), host.data() + host.size(), device.begin());
  return thrust::reduce(thrust::device, raw, raw + device.size()) +
         thrust::reduce(thrust::device_pointer_cast(raw), thrust::device_pointer_cast(raw) + 4);
}

void pointerTakenAgain() {
  thrust::device_vector<int> values(32), other(64);
  values.resize(64);
  bump<<<1, 64>>>(raw_pointer_cast(values.data()));
  thrust::device_vector<int> small(8);
  small.swap(other);
  bump<<<1, 64>>>(raw_pointer_cast(small.data()));
  thrust::device_vector<int> grown;
  for (int i = 0; i < 32; ++i)
    grown.push_back(i);
  bump<<<1, 32>>>(raw_pointer_cast(grown.data()));
  thrust::copy(values.begin(), values.end(), small.begin());
}

void pointerFollowsAMove() {
  thrust::device_vector<int> kept;
  int *raw;
  {
    thrust::device_vector<int> values(32);
    raw = raw_pointer_cast(values.data());
    kept = std::move(values);
  }
  bump<<<1, 32>>>(raw);
}

int universalAfterAWait(cudaStream_t stream) {
  thrust::universal_vector<int> values(32);
  thrust::fill(thrust::cuda::par.on(stream), values.begin(), values.end(), 1);
  const int first = values[0];
  bump<<<1, 32>>>(raw_pointer_cast(values.data()));
  cudaDeviceSynchronize();
  return first + values[0];
}

void lambdaOverDeviceMemory(thrust::device_vector<int> &device, std::vector<int> &host) {
  int *values = raw_pointer_cast(device.data()), *others = host.data();
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), 32, [=] __device__(int i) { values[i] = i; });
  thrust::for_each_n(thrust::host, thrust::counting_iterator<int>(0), 32, [=](int i) { others[i] = i; });
}

void outputsThatFit() {
  thrust::device_vector<double> in(64);
  thrust::device_vector<float> narrow(64), few(8);
  thrust::copy(in.begin(), in.end(), narrow.begin());
  thrust::copy_n(in.begin(), 8, few.begin());
  thrust::unique_copy(in.begin(), in.end(), few.begin());
  thrust::transform(in.begin() + 56, in.end(), few.begin(), thrust::negate<double>());
  thrust::device_ptr<int> values = thrust::device_malloc<int>(32);
  thrust::fill(values, values + 32, 0);
  thrust::device_free(values);
}

int twoPhases(const int *in, int *out, cudaStream_t stream) {
  int *sum, result;
  cudaMallocAsync(&sum, sizeof(int), stream);
  size_t forSum = 0, forScan = 0;
  cub::DeviceReduce::Sum(nullptr, forSum, in, sum, 64, stream);
  cub::DeviceScan::InclusiveSum(nullptr, forScan, in, out, 64, stream);
  size_t bytes = std::max(forSum, forScan);
  thrust::device_vector<char> scratch(bytes);
  cub::DeviceReduce::Sum(raw_pointer_cast(scratch.data()), bytes, in, sum, 64, stream);
  cub::DeviceScan::InclusiveSum(raw_pointer_cast(scratch.data()), forScan, out, out, 64, stream);
  cudaMemcpyAsync(&result, sum, sizeof result, cudaMemcpyDeviceToHost, stream);
  cudaFreeAsync(sum, stream);
  cudaStreamSynchronize(stream);
  return result;
}

void doubleBufferReleased(void *scratch, size_t bytes) {
  cub::DoubleBuffer<int> keys;
  cudaMalloc(&keys.d_buffers[0], 64 * sizeof(int));
  cudaMalloc(&keys.d_buffers[1], 64 * sizeof(int));
  cudaMemset(keys.Current(), 0, 64 * sizeof(int));
  cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, 64);
  bump<<<1, 64>>>(keys.Current());
  cudaFree(keys.Current());
  cudaFree(keys.Alternate());
}

__global__ void storageAfterABarrier(const int *in, int *out, int n) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ typename Reduce::TempStorage storage;
  const int a = Reduce(storage).Sum(threadIdx.x < n ? in[threadIdx.x] : 0);
  __syncthreads();
  const int b = Reduce(storage).Sum(in[threadIdx.x + 128]);
  if (threadIdx.x == 0)
    out[blockIdx.x] = a + b;
}
void launchesThat(const int *in, int *out) { storageAfterABarrier<<<1, 128>>>(in, out, 100); }
