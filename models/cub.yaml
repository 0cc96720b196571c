# CUB's device-wide algorithms. Their parameters have the same names throughout.
prefixes: "cub::"
usesCuda: true

functions:
  # Given no scratch space, an algorithm only says how much it needs.
  - name: cub::<algorithm>
    cases:
      - when: $0 == 0 && has($1)
        do: [{forget: $1}]
      - do:
          - {forget: $temp_storage_bytes, if: '!known($d_temp_storage) && $temp_storage_bytes == 0'}
          - queue: first(CUstream_st)
          - {write: $d_temp_storage, bytes: $temp_storage_bytes, side: device}
          - {read: $d_in, bytes: $num_items * elementSize($d_in), side: device}
          - {read: $d_keys_in, bytes: $num_items * elementSize($d_keys_in), side: device}
          - {read: $d_values_in, bytes: $num_items * elementSize($d_values_in), side: device}
          - {read: $d_samples, side: device}
          - {read: $d_flags, side: device}
          - {read: $d_begin_offsets, side: device}
          - {read: $d_end_offsets, side: device}
          - {write: $d_data, side: device}
          - {write: $d_out, bytes: outputs * elementSize($d_out), side: device}
          - {write: $d_keys_out, bytes: outputs * elementSize($d_keys_out), side: device}
          - {write: $d_values_out, bytes: outputs * elementSize($d_values_out), side: device}
          - {write: $d_unique_out, side: device}
          - {write: $d_counts_out, side: device}
          - {write: $d_aggregates_out, side: device}
          - {write: $d_num_selected_out, side: device}
          - {write: $d_num_runs_out, side: device}
          - {like: cub::<double>, with: [$d_keys]}
          - {like: cub::<double>, with: [$d_values]}
          - {read: first(callable), side: device}
          - keep: first(callable)
  - name: cub::<double>
    cases:
      - when: is($0, cub::DoubleBuffer)
        do:
          - {write: '*$0.d_buffers', side: device}
          - {write: '*($0.d_buffers + 8)', side: device}
          - forget: $0.selector
      - when: is($0, class)
        do: [{keep: $0}]

  # Scans, transforms and the forms that take one range may work in place. These may not.
  - name: cub::DeviceRadixSort::*
    do:
      - {set: outputs, to: $num_items}
      - like: cub::<algorithm>
      - {like: cub::<apart>, if: '!known($0 == 0)'}
  - name: cub::DeviceSegmentedRadixSort::* cub::DeviceSegmentedSort::* cub::DeviceReduce::*
      cub::DeviceSegmentedReduce::* cub::DeviceSelect::* cub::DevicePartition::* cub::DeviceRunLengthEncode::*
    do:
      - like: cub::<algorithm>
      - {like: cub::<apart>, if: '!known($0 == 0)'}
  - name: cub::DeviceScan::*
    do: [{set: outputs, to: $num_items}, {like: cub::<algorithm>}]
  - name: cub::Device*::*
    do: [{like: cub::<algorithm>}]
  - name: cub::<apart>
    do:
      - {separate: $d_in, from: $d_out, bytes: $num_items * elementSize($d_in)}
      - {separate: $d_in, from: $d_unique_out}
      - {separate: $d_keys_in, from: $d_keys_out, bytes: $num_items * elementSize($d_keys_in)}
      - {separate: $d_keys_in, from: $d_unique_out}
      - {separate: $d_values_in, from: $d_values_out, bytes: $num_items * elementSize($d_values_in)}
      - {separate: $d_values_in, from: $d_aggregates_out}

  - name: cub::DoubleBuffer::constructor
    do:
      - {set: '*this.d_buffers', to: 'either($0, 0)'}
      - {set: '*(this.d_buffers + 8)', to: 'either($1, 0)'}
      - {set: this.selector, to: 0}

  - name: cub::CachingDeviceAllocator::DeviceAllocate
    do:
      - {allocate: '*first(pointer)', kind: device, owner: library, bytes: 'select(is($0, pointer), $1, $2)'}
      - {set: result, to: 0}
  - name: cub::CachingDeviceAllocator::DeviceFree
    do: [{keep: first(pointer)}]
