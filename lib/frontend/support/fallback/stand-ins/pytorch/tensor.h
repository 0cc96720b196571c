/* at::Tensor, its accessors and its factories. */
#pragma once
#include <stand-ins/pytorch/core.h>
#include <stand-ins/pytorch/operations.h>

namespace at {
template <class T> struct DefaultPtrTraits {
  typedef T *PtrType;
};
template <class T> struct RestrictPtrTraits {
  typedef T *__restrict__ PtrType;
};

#define __CUDA_TIDY_ACCESSOR_PARAMETERS                                        \
  class T, size_t N,                                                           \
      template <class>                                                         \
      class PtrTraits = DefaultPtrTraits,                                      \
            class index_t = int64_t
#define __CUDA_TIDY_ACCESSOR(Name)                                             \
  template <__CUDA_TIDY_ACCESSOR_PARAMETERS> class Name##Base {                \
    T *data_;                                                                  \
                                                                               \
  public:                                                                      \
    C10_HOST_DEVICE index_t size(index_t i) const, stride(index_t i) const;    \
    C10_HOST_DEVICE T *data() const;                                           \
    IntArrayRef sizes() const, strides() const;                                \
  };                                                                           \
  template <__CUDA_TIDY_ACCESSOR_PARAMETERS>                                   \
  struct Name : Name##Base<T, N, PtrTraits, index_t> {                         \
    C10_HOST_DEVICE Name(T *data, const index_t *sizes,                        \
                         const index_t *strides);                              \
    C10_HOST_DEVICE TensorAccessor<T, N - 1, PtrTraits, index_t>               \
    operator[](index_t i) const;                                               \
  };                                                                           \
  template <class T, template <class> class PtrTraits, class index_t>          \
  struct Name<T, 1, PtrTraits, index_t>                                        \
      : Name##Base<T, 1, PtrTraits, index_t> {                                 \
    C10_HOST_DEVICE Name(T *data, const index_t *sizes,                        \
                         const index_t *strides);                              \
    C10_HOST_DEVICE T &operator[](index_t i) const;                            \
  };
__CUDA_TIDY_ACCESSOR(TensorAccessor)
__CUDA_TIDY_ACCESSOR(GenericPackedTensorAccessor)
template <__CUDA_TIDY_ACCESSOR_PARAMETERS>
using PackedTensorAccessor =
    GenericPackedTensorAccessor<T, N, PtrTraits, index_t>;
template <class T, size_t N,
          template <class> class PtrTraits = DefaultPtrTraits>
using PackedTensorAccessor32 =
    GenericPackedTensorAccessor<T, N, PtrTraits, int32_t>;
template <class T, size_t N,
          template <class> class PtrTraits = DefaultPtrTraits>
using PackedTensorAccessor64 =
    GenericPackedTensorAccessor<T, N, PtrTraits, int64_t>;

class Tensor;
using TensorList = ArrayRef<Tensor>;

/* What Tensor::type() gives. */
struct DeprecatedTypeProperties {
  bool is_cuda() const, is_sparse() const;
  bool operator==(const DeprecatedTypeProperties &) const;
  bool operator!=(const DeprecatedTypeProperties &) const;
  ScalarType scalarType() const;
  Backend backend() const;
  DeviceType device_type() const;
  std::string toString() const;
  DeprecatedTypeProperties &toScalarType(ScalarType) const;
  TensorOptions options() const;
  operator TensorOptions() const;
  Tensor tensor(__CUDA_TIDY_ANY4) const;
};
using Type = DeprecatedTypeProperties;
Type &CPU(ScalarType), &CUDA(ScalarType);

class TensorBase {
  void *impl_;

public:
  TensorBase();
  TensorBase(const TensorBase &);
  TensorBase(TensorBase &&) noexcept;
  TensorBase &operator=(const TensorBase &), &operator=(TensorBase &&) noexcept;
  ~TensorBase();

