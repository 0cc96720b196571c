functions:
  - name: gpu::blurr
  - name: gpu::copy
    do: [{read: $0}, {write: $1}]
  - name: gpu::fill
    do: [{read: $1}]
classes:
  - name: gpu::Image
    methods: [{name: width pixel}]
  - name: gpu::Picture
