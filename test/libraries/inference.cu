// Inference with TensorRT on OpenCV's images, each step with a mistake and without.
// RUN: check-warnings %faults %s
#include <NvInfer.h>
#include <cuda_runtime.h>
#include <memory>
#include <opencv2/core/cuda.hpp>
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/opencv.hpp>
#include <vector>
using namespace nvinfer1;

__global__ void normalize(const unsigned char *pixels, size_t step, float *out, int width) {
  if (threadIdx.x < width)
    out[blockIdx.x * width + threadIdx.x] = pixels[blockIdx.x * step + threadIdx.x] / 255.0f;
}

void blobAsInput(IExecutionContext &context, const cv::Mat &frame) {
  cv::Mat blob = cv::dnn::blobFromImage(frame);
  context.setTensorAddress("images", blob.ptr<float>());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void convertedAsInput(IExecutionContext &context, const cv::Mat &frame) {
  cv::Mat floats;
  frame.convertTo(floats, CV_32FC3);
  context.setTensorAddress("images", floats.data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void zerosToAKernel(float *out) {
  cv::Mat black = cv::Mat::zeros(32, 32, CV_8UC1);
  normalize<<<32, 32>>>(black.data, black.step, out, 32);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void cameraFrameToAKernel(cv::VideoCapture &camera, float *out) {
  cv::Mat frame;
  camera >> frame;
  normalize<<<32, 32>>>(frame.data, frame.step, out, 32);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void bindingsInAVector(IExecutionContext &context, void *input) {
  std::vector<float> scores(10);
  std::vector<void *> bindings{input, scores.data()};
  context.executeV2(bindings.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void outputFreedBeforeTheRun(IExecutionContext &context, void *input, cudaStream_t stream) {
  void *output;
  cudaMalloc(&output, 40);
  context.setTensorAddress("scores", output);
  context.setTensorAddress("images", input);
  cudaFree(output);
  context.enqueueV3(stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

float bindingReadOnTheHost(IExecutionContext &context) {
  void *bindings[2];
  cudaMalloc(&bindings[0], 64);
  cudaMalloc(&bindings[1], 40);
  context.executeV2(bindings);
  const float best = static_cast<float *>(bindings[1])[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-pointer-on-host]
  for (void *each : bindings)
    cudaFree(each);
  return best;
}

void contextAfterItsDelete(ICudaEngine &engine, cudaStream_t stream) {
  IExecutionContext *context = engine.createExecutionContext();
  delete context;
  context->enqueueV3(stream);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void engineForEachCall(IRuntime &runtime, const std::vector<char> &plan, void **bindings) {
  ICudaEngine *engine = runtime.deserializeCudaEngine(plan.data(), plan.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  std::unique_ptr<IExecutionContext> context(engine->createExecutionContext());
  context->executeV2(bindings);
}

void pointerOfADeadGpuMat(const cv::Mat &frame, float *out) {
  unsigned char *pixels;
  size_t step;
  {
    cv::cuda::GpuMat image(frame);
    pixels = image.data, step = image.step;
  }
  normalize<<<32, 32>>>(pixels, step, out, 32);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

void gpuMatOverHostMemory() {
  cv::Mat frame(32, 32, CV_8UC1);
  cv::cuda::GpuMat image(frame.rows, frame.cols, CV_8UC1, frame.data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void uploadTheWrongWay(unsigned char *device) {
  cv::Mat frame = cv::imread("frame.png");
  cudaMemcpy(device, frame.data, frame.total() * frame.elemSize(), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
}

void matTooSmallForTheResult(const float *device) {
  cv::Mat mask(32, 32, CV_8UC1);
  cudaMemcpy(mask.data, device, 32 * 32 * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
}

void gpuMatFreed(const cv::Mat &frame) {
  cv::cuda::GpuMat image(frame);
  cudaFree(image.data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-mismatched-free]
}

int downloadReadEarly(const cv::cuda::GpuMat &image, cv::cuda::Stream &stream) {
  unsigned char *pinned;
  cudaMallocHost(&pinned, 1024);
  cv::Mat result(32, 32, CV_8UC1, pinned);
  image.download(result, stream);
  const int first = result.at<unsigned char>(0, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFreeHost(pinned);
  return first;
}

// Correct code from here on.

class Detector {
public:
  Detector(IRuntime &runtime, const std::vector<char> &plan)
      : engine(runtime.deserializeCudaEngine(plan.data(), plan.size())), context(engine->createExecutionContext()) {
    cudaStreamCreate(&stream);
    cudaMalloc(&input, 32 * 32 * sizeof(float));
    cudaMalloc(&output, 10 * sizeof(float));
    cudaMallocHost(&scores, 10 * sizeof(float));
    context->setTensorAddress("images", input);
    context->setTensorAddress("scores", output);
  }
  Detector(const Detector &) = delete;
  ~Detector() {
    cudaFree(input);
    cudaFree(output);
    cudaFreeHost(scores);
    cudaStreamDestroy(stream);
  }
  float run(const cv::Mat &frame) {
    cv::Mat small, floats;
    cv::resize(frame, small, cv::Size(32, 32));
    small.convertTo(floats, CV_32FC1);
    cudaMemcpyAsync(input, floats.data, floats.total() * floats.elemSize(), cudaMemcpyHostToDevice, stream);
    context->enqueueV3(stream);
    cudaMemcpyAsync(scores, output, 10 * sizeof(float), cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    return scores[0];
  }

private:
  std::unique_ptr<ICudaEngine> engine;
  std::unique_ptr<IExecutionContext> context;
  cudaStream_t stream;
  float *input, *output, *scores;
};

// The values of a shape tensor are read on the host.
void shapeTensorOnTheHost(IExecutionContext &context, cudaStream_t stream) {
  int32_t shape[2] = {32, 32};
  context.setInputTensorAddress("size", shape);
  context.enqueueV3(stream);
  cudaStreamSynchronize(stream);
}

void nextInputWhileItRuns(IExecutionContext &context, void *output, cudaStream_t stream) {
  void *first, *second;
  cudaMalloc(&first, 64);
  cudaMalloc(&second, 64);
  context.setTensorAddress("images", first);
  context.setTensorAddress("scores", output);
  context.enqueueV3(stream);
  cudaFree(first);
  context.setTensorAddress("images", second);
  context.enqueueV3(stream);
  cudaFree(second);
}

void paddedRowsCopiedByRow(const cv::Mat &frame, void *input) {
  cv::cuda::GpuMat image(frame);
  cudaMemcpy2D(input, image.cols, image.data, image.step, image.cols, image.rows, cudaMemcpyDeviceToDevice);
  cv::cuda::GpuMat row(1, 1024, CV_32FC1);
  row.setTo(cv::Scalar(0));
  cudaMemcpy(input, row.data, 1024 * sizeof(float), cudaMemcpyDeviceToDevice);
  cv::cuda::GpuMat dense = cv::cuda::createContinuous(32, 32, CV_8UC1);
  cudaMemcpy(dense.data, input, dense.rows * dense.cols, cudaMemcpyDeviceToDevice);
}

void matsThatFit(const float *device) {
  cv::Mat mask(32, 32, CV_32FC1), colour(cv::Size(16, 32), CV_8UC3);
  cudaMemcpy(mask.data, device, 32 * 32 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(colour.data, device, 16 * 32 * 3, cudaMemcpyDeviceToHost);
  colour.create(64, 64, CV_8UC3);
  cudaMemcpy(colour.data, device, 64 * 64 * 3, cudaMemcpyDeviceToHost);
  cv::resize(colour, mask, cv::Size(128, 128));
  cudaMemcpy(mask.data, device, 128 * 128 * 3, cudaMemcpyDeviceToHost);
}

int downloadWaitedFor(const cv::Mat &frame, float *out) {
  cv::cuda::Stream stream;
  cv::cuda::GpuMat image;
  unsigned char *pinned;
  cudaMallocHost(&pinned, 1024);
  cv::Mat result(32, 32, CV_8UC1, pinned);
  image.upload(frame, stream);
  normalize<<<32, 32, 0, cv::cuda::StreamAccessor::getStream(stream)>>>(image.data, image.step, out, 32);
  image.download(result, stream);
  stream.waitForCompletion();
  const int first = result.at<unsigned char>(0, 0);
  cudaFreeHost(pinned);
  return first;
}

void pageLockedMat(float *out) {
  cv::cuda::HostMem shared(32, 32, CV_8UC1, cv::cuda::HostMem::SHARED);
  cv::Mat frame = shared.createMatHeader();
  normalize<<<32, 32>>>(frame.data, frame.step, out, 32);
  cv::Mat registered(32, 32, CV_8UC1, cv::Scalar(0));
  cudaHostRegister(registered.data, 1024, cudaHostRegisterMapped);
  unsigned char *mapped;
  cudaHostGetDevicePointer(&mapped, registered.data, 0);
  normalize<<<32, 32>>>(mapped, registered.step, out, 32);
  cudaDeviceSynchronize();
  cudaHostUnregister(registered.data);
}