  int64_t dim() const, ndimension() const, numel() const,
      size(int64_t dim) const, stride(int64_t dim) const,
      sym_size(int64_t dim) const, storage_offset() const, element_size() const;
  size_t nbytes() const, itemsize() const;
  IntArrayRef sizes() const, strides() const, sym_sizes() const;
  bool defined() const, is_cuda() const, is_cpu() const, is_meta() const,
      is_sparse() const, is_floating_point() const, is_complex() const,
      requires_grad() const, is_non_overlapping_and_dense() const,
      has_storage() const, is_same(const TensorBase &) const,
      is_alias_of(const TensorBase &) const;
  bool is_contiguous(MemoryFormat format = MemoryFormat::Contiguous) const;
  MemoryFormat suggest_memory_format() const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;
  Device device() const;
  DeviceIndex get_device() const;
  Layout layout() const;
  TensorOptions options() const;
  const Storage &storage() const;
  std::string toString() const;
  void reset();

  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T> T *mutable_data_ptr() const;
  template <class T> const T *const_data_ptr() const;
  template <class T, size_t N> TensorAccessor<T, N> accessor() const;
  template <__CUDA_TIDY_ACCESSOR_PARAMETERS>
  GenericPackedTensorAccessor<T, N, PtrTraits, index_t>
  generic_packed_accessor() const;
  template <class T, size_t N,
            template <class> class PtrTraits = DefaultPtrTraits>
  PackedTensorAccessor32<T, N, PtrTraits> packed_accessor32() const;
  template <class T, size_t N,
            template <class> class PtrTraits = DefaultPtrTraits>
  PackedTensorAccessor64<T, N, PtrTraits> packed_accessor64() const;
};

#define __CUDA_TIDY_FORMAT optional<MemoryFormat> memory_format = nullopt
#define __CUDA_TIDY_COPYING                                                    \
  bool non_blocking = false, bool copy = false, __CUDA_TIDY_FORMAT
#define __CUDA_TIDY_METHOD(Name) Tensor Name(__CUDA_TIDY_ANY4) const;
#define __CUDA_TIDY_IN_PLACE(Name)                                             \
  Tensor &Name##_(__CUDA_TIDY_ANY4)                                            \
  const;

class Tensor : public TensorBase {
public:
  Tensor();
  Tensor(const Tensor &);
  Tensor(Tensor &&) noexcept;
  Tensor &operator=(const Tensor &) &, &operator=(Tensor &&) & noexcept;
  Tensor &operator=(const Tensor &) &&, &operator=(Tensor &&) &&,
         &operator=(const Scalar &) &&;
  ~Tensor();

  DeprecatedTypeProperties &type() const;
  template <class T> T *data() const;
  template <__CUDA_TIDY_ACCESSOR_PARAMETERS>
  GenericPackedTensorAccessor<T, N, PtrTraits, index_t> packed_accessor() const;
  template <class T> T item() const;
  Scalar item() const;
  bool is_pinned() const, equal(const Tensor &) const,
      is_same_size(const Tensor &) const, allclose(__CUDA_TIDY_ANY4) const;
  void record_stream(Stream stream) const, backward(__CUDA_TIDY_ANY4) const;

  Tensor contiguous(MemoryFormat format = MemoryFormat::Contiguous) const;
  MaybeOwned<Tensor> expect_contiguous() const;
  Tensor clone(__CUDA_TIDY_FORMAT) const;
  Tensor cpu() const, cuda() const, pin_memory() const, detach() const,
      data() const, grad() const, type_as(const Tensor &other) const;
  Tensor to(TensorOptions options = {}, __CUDA_TIDY_COPYING) const;
  Tensor to(ScalarType dtype, __CUDA_TIDY_COPYING) const;
  Tensor to(caffe2::TypeMeta dtype, __CUDA_TIDY_COPYING) const;
  Tensor to(Device device, ScalarType dtype, __CUDA_TIDY_COPYING) const;
  Tensor to(Device device, caffe2::TypeMeta dtype, __CUDA_TIDY_COPYING) const;
  Tensor to(const Tensor &other, __CUDA_TIDY_COPYING) const;

  Tensor view(IntArrayRef size) const, view(ScalarType dtype) const,
      view_as(const Tensor &other) const, reshape(IntArrayRef shape) const,
      reshape_as(const Tensor &other) const,
      flatten(int64_t start_dim = 0, int64_t end_dim = -1) const,
      expand(IntArrayRef size, bool implicit = false) const,
      expand_as(const Tensor &other) const, permute(IntArrayRef dims) const,
      t() const, transpose(int64_t dim0, int64_t dim1) const, squeeze() const,
      squeeze(int64_t dim) const, unsqueeze(int64_t dim) const,
      select(int64_t dim, int64_t index) const,
      narrow(int64_t dim, int64_t start, int64_t length) const,
      slice(int64_t dim = 0, optional<int64_t> start = nullopt,
            optional<int64_t> end = nullopt, int64_t step = 1) const,
      as_strided(IntArrayRef size, IntArrayRef stride,
                 optional<int64_t> offset = nullopt) const;
  Tensor operator[](int64_t index) const, operator[](const Tensor &index) const;
  Tensor new_empty(IntArrayRef size, TensorOptions options = {}) const,
      new_zeros(IntArrayRef size, TensorOptions options = {}) const,
      new_ones(IntArrayRef size, TensorOptions options = {}) const,
      new_full(IntArrayRef size, const Scalar &value,
               TensorOptions options = {}) const;

