// RUN: check-warnings 'cuda-*,-cuda-unchecked-*' %s
// REQUIRES: nvcc
#include "Inputs/common.h"
#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

float rawPointerOnTheHost(thrust::device_vector<float> &values) {
  float *raw = thrust::raw_pointer_cast(values.data());
  return raw[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'raw'{{.*}} [cuda-device-pointer-on-host]
}

void rawPointerWithoutAPolicy() {
  float *data = newDevice();
  thrust::fill(data, data + Count, 0.f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
  cudaFree(data);
}

void hostVectorToAKernel(thrust::host_vector<float> &values) {
  update<<<1, 32>>>(thrust::raw_pointer_cast(values.data()), Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void wrongKindForAVector(thrust::device_vector<float> &values, float *host) {
  cudaMemcpy(host, thrust::raw_pointer_cast(&values[0]), Bytes, Up);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void wrappingTakesNoOwnership() {
  float *data;
  MUST(cudaMalloc(&data, Bytes));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-resource-leak]
  thrust::device_ptr<float> wrapped(data);
  thrust::fill(wrapped, wrapped + Count, 0.f);
}

float wrappedPointerCopies() {
  float *data = newDevice();
  thrust::device_ptr<float> wrapped = thrust::device_pointer_cast(data);
  thrust::fill(thrust::device, data, data + Count, 0.f);
  float first = wrapped[0];
  cudaFree(wrapped.get());
  return first;
}

float deviceVectorToAKernel() {
  thrust::device_vector<float> values(Count);
  update<<<1, 32>>>(values.data().get(), Count);
  return values[0];
}

void algorithmsWait() {
  float *data = newManaged();
  produce<<<1, Count>>>(data, Count);
  thrust::fill(thrust::device, data, data + 1, 0.f);
  printf("%f", data[1]);
  cudaFree(data);
}

float *ofAVectorThatEnds() {
  thrust::device_vector<float> local(Count);
  return thrust::raw_pointer_cast(local.data());
}
void outlivesItsVector() {
  update<<<1, 32>>>(ofAVectorThatEnds(), Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void vectorIsHandedOn(std::vector<thrust::device_vector<float>> &all,
                      thrust::device_vector<float> &kept) {
  float *raw[3];
  {
    thrust::device_vector<float> a(Count), b(Count), c(Count);
    raw[0] = a.data().get(), raw[1] = b.data().get(), raw[2] = c.data().get();
    all.push_back(std::move(a));
    kept.swap(b);
    all[0] = std::move(c);
  }
  transform<<<1, Count>>>(raw[0], raw[1], Count);
  update<<<1, 32>>>(raw[2], Count);
}

void policyChoosesTheSide() {
  std::vector<float> host(Count);
  thrust::device_vector<float> device(Count);
  float *raw = device.data().get();
  thrust::sort(thrust::host, host.data(), host.data() + Count);
  thrust::sort(thrust::device, raw, raw + Count);
  thrust::sort(thrust::device, host.data(), host.data() + Count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'host'{{.*}} [cuda-host-pointer-on-device]
}

float downloadWaits(thrust::device_vector<float> &device, cudaEvent_t start) {
  cudaEvent_t stop = newEvent();
  cudaEventRecord(stop);
  thrust::host_vector<float> host = device;
  float milliseconds;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaEventDestroy(stop);
  return milliseconds;
}
