// Methods that no one release of TensorRT has both of, so they are declared here.
// RUN: check-warnings %modelled %s
#include <cuda_runtime.h>

namespace nvinfer1 {
struct IExecutionContext {
  bool enqueueV2(void *const *bindings, cudaStream_t stream, cudaEvent_t *inputConsumed);
  bool setInputTensorAddress(const char *tensorName, const void *data);
  bool setOutputTensorAddress(const char *tensorName, void *data);
  bool enqueueV3(cudaStream_t stream);
};
} // namespace nvinfer1
using nvinfer1::IExecutionContext;

void hostBinding(IExecutionContext &context, void *input, cudaStream_t stream) {
  float scores[10];
  void *bindings[] = {input, scores};
  context.enqueueV2(bindings, stream, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

float outputReadEarly(IExecutionContext &context, void *input, cudaStream_t stream) {
  float *scores;
  cudaMallocManaged(&scores, 40);
  context.setOutputTensorAddress("scores", scores);
  context.setInputTensorAddress("images", input);
  context.enqueueV3(stream);
  const float best = scores[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(scores);
  return best;
}

// Correct code from here on.

float inputReadMeanwhile(IExecutionContext &context, void *output, cudaStream_t stream) {
  float *image;
  cudaMallocManaged(&image, 40);
  context.setOutputTensorAddress("scores", output);
  context.setInputTensorAddress("images", image);
  context.enqueueV3(stream);
  const float first = image[0];
  cudaFree(image);
  return first;
}
