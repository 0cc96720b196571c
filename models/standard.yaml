# The C++ library's pairs, tuples, optionals and maps. native.yaml has its vectors, smart pointers
# and algorithms.
prefixes: std::pair std::make_pair std::tuple std::make_tuple std::tie std::get std::optional std::make_optional
  std::map std::unordered_map std::_Rb_tree_ std::__detail::_Node_ std::basic_string std::addressof std::exchange
  std::< c10::optional

fields:
  engaged: flag
  item: number    # of a tuple
  tied: pointer   # the variable that an item refers to
  at: pointer     # the element that an iterator is at
  data: elements
  size: number

functions:
  - name: std::make_pair
    do: [{copy: result.first, from: $0}, {copy: result.second, from: $1}]
  - name: std::make_tuple
    do:
      - {copy: 'result.#item[0]', from: $0}
      - {copy: 'result.#item[1]', from: $1}
      - {copy: 'result.#item[2]', from: $2}
      - {copy: 'result.#item[3]', from: $3}
      - {copy: 'result.#item[4]', from: $4}
      - {copy: 'result.#item[5]', from: $5}
      - keep: $6
      - keep: $7
  # Whatever is assigned to the tuple replaces the variables.
  - name: std::tie
    do:
      - {like: std::<tie>, with: [$0, 0]}
      - {like: std::<tie>, with: [$1, 1]}
      - {like: std::<tie>, with: [$2, 2]}
      - {like: std::<tie>, with: [$3, 3]}
      - {like: std::<tie>, with: [$4, 4]}
      - {like: std::<tie>, with: [$5, 5]}
      - {like: std::<tie>, with: [$6, 6]}
      - {like: std::<tie>, with: [$7, 7]}
  - name: std::<tie>
    do:
      - keep: $0
      - forget: $0
      - {set: 'result.#tied[$1]', to: '&$0', if: 'is($0, pointer) || is($0, integer)'}
  - name: std::<assign>
    do: [{set: '*this.#tied[$0]', to: $1, if: 'has(this.#tied[$0]) && has($1)'}]
  - name: std::addressof
    do: [{set: result, to: '&$0'}]
  - name: std::exchange
    cases:
      - when: '!is(result, class)'
        do: [{copy: result, from: $0}, {copy: $0, from: $1}]
      - do: [{keep: $0}, {keep: $1}, {forget: $0}]
  - name: std::get
    cases:
      - when: is($0, std::pair) && has(templateArgument())
        do: [{set: result, to: 'select(templateArgument(), $0.second, $0.first)'}]
      - when: is($0, std::tuple) && has(templateArgument())
        do: [{set: result, to: '$0.#item[templateArgument()]'}]
      - do: [{keep: $0}, {forget: $0}]
  # A string that is made of a literal stands for it, and so can be a key.
  - name: std::basic_string::constructor
    also: borrows
    do: [{set: this, to: $0, if: 'is($0, pointer) && !is($1, integer) && !is($1, pointer)'}]
  - name: std::make_optional
    arguments: 1
    do: [{copy: result, from: $0}, {set: result.#engaged, to: 1}]

classes:
  - name: std::pair
    methods:
      - name: constructor operator=
        cases:
          - when: is($0, std::pair) && !has($1)
            do: [{copy: this.first, from: $0.first}, {copy: this.second, from: $0.second}, {set: result, to: this}]
          - when: '!has($2)'
            do: [{copy: this.first, from: $0}, {copy: this.second, from: $1}]

  - name: std::tuple
    methods:
      - name: constructor
        cases:
          - when: has($1)
            do: [{like: std::make_tuple}]
          - do: [{keep: $0}]
      - name: operator=
        do:
          - {like: std::<assign>, with: [0, 'either($0.first, select(has($0.#item[0]), $0.#item[0], none))']}
          - {like: std::<assign>, with: [1, 'either($0.second, select(has($0.#item[1]), $0.#item[1], none))']}
          - {like: std::<assign>, with: [2, 'select(has($0.#item[2]), $0.#item[2], none)']}
          - {like: std::<assign>, with: [3, 'select(has($0.#item[3]), $0.#item[3], none)']}
          - keep: $0
          - {forget: this, if: '!has(this.#tied[0])'}
          - {set: result, to: this}

  - name: std::optional c10::optional
    wraps: true
    fields: engaged
    methods:
      - name: constructor operator= emplace reset
        cases:
          - when: '!has($0) || is($0, std::nullopt_t) || is($0, c10::nullopt_t)'
            do: [{keep: this}, {set: this.#engaged, to: 0}, {set: result, to: this}]
          - when: is($0, std::optional) || is($0, std::in_place_t) || has($1)
            do: [{keep: $0}, {keep: $1}, {keep: $2}, {forget: this}, {set: result, to: this}]
          - do: [{copy: this, from: $0}, {set: this.#engaged, to: 1}, {set: result, to: this}]
      - name: has_value conversion
        do: [{set: result, to: this.#engaged}]
      - name: value operator*
        do: [{set: result, to: this}]
      - name: operator->
        do: [{set: result, to: '&this'}]
      - name: value_or
        cases:
          - when: this.#engaged
            do: [{copy: result, from: this}]
          - when: '!this.#engaged'
            do: [{copy: result, from: $0}]
          - do: [{keep: this}, {keep: $0}]

  # An array of pairs, in which a key is the index.
  - name: std::map std::unordered_map
    fields: data size
    methods:
      - name: copy-of
        do: [{keep: $0}, {forget: this}]
      - name: operator[] at
        do:
          # Code that we do not see changes only what a set field leads to.
          - {set: this.#data, to: unknown(), if: '!has(this.#data)'}
          - {set: result, to: '(this.#data + $0 * elementSize(this))->second'}
          - {forget: this.#size, if: has(this.#size)}
      - name: find
        do: [{set: result.#at, to: this.#data + $0 * elementSize(this), if: has(this.#data)}]
      - name: end cend

  # libstdc++'s iterators of maps. Only one that `find` gave leads to a known element.
  - name: std::_Rb_tree_iterator std::_Rb_tree_const_iterator std::__detail::_Node_iterator
      std::__detail::_Node_const_iterator
    methods:
      - name: operator->
        do: [{set: result, to: this.#at, if: has(this.#at)}]
      - name: operator*
        do: [{set: result, to: '*this.#at', if: has(this.#at)}]
