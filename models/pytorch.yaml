# PyTorch: tensors, their options, streams, guards and operators.
prefixes: "at:: c10:: torch:: caffe2:: detail::scalar_type"
usesCuda: true

fields:
  type: number     # a DeviceType: 0 is the CPU, 1 is CUDA. In options, -1 is none
  index: number    # of the device
  dtype: number    # a ScalarType. In options, -1 is none
  pinned: flag
  dense: flag      # is_contiguous()
  format: flag     # the same for the other memory formats
  gapped: flag     # a view that is not dense, unless a dimension is trivial
  strided: flag    # the code has asked for its strides
  blob: flag       # its memory is the caller's, and may be released under it
  stride: length
  data: elements
  shape: pointer   # to the next three, which tensors of one shape share
  dim: number
  numel: length
  extent: length
  size: number     # of a list
  earlier: number  # what a guard restores
  engaged: flag    # of a std::optional

functions:
  # Steps that the models below share. They hand on `type`, `index`, `dtype` and `pinned`.
  - name: at::<as>
    do:
      - {set: type, to: $0.#type}
      - {set: index, to: $0.#index}
      - {set: dtype, to: $0.#dtype}
  - name: at::<options>
    do:
      - {set: options, to: first(c10::TensorOptions)}
      - {set: type, to: options.#type, if: has(options) && !known(options.#type == -1)}
      - {set: index, to: options.#index, if: has(options) && !known(options.#type == -1)}
      - {set: dtype, to: options.#dtype, if: has(options) && !known(options.#dtype == -1)}
      - {set: pinned, to: options.#pinned, if: has(options)}
  - name: at::<header>
    do:
      - make: result
      - {set: result.#type, to: type}
      - {set: result.#index, to: index, if: '!known(index == -1)'}
      - {set: result.#index, to: currentDevice(), if: index == -1}
      - {set: result.#dtype, to: dtype, if: has(dtype)}
      - {set: result.#pinned, to: pinned, if: has(pinned)}
  - name: at::<blank>
    do:
      - like: at::<header>
      - {allocate: result.#data, owner: cache}
  - name: at::<new>
    do:
      - like: at::<blank>
      - forget: '*result.#data'
  - name: at::<sized>
    cases:
      - when: has($0.#shape)
        do: [{set: result.#shape, to: $0.#shape}]
      - when: is($0, c10::ArrayRef)
        do:
          - make: result.#shape
          - {set: result.#shape->#dim, to: $0.#size}
          - {set: result.#shape->#numel, to: product($0), if: has(product($0))}
          - {copy: result.#shape->#extent, from: '*$0.#data', items: $0.#size, if: has(product($0))}
  - name: at::<view>
    do:
      - {like: at::<as>, with: [$0]}
      - {set: pinned, to: $0.#pinned}
      - like: at::<header>
      # An unknown offset is still a whole number of elements, of any size.
      - {set: result.#data, to: $0.#data + 16 * $1}
  - name: at::<part>
    do:
      - {like: at::<view>, with: [$0, unknown()]}
      - {set: result.#gapped, to: 1, if: $1 != 0 || known($0.#gapped)}
      - {set: result.#dense, to: 1, if: $1 == 0 && $0.#dense}
  - name: at::<turned>
    do:
      - {like: at::<view>, with: [$0, 0]}
      - make: result.#shape
      - {set: result.#shape->#numel, to: $0.#shape->#numel}
      - {set: result.#gapped, to: 1, if: '!known($0.#gapped)'}
  - name: at::<reshaped>
    do:
      - {like: at::<view>, with: [$0, 0]}
      - make: result.#shape
      - {set: result.#shape->#numel, to: $0.#shape->#numel}
      - {set: result.#dense, to: 1, if: $0.#dense}
  - name: at::<converted>
    cases:
      - when: type == $0.#type && dtype == $0.#dtype
        do: [{copy: result, from: $0}]
      - do:
          - {use: $0.#data, if: $0.#blob}
          - like: at::<new>
          - {set: result.#shape, to: $0.#shape}
          - {set: result.#dense, to: 1, if: $0.#dense}
          - keep: $0.#data
          - {queue: currentStream(), if: type == 0 && $0.#type == 1 && $1}
          - {write: result.#data, side: host, if: type == 0 && $0.#type == 1 && $1}
          - {set: result.#pinned, to: 1, if: type == 0 && $0.#type == 1 && $1}
          - {wait: all, if: '!known($1) && !known(type == $0.#type)'}
  - name: at::<computed>
    cases:
      - when: is(result, at::TensorBase) && is($0, at::TensorBase)
        do:
          - {use: $0.#data, if: $0.#blob}
          - {like: at::<as>, with: [$0]}
          # A number on the CPU may be combined with a tensor on any device.
          - {set: type, to: unknown(), if: has($1) && !known(type == 1)}
          - {set: dtype, to: unknown()}
          - like: at::<options>
          - like: at::<new>
          # Some operations return their operand or a view of it, and some wait for a count.
          - keep: $0.#data
          - keep: result.#data
          - wait: all
      - do: [{keep: $0.#data, if: 'is($0, at::TensorBase)'}, {wait: all}]
  # Says where a tensor's memory is. Its length is known only for dense indexing.
  - name: at::<place>
    do:
      - {set: length, to: $0.#shape->#numel * $1, if: '!known($0.#strided) && !known($0.#gapped)'}
      - {locate: $0.#data, owner: cache, device: $0.#index, bytes: length}
      - {locate: $0.#data, owner: cache, device: $0.#index, kind: device, bytes: length, if: $0.#type == 1}
      - {locate: $0.#data, owner: cache, kind: host, if: $0.#type != 1 && !known($0.#pinned)}
      - {locate: $0.#data, kind: pinned, if: $0.#type != 1 && $0.#pinned}
  # The size of an element of a ScalarType, and whether it is a floating-point number.
  - name: at::<element>
    cases:
      - when: $0 == 0 || $0 == 1 || $0 == 11
        do: [{set: bytes, to: 1}, {set: floating, to: 0}]
      - when: $0 == 2
        do: [{set: bytes, to: 2}, {set: floating, to: 0}]
      - when: $0 == 3
        do: [{set: bytes, to: 4}, {set: floating, to: 0}]
      - when: $0 == 4
        do: [{set: bytes, to: 8}, {set: floating, to: 0}]
      - when: $0 == 5 || $0 == 15
        do: [{set: bytes, to: 2}, {set: floating, to: 1}]
      - when: $0 == 6
        do: [{set: bytes, to: 4}, {set: floating, to: 1}]
      - when: $0 == 7
        do: [{set: bytes, to: 8}, {set: floating, to: 1}]

  # Factories. Without a device among their options they make a tensor on the CPU.
  - name: at::zeros at::ones at::full at::rand at::randn torch::zeros torch::ones torch::full torch::rand
      torch::randn
    do: [{like: at::<empty>}, {forget: '*result.#data'}]
  - name: at::empty torch::empty
    do: [{like: at::<empty>}]
  - name: at::<empty>
    do:
      - {set: type, to: 'select(has(first(c10::TensorOptions)), 0, unknown())'}
      - like: at::<options>
      - like: at::<blank>
      - {like: at::<sized>, with: [$0]}
      - {set: result.#dense, to: 1, if: '!has(first(c10::MemoryFormat)) || !known(first(c10::MemoryFormat).#engaged)'}
  - name: at::arange at::linspace at::eye at::randperm at::randint at::scalar_tensor at::tensor at::empty_strided
      torch::arange torch::linspace torch::eye torch::randperm torch::randint torch::scalar_tensor torch::tensor
      torch::empty_strided
    do:
      - {set: type, to: 'select(has(first(c10::TensorOptions)), 0, unknown())'}
      - like: at::<options>
      - like: at::<new>
  - name: at::empty_like torch::empty_like
    do: [{like: at::<alike>}]
  - name: at::*_like torch::*_like
    do: [{like: at::<alike>}, {forget: '*result.#data'}]
  - name: at::<alike>
    do:
      - {like: at::<as>, with: [$0]}
      - like: at::<options>
      - like: at::<blank>
      - {set: result.#shape, to: $0.#shape}
      - {set: result.#dense, to: 1, if: $0.#dense}
  - name: at::<beside>
    do:
      - {like: at::<as>, with: [this]}
      - like: at::<options>
      - like: at::<blank>
      - {like: at::<sized>, with: [$0]}
      - {set: result.#dense, to: 1}
  - name: at::from_blob torch::from_blob
    do:
      - {set: type, to: 0}
      - like: at::<options>
      - like: at::<header>
      - {like: at::<sized>, with: [$1]}
      - {set: result.#data, to: $0}
      - {set: result.#strided, to: 1}
      - {set: result.#blob, to: 1}
      - wait: all
      - {read: $0, side: cpu, if: type == 0}
      - {read: $0, side: device, if: type == 1}
      # With a deleter, the tensor owns the memory.
      - {keep: $0, if: 'has($3) && !(is($2, c10::ArrayRef) && !has($4))'}

  - name: at::transpose at::permute at::t at::movedim at::swapaxes
    do: [{like: at::<turned>, with: [$0]}]
  - name: at::reshape at::flatten at::squeeze at::unsqueeze
    do: [{like: at::<reshaped>, with: [$0]}]
  - name: at::ceil_div at::cuda::ATenCeilDiv
    do: [{set: result, to: ($0 + $1 - 1) / $1}]
  - name: at::numel
    do: [{set: result, to: $0.#shape->#numel}]
  - name: at::device_of
    cases:
      - when: is($0, at::TensorBase)
        do: [{set: result.#type, to: $0.#type}, {set: result.#index, to: $0.#index}]

  # AT_DISPATCH_* runs every case, as its stand-in has only one for each size of type.
  - name: at::detail::scalar_type detail::scalar_type

  # Types. A TypeMeta stands for its ScalarType.
  - name: c10::typeMetaToScalarType c10::scalarTypeToTypeMeta
    do: [{set: result, to: $0}]
  - name: c10::operator== caffe2::operator== at::operator==
    cases:
      - when: is($0, caffe2::TypeMeta) || is($1, caffe2::TypeMeta)
        do: [{set: result, to: $0 == $1}]
      - do: [{like: at::<computed>, if: 'is(result, at::Tensor)'}]
  - name: c10::operator!= caffe2::operator!= at::operator!=
    cases:
      - when: is($0, caffe2::TypeMeta) || is($1, caffe2::TypeMeta)
        do: [{set: result, to: $0 != $1}]
      - do: [{like: at::<computed>, if: 'is(result, at::Tensor)'}]
  - name: c10::<no-options>
    do:
      - {set: result.#type, to: -1}
      - {set: result.#index, to: -1}
      - {set: result.#dtype, to: -1}
      - {set: result.#pinned, to: 0}
  - name: c10::<device>
    cases:
      - when: is($0, c10::Device)
        do: [{set: result.#type, to: $0.#type}, {set: result.#index, to: $0.#index}]
      - when: is($0, c10::DeviceType)
        do: [{set: result.#type, to: $0}, {set: result.#index, to: 'either($1, -1)'}]
      - do: [{set: result.#type, to: unknown()}, {set: result.#index, to: unknown()}]
  - name: c10::dtype
    do: [{like: c10::<no-options>}, {set: result.#dtype, to: $0}]
  - name: c10::device
    do: [{like: c10::<no-options>}, {like: c10::<device>}]
  - name: c10::layout c10::requires_grad c10::memory_format
    do: [{like: c10::<no-options>}]

  # Streams and devices.
  - name: c10::cuda::getCurrentCUDAStream
    do: [{set: result, to: currentStream()}]
  - name: c10::cuda::getDefaultCUDAStream
    do: [{set: result, to: 0}]
  - name: c10::cuda::getStreamFromExternal
    do: [{set: result, to: $0}]
  - name: c10::cuda::getStreamFromPool
    do: [{allocate: result, kind: stream, noun: stream, owner: library}]
  - name: c10::cuda::setCurrentCUDAStream
    do: [{set: currentStream(), to: $0}]
  - name: c10::cuda::current_device
    do: [{set: result, to: currentDevice()}]
  - name: c10::cuda::set_device c10::cuda::SetDevice
    do: [{select-device: $0}]
  - name: c10::cuda::stream_synchronize
    do: [{wait: $0}]
  - name: c10::cuda::device_synchronize torch::cuda::synchronize
    do: [{wait: all}]
  - name: c10::cuda::CUDACachingAllocator::raw_alloc c10::cuda::CUDACachingAllocator::raw_alloc_with_stream
    do: [{allocate: result, bytes: $0, noun: device memory, kind: device, releasedBy: raw_delete}]
  - name: c10::cuda::CUDACachingAllocator::raw_delete
    do: [{release: $0, kind: device}]
  # The real C10_CUDA_CHECK hands the status to this.
  - name: c10::cuda::c10_cuda_check_implementation
    do: [{assume: $0 == 0}]
  - name: c10::str c10::toString c10::detail::torchCheckMsgImpl c10::operator<< c10::elementSize
      at::cuda::getCurrentDeviceProperties at::cuda::getDeviceProperties at::cuda::getCurrentCUDA*Handle
      at::cuda::warp_size c10::cuda::device_count
    also: borrows

  # Operators.
  - name: torch::Library::def torch::Library::impl c10::RegisterOperators::*
    enters: arguments

  - name: at::* torch::*
    also: unknown
    do: [{like: at::<computed>, if: 'is(result, at::TensorBase)'}]

classes:
  - name: at::TensorBase at::Tensor
    shared: true
    methods:
      - name: constructor
        cases:
          - when: is($0, at::TensorBase)
            do: [{copy: this, from: $0}]
      - name: numel sym_numel
        do: [{set: result, to: this.#shape->#numel}]
      - name: dim ndimension
        do: [{set: result, to: this.#shape->#dim}]
      - name: size
        do:
          - set: result
            to: this.#shape->#extent[select(known($0 < 0), $0 + this.#shape->#dim, $0)]
      - name: sizes
        do:
          - {set: result.#shape, to: this.#shape}
          - {set: result.#size, to: this.#shape->#dim}
      - name: stride strides
        do:
          - {tell: strides, with: [this, this.#data]}
          - {set: this.#strided, to: 1}
          - {like: at::<place>, with: [this]}
          - set: result
            to: this.#stride[select(known($0 < 0), $0 + this.#shape->#dim, $0)]
            if: has($0)
      - name: element_size itemsize
        do: [{like: at::<element>, with: [this.#dtype]}, {set: result, to: bytes, if: has(bytes)}]
      - name: is_cuda
        do: [{set: result, to: this.#type == 1}]
      - name: is_cpu
        do: [{set: result, to: this.#type == 0}]
      - name: is_pinned
        do: [{set: result, to: this.#pinned}]
      - name: is_contiguous
        do:
          - {tell: layout-test, with: [this]}
          - {set: result, to: 'select(known($0 == 0) || !has($0), this.#dense, this.#format[$0])'}
      - name: is_non_overlapping_and_dense suggest_memory_format
        also: borrows
        do: [{tell: strides, with: [this, this.#data]}]
      - name: scalar_type dtype
        do: [{set: result, to: this.#dtype}]
      - name: get_device
        do: [{set: result, to: this.#index}]
      - name: device
        do: [{set: result.#type, to: this.#type}, {set: result.#index, to: this.#index}]
      - name: type
        do: [{set: result, to: this}]
      - name: options
        do:
          - {set: result.#type, to: this.#type}
          - {set: result.#index, to: this.#index}
          - {set: result.#dtype, to: this.#dtype}
          - {set: result.#pinned, to: 0}
      - name: defined is_sparse is_meta is_floating_point is_complex requires_grad layout nbytes storage_offset
          has_storage is_same is_same_size is_alias_of toString record_stream sym_size sym_sizes
        also: borrows

      - name: data_ptr mutable_data_ptr const_data_ptr data
        cases:
          - when: is(result, at::Tensor)
            do: [{copy: result, from: this}]
          - do:
              - {like: at::<place>, with: [this, elementSize(result)]}
              - {like: at::<element>, with: [this.#dtype]}
              - {set: result, to: this.#data}
              - {tell: raw-pointer, with: [this, this.#data, this.#dense, known(this.#gapped),
                  known(this.#shape->#numel == 1), bytes, floating]}
      - name: accessor packed_accessor packed_accessor32 packed_accessor64 generic_packed_accessor
        do:
          - {tell: strides, with: [this, this.#data]}
          - {like: at::<place>, with: [this]}
          - {set: result.#data, to: this.#data}
      - name: item
        cases:
          - when: this.#type == 0 && this.#pinned
            do: [{like: at::<place>, with: [this]}, {read: this.#data, side: cpu}]
          - do: [{wait: all}]
      - name: equal allclose
        do: [{wait: all}]

      - name: contiguous
        cases:
          - when: this.#dense && $0 == 0
            do: [{copy: result, from: this}]
          - do:
              - {tell: dense-copy, with: [this], if: $0 == 0}
              - {like: at::<as>, with: [this]}
              - {set: pinned, to: this.#pinned}
              - like: at::<new>
              - {set: result.#shape, to: this.#shape}
              - {set: result.#dense, to: 1, if: $0 == 0}
              - keep: this.#data
      - name: clone pin_memory
        do:
          - {use: this.#data, if: this.#blob}
          - {like: at::<as>, with: [this]}
          - {set: pinned, to: 1, if: '!has(first(c10::MemoryFormat))'}
          - like: at::<new>
          - {set: result.#shape, to: this.#shape}
          - {set: result.#dense, to: 1, if: this.#dense}
      - name: to toType type_as
        do:
          - {like: at::<as>, with: [this]}
          - like: at::<options>
          - {like: at::<as>, with: [$0], if: 'is($0, at::TensorBase)'}
          - {set: type, to: $0.#type, if: 'is($0, c10::Device)'}
          - {set: index, to: $0.#index, if: 'is($0, c10::Device)'}
          - {set: dtype, to: first(c10::ScalarType), if: has(first(c10::ScalarType))}
          - {set: dtype, to: first(caffe2::TypeMeta), if: has(first(caffe2::TypeMeta))}
          - {set: type, to: unknown(), if: '!has($1) && !is($0, at::TensorBase) && !is($0, c10::ScalarType)'}
          - {like: at::<converted>, with: [this, first(bool)]}
      - name: cpu
        do:
          - {like: at::<as>, with: [this]}
          - {set: type, to: 0}
          - {like: at::<converted>, with: [this, 0]}
      - name: cuda
        do:
          - {like: at::<as>, with: [this]}
          - {set: type, to: 1}
          - {set: index, to: -1}
          - {like: at::<converted>, with: [this, 0]}
      - name: new_empty
        do: [{like: at::<beside>}]
      - name: new_zeros new_ones new_full
        do: [{like: at::<beside>}, {forget: '*result.#data'}]

      - name: detach alias
        do: [{copy: result, from: this}]
      - name: view view_as reshape reshape_as flatten unflatten squeeze unsqueeze
        cases:
          - when: is($0, c10::ScalarType)
            do: [{like: at::<view>, with: [this, 0]}, {set: result.#dtype, to: $0}]
          - do: [{like: at::<reshaped>, with: [this]}]
      - name: t transpose permute movedim swapaxes
        do: [{like: at::<turned>, with: [this]}]
      - name: slice narrow select
        do:
          - {like: at::<part>, with: [this, 'select(known($3 > 1), 1, select(known($0 > 0), 1, $0 * unknown()))']}
      - name: operator[]
        do: [{like: at::<part>, with: [this, 0]}]
      - name: expand expand_as broadcast_to diagonal
        do: [{like: at::<part>, with: [this, 1]}]
      - name: as_strided unfold index
        do: [{like: at::<view>, with: [this, unknown()]}]

      - name: resize_ resize_as_ set_ squeeze_ unsqueeze_ transpose_ t_ as_strided_
        do:
          - keep: this.#data
          - {set: this.#data, to: unknown()}
          - {set: this.#dense, to: unknown() != 0}
          - {set: this.#gapped, to: 0}
          - make: this.#shape
          - {set: result, to: this}
      - name: copy_
        do:
          - {wait: all, if: '!known($1)'}
          - {like: at::<place>, with: [this]}
          - forget: '*this.#data'
          - {queue: currentStream(), if: $1 && this.#pinned && $0.#type == 1}
          - {write: this.#data, side: host, if: $1 && this.#pinned && $0.#type == 1}
          - {set: result, to: this}
      - name: '*_ operator+= operator-= operator*= operator/='
        do: [{forget: '*this.#data'}, {set: result, to: this}]
      - name: '*'
        do: [{like: at::<computed>, with: [this, $0]}]

  # What Tensor::type() gives stands for the tensor itself.
  - name: at::DeprecatedTypeProperties
    shared: true
    methods:
      - name: is_cuda
        do: [{set: result, to: this.#type == 1}]
      - name: scalarType
        do: [{set: result, to: this.#dtype}]
      - name: options conversion
        do:
          - {set: result.#type, to: this.#type}
          - {set: result.#dtype, to: this.#dtype}
          - {set: result.#pinned, to: 0}
      - name: '*'
        also: borrows

  - name: c10::TensorOptions
    fields: type index dtype pinned
    methods:
      - name: constructor
        do:
          - like: c10::<no-options>
          - {set: this.#dtype, to: $0, if: 'is($0, c10::ScalarType) || is($0, caffe2::TypeMeta)'}
          - like: c10::<device>
            if: has($0) && !is($0, c10::ScalarType) && !is($0, caffe2::TypeMeta) && !is($0, c10::Layout) &&
              !is($0, c10::MemoryFormat)
      - name: device
        cases:
          - when: has($0)
            do: [{copy: result, from: this}, {like: c10::<device>}]
          - do: [{set: result.#type, to: 'max(this.#type, 0)'}, {set: result.#index, to: this.#index}]
      - name: device_index
        cases:
          - when: has($0)
            do: [{copy: result, from: this}, {set: result.#type, to: 1}, {set: result.#index, to: $0}]
          - do: [{set: result, to: this.#index}]
      - name: dtype
        cases:
          - when: is(result, c10::TensorOptions)
            do: [{copy: result, from: this}, {set: result.#dtype, to: $0}]
          - do: [{set: result, to: this.#dtype, if: '!known(this.#dtype == -1)'}]
      - name: pinned_memory
        cases:
          - when: has($0)
            do: [{copy: result, from: this}, {set: result.#pinned, to: $0}]
      - name: layout requires_grad memory_format
        do: [{copy: result, from: this, if: has($0)}]
      - name: '*'

  - name: c10::Device
    fields: type index
    methods:
      - name: constructor
        do: [{like: c10::<device>}]
      - name: type
        do: [{set: result, to: this.#type}]
      - name: index
        do: [{set: result, to: this.#index}]
      - name: is_cuda
        do: [{set: result, to: this.#type == 1}]
      - name: is_cpu
        do: [{set: result, to: this.#type == 0}]
      - name: operator==
        do: [{set: result, to: this.#index == $0.#index}]
      - name: operator!=
        do: [{set: result, to: this.#index != $0.#index}]
      - name: '*'

  - name: caffe2::TypeMeta
    methods:
      - name: toScalarType
        do: [{set: result, to: this}]
      - name: isScalarType
        do: [{set: result, to: this == $0, if: has($0)}]
      - name: '*'

  - name: c10::ArrayRef c10::HeaderOnlyArrayRef
    fields: data size
    methods:
      - name: constructor
        cases:
          - when: has(count($0))
            do: [{set: this.#data, to: address($0)}, {set: this.#size, to: count($0)}]
          - when: is($0, integer)
            do: [{set: this.#data, to: '&$0'}, {set: this.#size, to: 1}]
          - do: [{keep: $0}]
      - name: operator[] at
        cases:
          - when: has(this.#shape)
            do: [{set: result, to: 'this.#shape->#extent[$0]'}]
          - do: [{set: result, to: '*(this.#data + $0 * elementSize(this))'}]
      - name: size
        do: [{set: result, to: this.#size}]
      - name: '*'
        also: borrows

  - name: at::TensorAccessor* at::GenericPackedTensorAccessor* torch::headeronly::detail::*TensorAccessor*
    fields: data
    methods:
      - name: operator[]
        cases:
          - when: is(result, class)
            do: [{set: result.#data, to: this.#data}]
          - do: [{set: result, to: '*(this.#data + unknown())'}]
      - name: data
        do: [{set: result, to: this.#data}]
      - name: size stride sizes strides
        also: borrows

  - name: c10::Scalar
    methods:
      - name: constructor
      - name: '*'
        also: borrows

  # These stand for their cudaStream_t.
  - name: c10::cuda::CUDAStream c10::Stream
    methods:
      - name: constructor
        do: [{set: this, to: $0, if: 'is($0, c10::Stream)'}]
      - name: stream unwrap conversion
        do: [{set: result, to: this}]
      - name: synchronize query
        do: [{wait: this}]
      - name: '*'

  - name: c10::cuda::CUDAGuard c10::cuda::OptionalCUDAGuard c10::DeviceGuard c10::OptionalDeviceGuard
    methods:
      - name: constructor set_device reset_device set_index
        do:
          - {set: this.#earlier, to: currentDevice(), if: has($0) && !has(this.#earlier)}
          - {select-device: 'select(is($0, c10::Device), $0.#index, $0)', if: has($0)}
      - name: destructor
        do: [{select-device: this.#earlier, if: has(this.#earlier)}]

  - name: c10::cuda::CUDAStreamGuard c10::cuda::OptionalCUDAStreamGuard c10::StreamGuard c10::OptionalStreamGuard
    methods:
      - name: constructor reset_stream
        do:
          - {set: this.#earlier, to: currentStream(), if: has($0) && !has(this.#earlier)}
          - {set: currentStream(), to: $0, if: has($0)}
          - {select-device: unknown(), if: has($0)}
      - name: destructor
        do: [{set: currentStream(), to: this.#earlier, if: has(this.#earlier)}]
