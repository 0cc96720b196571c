// REQUIRES: tensorrt
// RUN: verify-models %build 'nvinfer1::' %s %{tensorrt}
// CHECK: {{[1-9][0-9]*}} names verified
// MAY-LACK: nvinfer1::IExecutionContext::setTensorAddress nvinfer1::IExecutionContext::setInputTensorAddress
// MAY-LACK: nvinfer1::IExecutionContext::setOutputTensorAddress nvinfer1::IExecutionContext::setInputShape
// MAY-LACK: nvinfer1::IExecutionContext::enqueue nvinfer1::IExecutionContext::enqueueV2
// MAY-LACK: nvinfer1::IExecutionContext::enqueueV3 nvinfer1::IExecutionContext::execute
// MAY-LACK: nvinfer1::IExecutionContext::destroy nvinfer1::IExecutionContext::setBindingDimensions
// MAY-LACK: nvinfer1::IBuilder::buildCudaEngine nvinfer1::IBuilder::buildEngineWithConfig
// MAY-LACK: nvinfer1::ICudaEngine::destroy nvinfer1::ICudaEngine::bindingIsInput
// MAY-LACK: nvinfer1::ICudaEngine::createExecutionContextWithoutDeviceMemory
#include <NvInfer.h>
