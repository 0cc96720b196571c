// RMM as programs use it, each with a mistake and without.
// RUN: check-warnings %faults %s
// REQUIRES: nvcc
#include <rmm/cuda_stream.hpp>
#include <rmm/device_buffer.hpp>
#include <rmm/device_scalar.hpp>
#include <rmm/device_uvector.hpp>
#include <rmm/device_vector.hpp>
#include <rmm/exec_policy.hpp>
#include <thrust/fill.h>
#include <thrust/sort.h>
#include <vector>

__global__ void update(float *values) { values[threadIdx.x] += 1; }
__global__ void count(int *total) { atomicAdd(total, 1); }

int scalarReadInPlace(rmm::cuda_stream_view stream) {
  const int zero = 0;
  rmm::device_scalar<int> total(zero, stream);
  count<<<1, 32, 0, stream.value()>>>(total.data());
  return *total.data();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

void sortedWithoutAPolicy(rmm::device_uvector<float> &values) {
  thrust::sort(values.begin(), values.end());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

void policyOnHostMemory(std::vector<float> &values, rmm::cuda_stream_view stream) {
  thrust::sort(rmm::exec_policy(stream), values.begin(), values.end());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void pointerKeptOverResize(rmm::cuda_stream_view stream) {
  rmm::device_uvector<float> values(32, stream);
  float *raw = values.data();
  values.resize(64, stream);
  cudaMemsetAsync(raw, 0, 32 * sizeof(float), stream.value());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void buffersMemoryFreed(rmm::cuda_stream_view stream) {
  rmm::device_buffer buffer(128, stream);
  cudaFree(buffer.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

void sizeForBytes(const std::vector<float> &host, rmm::cuda_stream_view stream) {
  rmm::device_uvector<float> values(host.size(), stream);
  cudaMemcpyAsync(values.data(), host.data(), values.size(), cudaMemcpyHostToDevice, stream.value());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

float otherStreamWaitedFor(rmm::device_uvector<float> &values) {
  rmm::cuda_stream first, second;
  float *pinned;
  cudaMallocHost(&pinned, sizeof(float));
  cudaMemcpyAsync(pinned, values.data(), sizeof(float), cudaMemcpyDeviceToHost, first.value());
  second.synchronize();
  const float result = *pinned;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFreeHost(pinned);
  return result;
}

float noSyncReadEarly(rmm::cuda_stream_view stream) {
  float *values;
  cudaMallocManaged(&values, 32 * sizeof(float));
  thrust::fill(rmm::exec_policy_nosync(stream), values, values + 32, 1.0f);
  const float first = values[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(values);
  return first;
}

float deviceVectorReadInPlace() {
  rmm::device_vector<float> values(32);
  return values.data().get()[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

// Correct code from here on.

int scalarsThatAreSet(rmm::cuda_stream_view stream) {
  const int zero = 0;
  rmm::device_scalar<int> first(zero, stream), second(stream);
  second.set_value_to_zero_async(stream);
  count<<<1, 32, 0, stream.value()>>>(first.data());
  count<<<1, 32, 0, stream.value()>>>(second.data());
  return first.value(stream) + second.value(stream);
}

void filledAndSorted(const std::vector<float> &host, rmm::cuda_stream_view stream) {
  rmm::device_uvector<float> values(32, stream);
  thrust::fill(rmm::exec_policy(stream), values.begin(), values.end(), 0.0f);
  update<<<1, 32, 0, stream.value()>>>(values.data());
  rmm::device_uvector<float> copy(values, stream);
  update<<<1, 32, 0, stream.value()>>>(copy.data());
  rmm::device_buffer uploaded(host.data(), host.size() * sizeof(float), stream);
  update<<<1, 32, 0, stream.value()>>>(static_cast<float *>(uploaded.data()));
}

void pointerKeptOverShrinking(rmm::cuda_stream_view stream) {
  rmm::device_uvector<float> values(64, stream);
  float *raw = values.data();
  values.resize(16, stream);
  values.resize(32, stream);
  cudaMemsetAsync(raw, 0, 32 * sizeof(float), stream.value());
}

rmm::device_buffer pointerFollowsARelease(rmm::cuda_stream_view stream) {
  rmm::device_buffer kept;
  float *raw;
  {
    rmm::device_uvector<float> values(32, stream);
    raw = values.data();
    kept = values.release();
  }
  cudaMemsetAsync(raw, 0, 32 * sizeof(float), stream.value());
  return kept;
}

float itsStreamWaitedFor(rmm::device_uvector<float> &values) {
  rmm::cuda_stream stream;
  float *pinned;
  cudaMallocHost(&pinned, 3 * sizeof(float));
  cudaMemcpyAsync(pinned, values.data(), sizeof(float), cudaMemcpyDeviceToHost, stream.value());
  stream.view().synchronize();
  float result = pinned[0];
  cudaMemcpyAsync(pinned, values.data(), sizeof(float), cudaMemcpyDeviceToHost, stream.value());
  result += values.element(1, stream);
  result += pinned[0];
  thrust::fill(rmm::exec_policy(stream), pinned, pinned + 3, 1.0f);
  result += pinned[0];
  cudaFreeHost(pinned);
  return result;
}
