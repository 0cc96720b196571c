# RMM's buffers, streams and memory resources, and libcu++'s stream_ref, which its later releases take.
prefixes: "rmm:: cuda::stream_ref"
usesCuda: true

fields:
  data: elements
  size: number
  reserved: flag  # it may have room for more elements than it holds
  stream: pointer

functions:
  - name: rmm::mr::*memory_resource::allocate
    do: [{allocate: result, bytes: first(integer), noun: device memory, kind: device, releasedBy: deallocate}]
  - name: rmm::mr::*memory_resource::deallocate
    do: [{release: 'select(is($0, pointer), $0, $1)', kind: device}]
  - name: rmm::exec_policy::constructor rmm::exec_policy_nosync::constructor
    do: [{set: this.#stream, to: $0}]
  # A device_buffer counts in bytes.
  - name: rmm::<storage>
    do:
      - {set: this.#size, to: $0}
      - {allocate: this.#data, kind: device, owner: object, bytes: '$0 * either(elementSize(this), 1)'}
  # The elements may or may not move.
  - name: rmm::<reserve>
    do:
      - keep: this.#data
      - {locate: this.#data, kind: device, bytes: none}
      - {set: this.#reserved, to: 1}

classes:
  # These stand for their cudaStream_t.
  - name: rmm::cuda_stream_view cuda::stream_ref
    methods:
      - name: constructor
        do: [{set: this, to: 'either($0, 0)'}]
      - name: value get conversion
        do: [{set: result, to: this}]
      - name: synchronize synchronize_no_throw sync wait
        do: [{wait: this}]
  - name: rmm::cuda_stream
    methods:
      - name: constructor
        do: [{allocate: this, kind: stream, noun: stream, owner: library}]
      - name: value view conversion
        do: [{set: result, to: this}]
      - name: synchronize synchronize_no_throw
        do: [{wait: this}]

  - name: rmm::device_buffer rmm::device_uvector rmm::device_scalar
    fields: data size reserved
    methods:
      - name: constructor
        cases:
          - when: is(this, rmm::device_scalar)
            do: [{like: rmm::<storage>, with: [1]}]
          - when: is($0, integer)
            do: [{like: rmm::<storage>, with: [$0]}]
          - when: is($0, pointer)
            do:
              - {like: rmm::<storage>, with: [$1]}
              - queue: either(first(rmm::cuda_stream_view), first(cuda::stream_ref))
              - {write: this.#data, bytes: $1, side: device}
              - {use: $0}
      - name: data begin cbegin
        do:
          - {locate: this.#data, kind: device}
          - {set: result, to: this.#data}
      - name: end cend
        do: [{set: result, to: this.#data + this.#size * elementSize(this)}]
      - name: element_ptr
        do:
          - {locate: this.#data, kind: device}
          - {set: result, to: this.#data + $0 * elementSize(this)}
      - name: size ssize
        do: [{set: result, to: this.#size}]
      - name: is_empty
        do: [{set: result, to: this.#size == 0}]
      - name: value element front_element back_element
        do: [{wait: 'either(first(rmm::cuda_stream_view), first(cuda::stream_ref))'}]
      - name: resize
        cases:
          - when: $0 > this.#size && has(this.#data) && !known(this.#reserved)
            do: [{like: rmm::<storage>}]
          - do: [{like: rmm::<reserve>}, {set: this.#size, to: $0}]
      - name: reserve
        do: [{like: rmm::<reserve>}]
