# TensorRT: engines, their bindings, and plug-ins.
prefixes: "nvinfer1::"
usesCuda: true

fields:
  # Of the latest two tensors that a context was given.
  name: pointer
  address: pointer
  output: flag

functions:
  - name: nvinfer1::IRuntime::deserializeCudaEngine nvinfer1::IBuilder::buildEngineWithConfig
      nvinfer1::IBuilder::buildCudaEngine
    also: unknown
    do: [{allocate: result, noun: TensorRT engine, kind: handle, releasedBy: delete destroy}]
  - name: nvinfer1::ICudaEngine::createExecutionContext
      nvinfer1::ICudaEngine::createExecutionContextWithoutDeviceMemory
    do:
      - use: '&this'
      - {allocate: result, noun: TensorRT execution context, kind: handle, releasedBy: delete destroy}
  - name: nvinfer1::ICudaEngine::destroy nvinfer1::IExecutionContext::destroy
    do: [{release: '&this', kind: handle}, {wait: all}]

  - name: nvinfer1::IExecutionContext::setTensorAddress nvinfer1::IExecutionContext::setInputTensorAddress
    do: [{like: nvinfer1::<address>, with: [$0, $1, 0]}]
  - name: nvinfer1::IExecutionContext::setOutputTensorAddress
    do: [{like: nvinfer1::<address>, with: [$0, $1, 1]}]
  - name: nvinfer1::<address>
    do:
      - {set: 'this.#address[1]', to: 0, if: '!known($0 == this.#name)'}
      - {set: 'this.#address[1]', to: this.#address, if: has(this.#address) && $0 != this.#name}
      - {set: 'this.#output[1]', to: this.#output, if: has(this.#address) && $0 != this.#name}
      - {set: this.#name, to: $0}
      - {set: this.#address, to: 0}
      - {set: this.#output, to: $2}
      # A shape tensor is a few wide integers, which are on the host.
      - {set: shape, to: 'is(*$1, integer) && elementSize($1) >= 4'}
      - {set: this.#address, to: $1, if: '!shape'}
      - {read: $1, side: device, if: '!shape'}
  - name: nvinfer1::IExecutionContext::enqueueV3
    do:
      - use: '&this'
      - queue: $0
      - {like: nvinfer1::<tensor>, with: [0]}
      - {like: nvinfer1::<tensor>, with: [1]}
  - name: nvinfer1::<tensor>
    do:
      - {read: 'this.#address[$0]', side: device, if: 'has(this.#address[$0]) && !known(this.#output[$0])'}
      - {write: 'this.#address[$0]', side: device, if: 'has(this.#address[$0]) && this.#output[$0]'}
  # Which of the bindings are outputs, only the engine knows.
  - name: nvinfer1::<bindings>
    do:
      - use: '&this'
      - queue: $1
      - {read: '*$0', side: device}
      - {read: '*($0 + 8)', side: device}
      - {read: '*($0 + 16)', side: device}
      - {read: '*($0 + 24)', side: device}
  - name: nvinfer1::IExecutionContext::enqueueV2
    do: [{like: nvinfer1::<bindings>}]
  - name: nvinfer1::IExecutionContext::enqueue
    do: [{like: nvinfer1::<bindings>, with: [$1, $2]}]
  - name: nvinfer1::IExecutionContext::executeV2 nvinfer1::IExecutionContext::execute
    do: [{wait: all}, {like: nvinfer1::<bindings>, with: [first(pointer), 0]}, {wait: all}]
  - name: nvinfer1::IExecutionContext::get* nvinfer1::IExecutionContext::setBindingDimensions
      nvinfer1::IExecutionContext::setInputShape nvinfer1::IExecutionContext::all* nvinfer1::ICudaEngine::get*
      nvinfer1::ICudaEngine::bindingIsInput
    also: borrows

  # A plug-in gets arrays of device pointers, device scratch space and the engine's stream.
  - name: nvinfer1::*IPlugin*::enqueue
    enters: overrides
    contract:
      - {like: nvinfer1::<plug-in>, with: [$1, $2, $3, $4], if: '!has($5)'}
      - {like: nvinfer1::<plug-in>, with: [$2, $3, $4, $5], if: has($5)}
  - name: nvinfer1::<plug-in>
    do:
      - {like: nvinfer1::<on-device>, with: [$0]}
      - {like: nvinfer1::<on-device>, with: [$1]}
      - {locate: $2, kind: device}
      - {set: currentStream(), to: $3}
  - name: nvinfer1::<on-device>
    do:
      - {locate: '*$0', kind: device}
      - {locate: '*($0 + 8)', kind: device}
      - {locate: '*($0 + 16)', kind: device}
      - {locate: '*($0 + 24)', kind: device}
