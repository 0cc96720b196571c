// The C++ library's holders as programs use them, each with a mistake and without.
// RUN: check-warnings %faults %s
#include <array>
#include <cuda_runtime.h>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }
static float *onDevice() {
  float *data;
  cudaMalloc(&data, 32 * sizeof(float));
  return data;
}
struct Layer {
  float *weights;
  int count;
};
struct Free {
  void operator()(float *data) const { cudaFree(data); }
};

void halvesOfAPairSwapped(float *device) {
  std::vector<float> host(32);
  const std::pair<float *, float *> both{host.data(), device};
  clear<<<1, 32>>>(both.first);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

static std::tuple<float *, float *, int> makeBuffers() { return {onDevice(), new float[32], 32}; }
void bindingsInTheWrongOrder() {
  auto [host, device, count] = makeBuffers();
  host[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  cudaFree(host);
  delete[] device;
}

void tiedInTheWrongOrder() {
  float *host, *device;
  int count;
  std::tie(host, device, count) = makeBuffers();
  host[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  cudaFree(host);
  delete[] device;
}

void optionalUsedAfterItsRelease() {
  std::optional<float *> cache = onDevice();
  cudaFree(*cache);
  if (cache)
    clear<<<1, 32>>>(*cache);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void foundInAMap() {
  std::unordered_map<std::string, float *> buffers;
  buffers["weights"] = onDevice();
  cudaFree(buffers["weights"]);
  auto found = buffers.find("weights");
  if (found != buffers.end())
    clear<<<1, 32>>>(found->second);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void allocatedIntoCopies() {
  std::array<Layer, 2> layers{};
  for (Layer layer : layers)
    cudaMalloc(&layer.weights, 32 * sizeof(float));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
}

void structsInAVector() {
  std::vector<Layer> layers;
  layers.push_back({onDevice(), 32});
  for (const Layer &layer : layers)
    layer.weights[0] = 1;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  cudaFree(layers[0].weights);
}

void pairsInAVector() {
  std::vector<std::pair<float *, int>> layers;
  layers.emplace_back(onDevice(), 32);
  layers[0].first[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  cudaFree(layers[0].first);
}

void defaultDeleter() { std::unique_ptr<float[]> values(onDevice()); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]

void pointerOfADeadOwner() {
  float *raw = std::unique_ptr<float, Free>(onDevice()).get();
  clear<<<1, 32>>>(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void freedBesideItsOwner() {
  std::unique_ptr<float, Free> values(onDevice());
  cudaFree(values.get());
}
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]

void pointerKeptOverAReset() {
  std::unique_ptr<float, Free> values(onDevice());
  float *raw = values.get();
  values = nullptr;
  clear<<<1, 32>>>(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void movedOwnerReadOnTheHost() {
  std::unique_ptr<float, Free> first(onDevice()), second;
  second = std::move(first);
  *second = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

// Correct code from here on.

void bindingsInOrder() {
  auto [device, host, count] = makeBuffers();
  host[0] = 1;
  clear<<<1, 32>>>(device);
  cudaFree(device);
  delete[] host;
  std::tie(device, host, std::ignore) = makeBuffers();
  host[0] = 1;
  cudaFree(device);
  delete[] host;
}

void optionalReset() {
  std::optional<float *> cache = onDevice();
  cudaFree(*cache);
  cache.reset();
  if (cache)
    clear<<<1, 32>>>(*cache);
}

void erasedFromAMap() {
  std::unordered_map<std::string, float *> buffers;
  buffers["weights"] = onDevice();
  cudaFree(buffers["weights"]);
  buffers.erase("weights");
  auto found = buffers.find("weights");
  if (found != buffers.end())
    clear<<<1, 32>>>(found->second);
  if (buffers.count("weights"))
    clear<<<1, 32>>>(buffers["weights"]);
}

void secondInsertionIsIgnored(float *host) {
  std::map<int, float *> buffers;
  buffers[1] = host;
  float *device = onDevice();
  buffers.emplace(1, device);
  buffers[1][0] = 1;
  cudaFree(device);
}

void allocatedInPlace() {
  std::array<Layer, 2> layers{};
  for (Layer &layer : layers)
    cudaMalloc(&layer.weights, 32 * sizeof(float));
  std::vector<std::pair<float *, int>> more;
  more.emplace_back(onDevice(), 32);
  more.push_back({onDevice(), 32});
  for (auto &[weights, count] : more)
    cudaFree(weights);
  for (const Layer &layer : layers)
    cudaFree(layer.weights);
}

void ownersInHolders() {
  using Owner = std::unique_ptr<float, Free>;
  std::map<int, Owner> byKey;
  byKey[0] = Owner(onDevice());
  byKey.emplace(1, Owner(onDevice()));
  std::optional<Owner> maybe;
  maybe.emplace(onDevice());
  std::pair<Owner, int> counted{Owner(onDevice()), 32};
  std::vector<Owner> list;
  list.emplace_back(onDevice());
  clear<<<1, 32>>>(byKey[0].get());
  clear<<<1, 32>>>(byKey[1].get());
  clear<<<1, 32>>>(maybe->get());
  clear<<<1, 32>>>(counted.first.get());
  clear<<<1, 32>>>(list[0].get());
}

void pointerFollowsItsOwner() {
  std::unique_ptr<float, Free> kept;
  std::shared_ptr<float> shared;
  float *raw, *other;
  {
    std::unique_ptr<float, Free> values(onDevice());
    std::shared_ptr<float> first(onDevice(), Free());
    raw = values.get(), other = first.get();
    kept = std::move(values);
    shared = first;
  }
  clear<<<1, 32>>>(raw);
  clear<<<1, 32>>>(other);
  cudaFree(kept.release());
}