  Tensor &zero_() const, &fill_(const Scalar &value) const,
      &fill_(const Tensor &value) const,
      &copy_(const Tensor &src, bool non_blocking = false) const;
  const Tensor &resize_(IntArrayRef size, __CUDA_TIDY_FORMAT) const,
      &resize_as_(const Tensor &other) const, &set_requires_grad(bool) const;
  Tensor &operator+=(__cuda_tidy_any), &operator-=(__cuda_tidy_any),
      &operator*=(__cuda_tidy_any), &operator/=(__cuda_tidy_any);
  Tensor operator-() const, operator~() const;

  Tensor max() const, min() const, max(const Tensor &) const,
      min(const Tensor &) const;
  std::tuple<Tensor, Tensor> max(int64_t dim, bool keepdim = false) const,
      min(int64_t dim, bool keepdim = false) const,
      sort(__CUDA_TIDY_ANY4) const, topk(__CUDA_TIDY_ANY4) const;
  std::vector<Tensor> chunk(__CUDA_TIDY_ANY4) const,
      split(__CUDA_TIDY_ANY4) const, split_with_sizes(__CUDA_TIDY_ANY4) const,
      unbind(int64_t dim = 0) const;

  __CUDA_TIDY_METHODS(__CUDA_TIDY_METHOD)
  __CUDA_TIDY_UPDATES(__CUDA_TIDY_METHOD)
  __CUDA_TIDY_UPDATES(__CUDA_TIDY_IN_PLACE)
  __CUDA_TIDY_IN_PLACE(normal)
  __CUDA_TIDY_IN_PLACE(uniform)
  __CUDA_TIDY_IN_PLACE(random)
  __CUDA_TIDY_IN_PLACE(set)
  __CUDA_TIDY_IN_PLACE(squeeze)
  __CUDA_TIDY_IN_PLACE(unsqueeze)
  __CUDA_TIDY_IN_PLACE(transpose)
  __CUDA_TIDY_IN_PLACE(t)
  __CUDA_TIDY_IN_PLACE(requires_grad)
  __CUDA_TIDY_IN_PLACE(cumsum)
};

#define __CUDA_TIDY_OPERATOR(Op)                                               \
  Tensor operator Op(const Tensor &, const Tensor &),                          \
  operator Op(const Tensor &, const Scalar &),                                 \
  operator Op(const Scalar &, const Tensor &);
__CUDA_TIDY_OPERATOR(+)
__CUDA_TIDY_OPERATOR(-)
__CUDA_TIDY_OPERATOR(*)
__CUDA_TIDY_OPERATOR(/)
__CUDA_TIDY_OPERATOR(%)
__CUDA_TIDY_OPERATOR(&)
__CUDA_TIDY_OPERATOR(|)
__CUDA_TIDY_OPERATOR(<)
__CUDA_TIDY_OPERATOR(<=)
__CUDA_TIDY_OPERATOR(>)
__CUDA_TIDY_OPERATOR(>=)
__CUDA_TIDY_OPERATOR(==)
__CUDA_TIDY_OPERATOR(!=)
std::ostream &operator<<(std::ostream &, const Tensor &);

Tensor empty(IntArrayRef size, TensorOptions options = {}, __CUDA_TIDY_FORMAT),
    empty_strided(IntArrayRef size, IntArrayRef stride,
                  TensorOptions options = {}),
    zeros(IntArrayRef size, TensorOptions options = {}),
    ones(IntArrayRef size, TensorOptions options = {}),
    rand(IntArrayRef size, TensorOptions options = {}),
    randn(IntArrayRef size, TensorOptions options = {}),
    full(IntArrayRef size, const Scalar &value, TensorOptions options = {}),
    arange(const Scalar &end, TensorOptions options = {}),
    arange(const Scalar &start, const Scalar &end, TensorOptions options = {}),
    arange(const Scalar &start, const Scalar &end, const Scalar &step,
           TensorOptions options = {});
Tensor empty_like(const Tensor &self, TensorOptions options = {},
                  __CUDA_TIDY_FORMAT),
    zeros_like(const Tensor &self, TensorOptions options = {},
               __CUDA_TIDY_FORMAT),
    ones_like(const Tensor &self, TensorOptions options = {},
              __CUDA_TIDY_FORMAT),
    rand_like(const Tensor &self, TensorOptions options = {},
              __CUDA_TIDY_FORMAT),
    randn_like(const Tensor &self, TensorOptions options = {},
               __CUDA_TIDY_FORMAT),
    full_like(const Tensor &self, const Scalar &value,
              TensorOptions options = {}, __CUDA_TIDY_FORMAT);

