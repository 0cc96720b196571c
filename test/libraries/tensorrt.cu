// TensorRT's bindings, contexts and plug-ins.
// RUN: check-warnings %modelled %s
#include <NvInfer.h>
#include <memory>
#include <vector>
using namespace nvinfer1;

void hostAddress(IExecutionContext &context, std::vector<float> &image) {
  context.setTensorAddress("images", image.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void freedBinding(IExecutionContext &context, cudaStream_t stream) {
  void *input;
  cudaMalloc(&input, 64);
  context.setTensorAddress("images", input);
  cudaFree(input);
  context.enqueueV3(stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void contextForEachFrame(ICudaEngine &engine, cudaStream_t stream) {
  IExecutionContext *context = engine.createExecutionContext();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  context->enqueueV3(stream);
  cudaStreamSynchronize(stream);
}

class Decode : public IPluginV2DynamicExt {
  int enqueue(const PluginTensorDesc *, const PluginTensorDesc *, const void *const *inputs, void *const *outputs,
              void *, cudaStream_t stream) noexcept override {
    static_cast<float *>(outputs[0])[0] = 0;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
    return cudaMemsetAsync(outputs[1], 0, 4, stream);
  }
};

// Correct code from here on.

void owned(ICudaEngine &engine, void **bindings) {
  std::unique_ptr<IExecutionContext> first(engine.createExecutionContext());
  first->executeV2(bindings);
  IExecutionContext *second = engine.createExecutionContext();
  if (!second)
    return;
  second->executeV2(bindings);
  delete second;
}

void rebound(IExecutionContext &context, void *other, cudaStream_t stream) {
  void *input;
  cudaMalloc(&input, 64);
  context.setTensorAddress("images", input);
  cudaFree(input);
  context.setTensorAddress("images", other);
  context.enqueueV3(stream);
}

float executeWaits(IExecutionContext &context, void *input) {
  float *scores;
  cudaMallocManaged(&scores, 40);
  void *bindings[] = {input, scores};
  context.executeV2(bindings);
  const float best = scores[0];
  cudaFree(scores);
  return best;
}
