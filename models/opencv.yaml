# OpenCV: Mat on the host, GpuMat on the device.
prefixes: "cv::"

fields:
  data: pointer   # the pixels that a matrix shares in owning
  pixels: pointer # those on the host that an InputArray stands for
  empty: flag     # it has no pixels yet
  stream: pointer

functions:
  - name: cv::<host>
    do:
      # $1 is the number of pixels, and $2 a type such as CV_8UC3, as OpenCV 3 and 4 encode it.
      - set: length
        to: $1 * ($2 / 8 + 1) * (select($2 % 8 < 2, 1, select($2 % 8 < 4, 2, select($2 % 8 < 6, 4, 8))))
        if: $2 < 32
      - {allocate: $0.#data, kind: host, owner: object, bytes: length}
      - {set: $0.data, to: $0.#data}
  - name: cv::<device>
    do:
      - {allocate: $0.#data, kind: device, owner: object, bytes: $0.cols, rows: $0.rows, pitch: $0.step}
      - {set: $0.data, to: $0.#data}
  # The matrix $0 gets another size. Pixels that it has already may or may not stay.
  - name: cv::<filled>
    do:
      - {forget: $0.rows}
      - {forget: $0.cols}
      - keep: $0.#data
      - {locate: $0.#data, bytes: none, if: 'has($0.#data) && is($0, cv::Mat)'}
      - {like: cv::<host>, with: [$0], if: '$0.#empty && is($0, cv::Mat)'}
      - {like: cv::<device>, if: '$0.#empty && is($0, cv::cuda::GpuMat)'}
      - {set: $0.#empty, to: 0, if: $0.#empty}
  # An unknown offset is still a whole number of elements, of any size.
  - name: cv::<part>
    do:
      - {set: result.#data, to: this.#data}
      - {set: result.data, to: this.data + 16 * unknown()}
      - {copy: result.step, from: this.step}

  - name: cv::VideoCapture::operator>>
    do: [{like: cv::<filled>, if: 'is($0, cv::Mat)'}, {set: result, to: this}]
  - name: cv::imread cv::imdecode cv::dnn::*blobFromImage* cv::Mat::zeros cv::Mat::ones cv::Mat::eye
    cases:
      - when: is(result, cv::Mat)
        do: [{like: cv::<host>, with: [result]}]
      - when: is(result, cv::MatExpr)
        do: [{set: result.#empty, to: 1}]
  # Other expressions may be a matrix that exists already.
  - name: cv::MatExpr::conversion
    do: [{like: cv::<host>, with: [result], if: 'this.#empty && is(result, cv::Mat)'}]
  - name: cv::cuda::Stream::Null
    do: [{set: result.#stream, to: 0}]
  - name: cv::cuda::StreamAccessor::getStream
    do: [{set: result, to: $0.#stream}]
  - name: cv::cuda::StreamAccessor::wrapStream
    do: [{set: result.#stream, to: $0}]
  - name: cv::cuda::createContinuous cv::cuda::ensureSizeIsEnough
    do: [{tell: layout-test, with: [$3.#data]}]
  - name: cv::cuda::device::divUp cv::divUp
    do: [{set: result, to: ($0 + $1 - 1) / $1}]
  - name: cv::cuda::registerPageLocked
    do: [{forget: $0}]
  - name: cv::cuda::* cv::dnn::*
    also: unknown
  # The rest of OpenCV runs on the host, and waits for nothing.
  - name: cv::*
    also: borrows
    do:
      - {read: $0.#pixels, side: cpu, if: has($0.#pixels)}
      - {read: $1.#pixels, side: cpu, if: has($1.#pixels)}

classes:
  - name: cv::Mat
    fields: data
    methods:
      - name: constructor
        cases:
          - when: '!has($0)'
            do: [{set: this.#empty, to: 1}]
          - when: is($0, cv::Mat)
            do: [{set: this.#data, to: $0.#data}, {set: this.data, to: $0.data + 16 * unknown()}]
          - when: is($2, pointer) || is($3, pointer)
            do:
              - {set: this.data, to: 'select(is($2, pointer), $2, $3)'}
              - {set: this.rows, to: $0, if: 'is($1, integer) && is($0, integer)'}
              - {set: this.cols, to: $1, if: 'is($1, integer) && is($0, integer)'}
          - when: is($0, integer) || is($0, cv::Size_)
            do:
              - {set: this.rows, to: $0, if: 'is($1, integer) && is($0, integer)'}
              - {set: this.cols, to: $1, if: 'is($1, integer) && is($0, integer)'}
              - {like: cv::<host>, with: [this, $0 * $1, $2], if: 'is($0, integer)'}
              - {like: cv::<host>, with: [this, $0.width * $0.height, $1], if: 'is($0, class)'}
          - do: [{keep: $0}]
      - name: create
        do: [{like: cv::<filled>, with: [this]}]
      - name: clone
        do:
          - {read: this.data, side: cpu}
          - {set: result.rows, to: this.rows}
          - {set: result.cols, to: this.cols}
          - {like: cv::<host>, with: [result]}
      - name: copyTo convertTo
        do: [{read: this.data, side: cpu}]
      - name: ptr
        do: [{set: result, to: 'this.data + 16 * select(known($0 == 0) && !has($1), 0, unknown())'}]
      - name: at
        do: [{set: result, to: '*(this.data + 16 * select(known($0 == 0 && $1 == 0), 0, unknown()))'}]
      - name: operator() row col rowRange colRange reshape
        do: [{like: cv::<part>}]
      - name: '*'
        also: borrows
        do: [{keep: this.#data, if: 'is(result, class)'}]

  - name: cv::cuda::GpuMat
    usesCuda: true
    fields: data
    methods:
      - name: constructor
        cases:
          - when: '!has($0) || is($0, pointer)'
            do: [{set: this.#empty, to: 1}]
          - when: is($0, cv::cuda::GpuMat)
            do: [{set: this.#data, to: $0.#data}, {set: this.data, to: $0.data + 16 * unknown()}]
          - when: has($data)
            do: [{set: this.data, to: $data}, {read: $data, side: device}]
          - do:
              - {set: this.rows, to: $0, if: 'is($1, integer) && is($0, integer)'}
              - {set: this.cols, to: $1, if: 'is($1, integer) && is($0, integer)'}
              - {like: cv::<device>, with: [this]}
              - {wait: all, if: 'is($0, cv::_InputArray)'}
      - name: data
        do: [{locate: this.data, kind: device, if: '!has(this.#data)'}]
      - name: create
        do:
          - {like: cv::<filled>, with: [this]}
          - {tell: layout-test, with: [this.data], if: $0 == 1}
      - name: upload
        do: [{like: cv::<filled>, with: [this]}, {wait: all, if: '!has($1) || known($1.#stream == 0)'}]
      - name: download
        cases:
          - when: has($1) && !known($1.#stream == 0)
            do:
              - queue: $1.#stream
              - {read: this.data, side: device}
              - {write: $0.#pixels, side: host, if: has($0.#pixels)}
          - do: [{use: this.data}, {wait: all}]
      - name: ptr cudaPtr
        do:
          - {locate: this.data, kind: device, if: '!has(this.#data)'}
          - {tell: strides, with: [this.data], if: has($0) && !known($0 == 0)}
          - {set: result, to: 'this.data + 16 * select(known($0 == 0) || !has($0), 0, unknown())'}
      - name: conversion
        do:
          - {set: result.data, to: this.data}
          - {set: result.step, to: this.step}
          - {set: result.rows, to: this.rows}
          - {set: result.cols, to: this.cols}
      - name: isContinuous step1
        do: [{tell: strides, with: [this.data]}]
      - name: operator() row col rowRange colRange
        do: [{like: cv::<part>}]
      - name: size type depth channels elemSize elemSize1 empty
        also: borrows

  - name: cv::_InputArray
    methods:
      - name: constructor
        cases:
          - when: is($0, cv::Mat) || is($0, cv::cuda::GpuMat)
            do:
              - {like: cv::<filled>, with: [$0], if: 'is(this, cv::_OutputArray)'}
              - {set: this.#pixels, to: $0.data, if: 'is($0, cv::Mat)'}
              - {set: this.#data, to: $0.data}
          - do: [{forget: $0, if: 'is(this, cv::_OutputArray)'}]

  - name: cv::cuda::Stream
    fields: stream
    methods:
      - name: constructor
        do: [{allocate: this.#stream, kind: stream, noun: stream, owner: library}]
      - name: cudaPtr
        do: [{set: result, to: this.#stream}]