struct Deleter {
  template <class F, class = decltype(std::declval<F>()((void *)0))>
  Deleter(F) {}
};
Tensor from_blob(void *data, IntArrayRef sizes,
                 const TensorOptions &options = {}),
    from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
              const TensorOptions &options = {}),
    from_blob(void *data, IntArrayRef sizes, const Deleter &deleter,
              const TensorOptions &options = {}),
    from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
              const Deleter &deleter, const TensorOptions &options = {});

#define __CUDA_TIDY_OF_TENSOR(Name)                                            \
  Tensor Name(const Tensor &self, __CUDA_TIDY_ANY4);
#define __CUDA_TIDY_FUNCTION(Name) Tensor Name(__CUDA_TIDY_ANY);
#define __CUDA_TIDY_WRITER(Name)                                               \
  Tensor &Name(const Tensor &out, __CUDA_TIDY_ANY);
__CUDA_TIDY_METHODS(__CUDA_TIDY_OF_TENSOR)
__CUDA_TIDY_UPDATES(__CUDA_TIDY_OF_TENSOR)
__CUDA_TIDY_FUNCTIONS(__CUDA_TIDY_FUNCTION)
__CUDA_TIDY_WRITERS(__CUDA_TIDY_WRITER)
Tensor clone(const Tensor &self),
    reshape(const Tensor &self, IntArrayRef shape),
    transpose(const Tensor &self, int64_t dim0, int64_t dim1),
    squeeze(const Tensor &self, int64_t dim = 0),
    unsqueeze(const Tensor &self, int64_t dim), max(const Tensor &self),
    min(const Tensor &self), max(const Tensor &, const Tensor &),
    min(const Tensor &, const Tensor &);
__CUDA_TIDY_OF_TENSOR(flatten)
__CUDA_TIDY_OF_TENSOR(permute)
__CUDA_TIDY_OF_TENSOR(narrow)
__CUDA_TIDY_OF_TENSOR(slice)
std::tuple<Tensor, Tensor> max(const Tensor &, int64_t dim,
                               bool keepdim = false),
    min(const Tensor &, int64_t dim, bool keepdim = false),
    sort(const Tensor &, __CUDA_TIDY_ANY4),
    topk(const Tensor &, __CUDA_TIDY_ANY4),
    _unique(const Tensor &, __CUDA_TIDY_ANY4);
std::tuple<Tensor, Tensor, Tensor> unique_dim(const Tensor &, __CUDA_TIDY_ANY4),
    _unique2(const Tensor &, __CUDA_TIDY_ANY4),
    unique_consecutive(const Tensor &, __CUDA_TIDY_ANY4);
std::vector<Tensor> split(const Tensor &, __CUDA_TIDY_ANY4),
    chunk(const Tensor &, __CUDA_TIDY_ANY4), meshgrid(TensorList);
bool equal(const Tensor &, const Tensor &),
    allclose(const Tensor &, __CUDA_TIDY_ANY4);
int64_t numel(const Tensor &);
optional<Device> device_of(const Tensor &t),
    device_of(const optional<Tensor> &t), device_of(TensorList t);

namespace indexing {
constexpr nullopt_t None = nullopt;
constexpr struct EllipsisIndexType {
} Ellipsis{};
struct Slice {
  Slice(__CUDA_TIDY_ANY4);
};
} // namespace indexing

struct TensorArg {
  const Tensor &tensor;
  TensorArg(const Tensor &tensor, const char *name, int position);
  const Tensor *operator->() const, &operator*() const;
};
using CheckedFrom = const char *;
void checkAllSameGPU(CheckedFrom, ArrayRef<TensorArg>),
    checkAllSameType(CheckedFrom, ArrayRef<TensorArg>),
    checkAllContiguous(CheckedFrom, ArrayRef<TensorArg>),
    checkContiguous(CheckedFrom, const TensorArg &),
    checkSameGPU(CheckedFrom, const TensorArg &, const TensorArg &),
    checkSameType(CheckedFrom, const TensorArg &, const TensorArg &),
    checkScalarType(CheckedFrom, const TensorArg &, ScalarType),
    checkDim(CheckedFrom, const TensorArg &, int64_t),
    checkSize(CheckedFrom, const TensorArg &, __CUDA_TIDY_ANY4);

struct NoGradGuard {
  NoGradGuard();
};
template <class F> void parallel_for(int64_t, int64_t, int64_t, const F &) {}
int get_num_threads(), get_thread_num();
void manual_seed(uint64_t);
} // namespace at
