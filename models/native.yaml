# The classes and functions whose behaviour is code in lib/flow/effects. A name is the outermost
# namespace and the last word; without a namespace it fits in any. lib/models/Standard.h explains
# each behaviour.
prefixes: <native>

native:
  standard: std __gnu_cxx

  classes:
    - {is: vector, name: std::vector thrust::host_vector}
    - {is: array, name: std::array}
    - {is: list, name: std::initializer_list}
    - {is: sole-owner, name: std::unique_ptr}
    - {is: shared-owner, name: std::shared_ptr}
    - {is: iterator, name: __gnu_cxx::__normal_iterator std::__wrap_iter}
    - {is: thread, name: std::thread std::jthread}
    - {is: dimensions, name: dim3}
    - {is: plain-allocator, name: std::allocator}
    - {is: plain-deleter, name: std::default_delete}

  # Of any class in the namespaces of those above.
  methods:
    - {does: data, name: data get begin cbegin base}
    - {does: end, name: end cend}
    - {does: size, name: size}
    - {does: empty, name: empty}
    - {does: element, name: at}
    - {does: first, name: front}
    - {does: last, name: back}
    - {does: append, name: push_back emplace_back}
    - {does: resize, name: resize}
    - {does: reserve, name: reserve}
    - {does: clear, name: clear}
    - {does: reset, name: reset}
    - {does: release, name: release}
    - {does: characters, name: c_str}
    - {does: read-range, name: write assign insert}
    - {does: write-range, name: read}

  # The first that fits applies.
  functions:
    - {does: forward, name: std::move std::forward std::as_const, arguments: 1}
    - {does: forward, name: __builtin_expect}
    - {does: swap, name: std::swap}
    - {does: min, name: min umin llmin ullmin}
    - {does: max, name: max umax llmax ullmax}
    - {does: round-up, name: ceil ceilf}
    - {does: make-owner, name: std::make_unique std::make_shared}
    - {does: start-thread, name: std::async}
    - {does: scan, name: scanf fscanf sscanf}
    - {does: print, name: printf fprintf}
    - does: read-range
      name: std::accumulate std::reduce std::inner_product std::transform_reduce std::count std::count_if std::find
        std::find_if std::equal std::mismatch std::min_element std::max_element std::minmax_element std::all_of
        std::any_of std::none_of std::is_sorted std::for_each std::lower_bound std::upper_bound
    - does: write-range
      name: std::fill std::fill_n std::iota std::generate std::generate_n std::reverse std::shuffle std::unique
        std::replace std::sort std::stable_sort std::nth_element std::partial_sort
    - does: copy-range
      name: std::copy std::copy_n std::copy_if std::move std::transform std::partial_sum std::inclusive_scan
        std::exclusive_scan
