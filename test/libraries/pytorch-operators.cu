// Operators as extensions write them, each with a mistake and without.
// RUN: check-warnings %faults %s
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

#define CHECK_INPUT(x) TORCH_CHECK(x.is_cuda() && x.is_contiguous(), #x " must be a dense CUDA tensor")
#define ON_DEVICE_OF(x) const at::cuda::OptionalCUDAGuard guard(at::device_of(x))
#define STREAM at::cuda::getCurrentCUDAStream()

template <typename T> __global__ void scale(const T *in, T *out, int64_t n) {
  const int64_t i = blockIdx.x * int64_t{blockDim.x} + threadIdx.x;
  if (i < n)
    out[i] = in[i] * 2;
}
__global__ void total(const float *in, float *sum, int64_t n) {
  const int64_t i = blockIdx.x * int64_t{blockDim.x} + threadIdx.x;
  if (i < n)
    atomicAdd(sum, in[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-uninitialized-memory]
}
__global__ void count(float *sum) { atomicAdd(sum, 1); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-uninitialized-memory]
static void launch(const float *in, float *out, int64_t n) {
  if (n > 0)
    scale<<<(n + 255) / 256, 256, 0, STREAM>>>(in, out, n);
}

at::Tensor optionsWithOnlyAType(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto y = torch::empty(x.sizes(), torch::dtype(torch::kFloat32));
  launch(x.data_ptr<float>(), y.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  return y;
}

at::Tensor listOnTheHost(const at::Tensor &x, std::vector<float> weights) {
  auto w = torch::from_blob(weights.data(), {int64_t(weights.size())}, torch::kFloat32).clone();
  auto y = torch::empty({w.numel()}, x.options());
  launch(w.data_ptr<float>(), y.data_ptr<float>(), w.numel());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  return y;
}

at::Tensor resultOfToDropped(int64_t n) {
  auto y = torch::ones({n}, torch::kFloat32);
  y.to(torch::kCUDA);
  launch(y.data_ptr<float>(), y.data_ptr<float>(), n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  return y;
}

at::Tensor optionsForTheCpu(int64_t n) {
  auto y = torch::ones({n}, torch::TensorOptions().device(torch::kCPU));
  launch(y.data_ptr<float>(), y.data_ptr<float>(), n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
  return y;
}

float accessorOnTheHost(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto rows = x.accessor<float, 2>();
  return rows[0][0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

float sumReadInPlace(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto sum = x.sum();
  return *sum.data_ptr<float>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

void filledWithMemcpy(const std::vector<float> &values) {
  auto y = torch::empty({int64_t(values.size())}, torch::device(torch::kCUDA));
  std::memcpy(y.data_ptr(), values.data(), values.size() * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
}

at::Tensor blobOfDeviceMemory(int64_t n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  auto y = torch::from_blob(data, {n}, torch::kFloat32).clone();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  cudaFree(data);
  return y;
}

at::Tensor blobOfFreedMemory(int64_t n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  auto y = torch::from_blob(data, {n}, torch::device(torch::kCUDA));
  cudaFree(data);
  return y.clone();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void pointerOfAConversion(const at::Tensor &x, at::Tensor &y) {
  CHECK_INPUT(x);
  TORCH_CHECK(x.scalar_type() == at::kHalf);
  const float *in = x.to(at::kFloat).data_ptr<float>();
  y = torch::empty(x.sizes(), x.options().dtype(at::kFloat));
  launch(in, y.data_ptr<float>(), x.numel());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void tensorsMemoryFreed(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto scratch = torch::empty_like(x);
  launch(x.data_ptr<float>(), scratch.data_ptr<float>(), x.numel());
  cudaFree(scratch.data_ptr());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

at::Tensor elementsForBytes(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto y = torch::empty_like(x);
  cudaMemcpyAsync(y.data_ptr<float>(), x.data_ptr<float>(), x.numel(), cudaMemcpyDeviceToDevice, STREAM);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
  return y;
}

at::Tensor directionOfACopy(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto y = torch::empty(x.sizes(), torch::kFloat32);
  cudaMemcpy(y.data_ptr<float>(), x.data_ptr<float>(), x.numel() * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
  return y;
}

at::Tensor accumulatesIntoEmpty(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto sum = torch::empty({1}, x.options());
  total<<<64, 256, 0, STREAM>>>(x.data_ptr<float>(), sum.data_ptr<float>(), 64 * 256);
  return sum;
}

at::Tensor accumulatesIntoNewEmpty(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto sum = x.new_empty({1});
  count<<<64, 256, 0, STREAM>>>(sum.data_ptr<float>());
  return sum;
}

float readBeforeItArrives(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto host = x.to(torch::kCPU, /*non_blocking=*/true);
  return host.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
}

float itemBeforeItArrives(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto host = torch::empty({1}, torch::TensorOptions().pinned_memory(true));
  cudaMemcpyAsync(host.data_ptr<float>(), x.data_ptr<float>(), sizeof(float), cudaMemcpyDeviceToHost, STREAM);
  return host.item<float>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
}

at::Tensor transposedView(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto turned = x.transpose(0, 1);
  auto y = torch::empty(turned.sizes(), x.options());
  scale<<<1, 256, 0, STREAM>>>(turned.data_ptr<float>(), y.data_ptr<float>(), 256);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unchecked-tensor]
  return y;
}

at::Tensor resultOfContiguousDropped(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  x.contiguous();
  auto y = torch::empty(x.sizes(), x.options());
  scale<<<1, 256, 0, STREAM>>>(x.data_ptr<float>(), y.data_ptr<float>(), 256);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unchecked-tensor]
  return y;
}

at::Tensor halvesAsFloats(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto y = torch::zeros({1}, x.options().dtype(at::kHalf));
  total<<<1, 256, 0, STREAM>>>(x.data_ptr<float>(), static_cast<float *>(y.data_ptr()), 256);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-unchecked-tensor]
  return y;
}

at::Tensor dispatchedOnTheDefaultStream(const at::Tensor &x) {
  CHECK_INPUT(x);
  ON_DEVICE_OF(x);
  auto y = torch::empty_like(x);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "scale", [&] {
    scale<scalar_t><<<1, 256>>>(x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), 256);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-wrong-stream]
  });
  return y;
}

void scratchNeverFreed(const at::Tensor &x) {
  float *scratch;
  cudaMalloc(&scratch, 256 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  launch(x.data_ptr<float>(), scratch, 256);
}

// Correct code from here on.

at::Tensor optionsOfTheInput(const at::Tensor &x) {
  CHECK_INPUT(x);
  ON_DEVICE_OF(x);
  auto y = torch::empty(x.sizes(), torch::dtype(torch::kFloat32).device(x.device()));
  launch(x.data_ptr<float>(), y.data_ptr<float>(), x.numel());
  return y;
}

at::Tensor listMovedToTheDevice(const at::Tensor &x, std::vector<float> weights) {
  auto w = torch::from_blob(weights.data(), {int64_t(weights.size())}, torch::kFloat32).to(x.device());
  auto y = torch::empty({w.numel()}, x.options());
  launch(w.data_ptr<float>(), y.data_ptr<float>(), w.numel());
  return y;
}

at::Tensor resultOfToKept(int64_t n) {
  auto y = torch::ones({n}, torch::kFloat32);
  y = y.to(torch::kCUDA);
  launch(y.data_ptr<float>(), y.data_ptr<float>(), n);
  auto z = torch::ones({n}, torch::TensorOptions().device("cuda:0"));
  launch(z.data_ptr<float>(), z.data_ptr<float>(), n);
  return y + z;
}

float accessorOfACopy(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto host = x.cpu();
  auto rows = host.accessor<float, 2>();
  return rows[0][0] + x.sum().item<float>();
}

at::Tensor filledOnTheHostFirst(const std::vector<float> &values) {
  auto y = torch::empty({int64_t(values.size())}, torch::kFloat32);
  std::memcpy(y.data_ptr(), values.data(), values.size() * sizeof(float));
  return y.cuda();
}

at::Tensor blobClonedInTime(int64_t n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  cudaMemset(data, 0, n * sizeof(float));
  auto y = torch::from_blob(data, {n}, torch::device(torch::kCUDA)).clone();
  cudaFree(data);
  return y;
}

at::Tensor blobWithADeleter(int64_t n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  return torch::from_blob(data, {n}, [](void *p) { cudaFree(p); }, torch::device(torch::kCUDA));
}

void conversionKept(const at::Tensor &x, at::Tensor &y) {
  CHECK_INPUT(x);
  const auto in = x.to(at::kFloat);
  y = torch::empty(x.sizes(), x.options().dtype(at::kFloat));
  launch(in.data_ptr<float>(), y.data_ptr<float>(), x.numel());
}

at::Tensor bytesOfATensor(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto y = torch::empty_like(x);
  cudaMemcpyAsync(y.data_ptr(), x.data_ptr(), x.numel() * x.element_size(), cudaMemcpyDeviceToDevice, STREAM);
  cudaMemsetAsync(y.data_ptr<float>(), 0, y.nbytes(), STREAM);
  return y;
}

at::Tensor accumulatesIntoZeros(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto a = x.new_zeros({1}), b = torch::empty({1}, x.options()), c = torch::empty({1}, x.options());
  auto d = torch::empty({2, 1}, x.options()), e = torch::empty({1}, x.options()), f = x.new_empty({1});
  b.zero_();
  c.copy_(a);
  d[0].fill_(0);
  at::zero_(e);
  at::sum_out(f, x, {0}, true);
  for (float *sum : {a.data_ptr<float>()})
    total<<<64, 256, 0, STREAM>>>(x.data_ptr<float>(), sum, 64 * 256);
  total<<<64, 256, 0, STREAM>>>(x.data_ptr<float>(), b.data_ptr<float>(), 64 * 256);
  total<<<64, 256, 0, STREAM>>>(x.data_ptr<float>(), c.data_ptr<float>(), 64 * 256);
  total<<<64, 256, 0, STREAM>>>(x.data_ptr<float>(), d.data_ptr<float>(), 64 * 256);
  total<<<64, 256, 0, STREAM>>>(x.data_ptr<float>(), e.data_ptr<float>(), 64 * 256);
  total<<<64, 256, 0, STREAM>>>(x.data_ptr<float>(), f.data_ptr<float>(), 64 * 256);
  return a + b + c;
}

float readAfterTheStream(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto host = x.to(torch::kCPU, /*non_blocking=*/true);
  STREAM.synchronize();
  return host.data_ptr<float>()[0] + host.item<float>();
}

at::Tensor transposedAndCopied(const at::Tensor &x) {
  CHECK_INPUT(x);
  auto turned = x.transpose(0, 1).contiguous();
  auto flat = x.t().reshape({-1});
  auto y = torch::empty_like(turned);
  launch(turned.data_ptr<float>(), y.data_ptr<float>(), x.numel());
  launch(flat.data_ptr<float>(), y.data_ptr<float>(), x.numel());
  return y;
}

at::Tensor dispatchedOnTheCurrentStream(const at::Tensor &x, const c10::optional<at::Tensor> &out) {
  CHECK_INPUT(x);
  ON_DEVICE_OF(x);
  auto y = out.has_value() ? *out : torch::empty_like(x);
  CHECK_INPUT(y);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "scale", [&] {
    scale<scalar_t><<<1, 256, 0, STREAM>>>(x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), 256);
  });
  return y;
}

std::vector<at::Tensor> keptAliveByAList(const at::Tensor &x) {
  CHECK_INPUT(x);
  std::vector<at::Tensor> parts;
  std::vector<float *> pointers;
  for (int i = 0; i < 2; ++i) {
    auto part = torch::empty_like(x);
    pointers.push_back(part.data_ptr<float>());
    parts.push_back(part);
  }
  auto last = torch::empty_like(x);
  launch(x.data_ptr<float>(), pointers[0], x.numel());
  return parts;
}

float onEitherSide(const at::Tensor &x) {
  auto dense = x.contiguous();
  if (!dense.device().is_cuda())
    return dense.data_ptr<float>()[0];
  auto y = torch::empty_like(dense);
  launch(dense.data_ptr<float>(), y.data_ptr<float>(), dense.numel());
  return y[0].item<float>();
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("a", &dispatchedOnTheDefaultStream);
  m.def("c", &dispatchedOnTheCurrentStream);
  m.def("d", &optionsOfTheInput);
}
