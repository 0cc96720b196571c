# Thrust: algorithms, execution policies, device vectors and their pointers.
prefixes: "thrust::"
usesCuda: true

fields:
  data: elements
  size: number
  reserved: flag  # it may have room for more elements than it holds
  stream: pointer

functions:
  # An algorithm reads the ranges at $0 and $1, and writes those at $2 and $3. $4 says that it
  # has no result to wait for. A policy chooses the side; without one, each iterator's type does.
  - name: thrust::<algorithm>
    do:
      - {set: policy, to: first(thrust::detail::execution_policy_base)}
      - {set: onDevice, to: 'is(policy, thrust::cuda_cub::execution_policy)'}
      - set: onHost
        to: is(policy, thrust::detail::seq_t) || is(policy, thrust::system::cpp::detail::execution_policy) ||
          is(policy, thrust::system::detail::sequential::execution_policy)
      - {set: stream, to: 0}
      - set: stream
        to: policy.#stream
        if: onDevice && !is(policy, thrust::cuda_cub::par_t) && !is(policy, thrust::cuda_cub::par_nosync_t)
      - {set: plain, to: '!has(policy)'}
      - {like: thrust::<plain>, with: [$0]}
      - {like: thrust::<plain>, with: [$1]}
      - {like: thrust::<plain>, with: [$2]}
      - {like: thrust::<plain>, with: [$3]}
      - {set: onHost, to: onHost || plain}
      - {queue: stream, if: '!onHost'}
      - {read: $0, bytes: bytes, side: device, if: 'onDevice || is($0, thrust::pointer) && !onHost'}
      - {read: $1, side: device, if: 'onDevice || is($1, thrust::pointer) && !onHost'}
      - {write: $2, bytes: room, side: device, if: 'has($0) && (onDevice || is($2, thrust::pointer) && !onHost)'}
      - {write: $2, bytes: bytes, side: device, if: '!has($0) && (onDevice || is($2, thrust::pointer) && !onHost)'}
      - {write: $3, side: device, if: 'onDevice || is($3, thrust::pointer) && !onHost'}
      - {read: functor, side: device, if: '!onHost'}
      - {keep: functor, if: '!has(address(functor))'}
      - set: returnsAtOnce
        to: $4 && (is(policy, thrust::cuda_cub::par_nosync_t) ||
          is(policy, thrust::cuda_cub::execute_on_stream_nosync_base))
      - {wait: stream, if: '!onHost && !returnsAtOnce'}
      - {wait: all, if: has(policy) && !onDevice && !onHost}
      # A function object that only the device can call says where its data is.
      - {locate: $0, kind: device, if: 'plain && is($0, pointer) && is(functor, deviceCallable)'}
      - {read: $0, side: cpu, if: 'is($0, pointer) && (onHost || !has(policy))'}
      - {read: $1, side: cpu, if: 'is($1, pointer) && (onHost || !has(policy))'}
      - {write: $2, side: cpu, if: 'is($2, pointer) && (onHost || !has(policy))'}
      - {write: $3, side: cpu, if: 'is($3, pointer) && (onHost || !has(policy))'}
  - name: thrust::<plain>
    do: [{set: plain, to: 0, if: 'has($0) && !is($0, pointer) && !is($0, __gnu_cxx::__normal_iterator)'}]
  # The length of the first range, and the function object.
  - name: thrust::<range>
    do:
      - {set: bytes, to: address($1) - address($0), if: '!is($1, integer)'}
      - {set: bytes, to: $1 * elementSize($0), if: 'is($1, integer)'}
      - {set: functor, to: first(callable)}

  # The output $2 gets an element for each of the first range.
  - name: thrust::<room>
    do:
      - {set: room, to: $1 * elementSize($2), if: 'is($1, integer)'}
      - {set: room, to: bytes / elementSize($0) * elementSize($2), if: '!is($1, integer)'}

  - name: thrust::fill thrust::fill_n thrust::uninitialized_fill thrust::uninitialized_fill_n thrust::sequence
      thrust::generate thrust::generate_n thrust::tabulate thrust::replace thrust::replace_if thrust::reverse
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [none, none, $0, none, 1]}]
  - name: thrust::sort thrust::stable_sort thrust::unique thrust::remove thrust::remove_if thrust::partition
      thrust::stable_partition thrust::shuffle
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [none, none, $0, none, 0]}]
  - name: thrust::sort_by_key thrust::stable_sort_by_key thrust::unique_by_key
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [none, none, $0, $2, 0]}]
  - name: thrust::for_each thrust::for_each_n
    skips: thrust::detail::execution_policy_base
    do:
      - like: thrust::<range>
      - {like: thrust::<algorithm>, with: [$0, none, none, none, 1]}
      - forget: '*address($0)'
  - name: thrust::reduce thrust::transform_reduce thrust::count thrust::count_if thrust::find thrust::find_if
      thrust::find_if_not thrust::min_element thrust::max_element thrust::minmax_element thrust::all_of
      thrust::any_of thrust::none_of thrust::is_sorted thrust::is_sorted_until thrust::equal_range
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [$0, none, none, none, 0]}]
  - name: thrust::lower_bound thrust::upper_bound thrust::binary_search
    skips: thrust::detail::execution_policy_base
    do:
      - like: thrust::<range>
      - {like: thrust::<algorithm>, with: [$0, 'select(has($4), $2, none)', $4, none, 0]}
  - name: thrust::inner_product thrust::equal thrust::mismatch
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [$0, $2, none, none, 0]}]
  - name: thrust::copy thrust::copy_n thrust::inclusive_scan thrust::exclusive_scan thrust::reverse_copy
      thrust::transform_inclusive_scan thrust::transform_exclusive_scan thrust::adjacent_difference
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<room>}, {like: thrust::<algorithm>, with: [$0, none, $2, none, 0]}]
  - name: thrust::unique_copy thrust::remove_copy
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [$0, none, $2, none, 0]}]
  - name: thrust::transform
    skips: thrust::detail::execution_policy_base
    do:
      - like: thrust::<range>
      - {like: thrust::<room>, with: [$0, $1, 'select(has($4), $3, $2)']}
      - {like: thrust::<algorithm>, with: [$0, 'select(has($4), $2, none)', 'select(has($4), $3, $2)', none, 1]}
  - name: thrust::copy_if thrust::remove_copy_if
    skips: thrust::detail::execution_policy_base
    do:
      - like: thrust::<range>
      - {like: thrust::<algorithm>, with: [$0, 'select(has($4), $2, none)', 'select(has($4), $3, $2)', none, 0]}
  - name: thrust::gather thrust::scatter
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [$0, $2, $3, none, 1]}]
  - name: thrust::inclusive_scan_by_key thrust::exclusive_scan_by_key
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [$0, $2, $3, none, 0]}]
  - name: thrust::reduce_by_key
    skips: thrust::detail::execution_policy_base
    do: [{like: thrust::<range>}, {like: thrust::<algorithm>, with: [$0, $2, $3, $4, 0]}]

  - name: thrust::raw_pointer_cast
    do: [{set: result, to: address($0)}]
  - name: thrust::device_pointer_cast
    do: [{set: result.#data, to: address($0)}]
  - name: thrust::operator+
    cases:
      - when: has(address($0)) && is($0, class) && is($1, integer)
        do: [{set: result.#data, to: $0.#data + $1 * elementSize($0)}]
      - do: [{keep: $0}]
  - name: thrust::device_malloc thrust::cuda_cub::malloc
    do:
      - {allocate: result.#data, bytes: '$0 * either(elementSize(result), 1)', as: device memory}
  - name: thrust::device_free thrust::cuda_cub::free
    do: [{release: $0, kind: device}, {wait: all}]
  - name: thrust::make_*_iterator thrust::make_tuple thrust::make_pair thrust::get thrust::distance
    also: borrows

  # Gives a vector room for $0 elements.
  - name: thrust::<storage>
    do:
      - {set: this.#size, to: $0}
      - {allocate: this.#data, kind: device, owner: object, if: 'is(this, thrust::device_vector)'}
      - {allocate: this.#data, kind: managed, owner: object, if: 'is(this, thrust::universal_vector)'}
      - {set: this.#data, to: unknown(), if: '!is(this, thrust::device_vector) && !is(this, thrust::universal_vector)'}
      - wait: all
  - name: thrust::<elements>
    do:
      - {set: length, to: this.#size * elementSize(this), if: '!known(this.#reserved)'}
      - {locate: this.#data, kind: device, bytes: length, if: 'is(this, thrust::device_vector)'}
      - {locate: this.#data, kind: managed, bytes: length, if: 'is(this, thrust::universal_vector)'}
  # An element of device memory is reached through a proxy, which makes a copy.
  - name: thrust::<element>
    cases:
      - when: is(result, thrust::reference)
        do: [{set: result.#data, to: this.#data + $0 * elementSize(this)}, {wait: all}]
      - do: [{set: result, to: '*(this.#data + $0 * elementSize(this))'}]

classes:
  - name: thrust::detail::execution_policy_base
    fields: stream
    methods:
      - name: 'on'
        do: [{set: result.#stream, to: $0}]
      - name: operator()
        do: [{set: result.#stream, to: 0}]

  - name: thrust::detail::vector_base
    fields: data size reserved
    methods:
      - name: constructor copy-of operator= assign
        cases:
          - when: '!has($0)'
            do: [{set: this.#data, to: unknown()}, {set: this.#size, to: 0}]
          - when: is($0, integer)
            do: [{like: thrust::<storage>, with: [$0]}]
          - do:
              - {like: thrust::<storage>, with: ['either(count($0), unknown())']}
              - {read: $0, side: cpu, if: 'is($0, pointer)'}
              - {keep: '*address($0)'}
      - name: destructor
        do: [{wait: all}]
      - name: data begin cbegin
        do: [{like: thrust::<elements>}, {set: result.#data, to: this.#data}]
      - name: end cend
        do: [{set: result.#data, to: this.#data + this.#size * elementSize(this)}]
      - name: size
        do: [{set: result, to: this.#size}]
      - name: empty
        do: [{set: result, to: this.#size == 0}]
      - name: operator[]
        do: [{like: thrust::<elements>}, {like: thrust::<element>}]
      - name: front
        do: [{like: thrust::<elements>}, {like: thrust::<element>, with: [0]}]
      - name: back
        do: [{like: thrust::<elements>}, {like: thrust::<element>, with: [this.#size - 1]}]
      - name: resize
        cases:
          - when: $0 > this.#size && has(this.#data) && !known(this.#reserved)
            do: [{like: thrust::<storage>}]
          - do:
              - {set: this.#reserved, to: 1, if: $0 < this.#size}
              - keep: this.#data
              - {set: this.#size, to: $0}
              - wait: all
      - name: reserve clear
        do:
          - keep: this.#data
          - {set: this.#size, to: 0, if: '!has($0)'}
          - {set: this.#reserved, to: 1}
          - like: thrust::<elements>

  - name: thrust::pointer thrust::detail::normal_iterator
    wraps: true
    fields: data
    methods:
      - name: constructor operator=
        do: [{set: this.#data, to: 'either(address($0), 0)'}, {set: result, to: this}]
      - name: get base operator->
        cases:
          - when: is(result, class)
            do: [{copy: result, from: this}]
          - do: [{set: result, to: this.#data}]
      - name: operator+
        do: [{set: result.#data, to: this.#data + $0 * elementSize(this)}]
      - name: operator[]
        do: [{like: thrust::<element>}]
      - name: operator*
        do: [{like: thrust::<element>, with: [0]}]

  - name: thrust::reference
    fields: data
    methods:
      - name: operator&
        do: [{set: result.#data, to: this.#data}]
