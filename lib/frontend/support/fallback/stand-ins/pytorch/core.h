/* c10: lists, devices, options, streams, guards and allocators. */
#pragma once
#include <algorithm>
#include <array>
#include <memory>
#include <stand-ins/any.h>
#include <stand-ins/logging.h>
#include <stand-ins/pytorch/numbers.h>
#include <tuple>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#endif

namespace caffe2 {
struct TypeMeta {
  template <class T> static TypeMeta Make();
  c10::ScalarType toScalarType() const;
  size_t itemsize() const;
  std::string name() const;
};
bool operator==(TypeMeta, TypeMeta), operator!=(TypeMeta, TypeMeta),
                                     operator==(TypeMeta, c10::ScalarType),
                                     operator!=(TypeMeta, c10::ScalarType),
                                     operator==(c10::ScalarType, TypeMeta),
                                     operator!=(c10::ScalarType, TypeMeta);
std::ostream &operator<<(std::ostream &, TypeMeta);
} // namespace caffe2

namespace c10 {
#if __cplusplus >= 201703L
using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using string_view = std::string_view;
#else
struct nullopt_t {};
constexpr nullopt_t nullopt{};
template <class T> struct optional {
  optional(nullopt_t = {});
  template <class U, class = typename std::enable_if<
                         std::is_convertible<U, T>::value>::type>
  optional(U &&);
  explicit operator bool() const;
  bool has_value() const;
  T &value() const, &operator*() const, *operator-> () const;
  T value_or(T) const;
};
#endif

template <class T> class ArrayRef {
  const T *Data;
  size_t Length;

public:
  using value_type = T;
  using iterator = const T *;
  ArrayRef();
  ArrayRef(const T &one);
  ArrayRef(const T *data, size_t length);
  ArrayRef(const T *begin, const T *end);
  ArrayRef(const std::initializer_list<T> &);
  ArrayRef(const std::vector<T> &);
  template <size_t N> ArrayRef(const std::array<T, N> &);
  template <size_t N> ArrayRef(const T (&)[N]);
  const T *begin() const, *end() const, *data() const;
  const T &operator[](size_t) const, &at(size_t) const, &front() const,
      &back() const;
  size_t size() const;
  bool empty() const, equals(ArrayRef) const;
  ArrayRef slice(size_t, size_t = 0) const;
  std::vector<T> vec() const;
  friend bool operator==(ArrayRef, ArrayRef) { return true; }
  friend bool operator!=(ArrayRef, ArrayRef) { return true; }
};
template <class T> std::ostream &operator<<(std::ostream &, ArrayRef<T>);
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using SymInt = int64_t;
using SymIntArrayRef = IntArrayRef;
using OptionalIntArrayRef = optional<IntArrayRef>;
template <class T, unsigned = 0> using SmallVector = std::vector<T>;
template <class T> using List = std::vector<T>;
using DimVector = std::vector<int64_t>;
template <class T> std::vector<T> irange(T end);
template <class T, class U> std::vector<U> irange(T begin, U end);
int64_t multiply_integers(IntArrayRef), maybe_wrap_dim(int64_t, int64_t);

template <class T> using intrusive_ptr = std::shared_ptr<T>;
struct intrusive_ptr_target {};
template <class T, class... Arguments>
intrusive_ptr<T> make_intrusive(Arguments &&...) {
  return {};
}
template <class T> struct MaybeOwned {
  const T &operator*() const, *operator-> () const;
};

class Scalar {
  double Value;

public:
  Scalar();
  template <class T, class = typename std::enable_if<
                         std::is_convertible<T, double>::value>::type>
  Scalar(T);
  template <class T> T to() const;
  double toDouble() const;
  float toFloat() const;
  int toInt() const;
  int64_t toLong() const;
  bool toBool() const, isFloatingPoint() const;
};

enum class DeviceType : int8_t {
  CPU,
  CUDA,
  HIP = 6,
  XLA = 9,
  XPU = 12,
  MPS,
  Meta,
  PrivateUse1 = 20,
  COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA,
                     kHIP = DeviceType::HIP, kXLA = DeviceType::XLA,
                     kXPU = DeviceType::XPU, kMPS = DeviceType::MPS,
                     kMeta = DeviceType::Meta,
                     kPrivateUse1 = DeviceType::PrivateUse1;
using DeviceIndex = int8_t;

struct Device {
  using Type = DeviceType;
  Device(DeviceType type, DeviceIndex index = -1);
  Device(const std::string &name);
  DeviceType type() const;
  DeviceIndex index() const;
  bool is_cuda() const, is_cpu() const, is_meta() const, has_index() const;
  bool operator==(const Device &) const, operator!=(const Device &) const;
  std::string str() const;

private:
  DeviceType type_;
  DeviceIndex index_;
};

enum class Layout : int8_t { Strided, Sparse, SparseCsr };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse,
                 kSparseCsr = Layout::SparseCsr;
enum class MemoryFormat : int8_t {
  Contiguous,
  Preserve,
  ChannelsLast,
  ChannelsLast3d
};
enum class Backend { CPU, CUDA, SparseCPU, SparseCUDA };
enum class DispatchKey { CPU, CUDA, Meta, Autograd, Autocast, AutocastCUDA };
std::ostream &operator<<(std::ostream &, ScalarType),
    &operator<<(std::ostream &, DeviceType),
    &operator<<(std::ostream &, const Device &);
ScalarType typeMetaToScalarType(caffe2::TypeMeta);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType), get_default_dtype();

struct TensorOptions {
  TensorOptions();
  TensorOptions(ScalarType dtype);
  TensorOptions(caffe2::TypeMeta dtype);
  TensorOptions(Device device);
  TensorOptions(DeviceType device, DeviceIndex index = -1);
  TensorOptions(Layout layout);
  TensorOptions(MemoryFormat format);
  TensorOptions device(optional<Device> device) const;
  TensorOptions device(DeviceType device, DeviceIndex index = -1) const;
  TensorOptions device(const char *device) const;
  TensorOptions device_index(DeviceIndex index) const;
  TensorOptions dtype(optional<ScalarType> dtype) const;
  TensorOptions dtype(optional<caffe2::TypeMeta> dtype) const;
  template <class T> TensorOptions &dtype();
  TensorOptions layout(optional<Layout> layout) const;
  TensorOptions requires_grad(optional<bool> requires_grad) const;
  TensorOptions pinned_memory(optional<bool> pinned_memory) const;
  TensorOptions memory_format(optional<MemoryFormat> format) const;
  Device device() const;
  DeviceIndex device_index() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;

private:
  int64_t Fields;
};
TensorOptions dtype(ScalarType dtype), dtype(caffe2::TypeMeta dtype),
    device(Device device), layout(Layout layout), requires_grad(bool = true),
    memory_format(MemoryFormat format);
template <class T> TensorOptions dtype();

struct Stream {
  Device device() const;
  DeviceIndex device_index() const;
  void synchronize() const;
};

struct DeviceGuard {
  explicit DeviceGuard(Device device);
  DeviceGuard(const DeviceGuard &) = delete;
  ~DeviceGuard();
  void reset_device(Device device), set_index(DeviceIndex index);
};
struct OptionalDeviceGuard {
  explicit OptionalDeviceGuard();
  explicit OptionalDeviceGuard(Device device);
  explicit OptionalDeviceGuard(optional<Device> device);
  OptionalDeviceGuard(const OptionalDeviceGuard &) = delete;
  ~OptionalDeviceGuard();
  void reset_device(Device device);
};

struct DataPtr {
  DataPtr();
  DataPtr(DataPtr &&);
  DataPtr &operator=(DataPtr &&);
  ~DataPtr();
  void *get() const, *mutable_get(), clear();
  explicit operator bool() const;
};
struct Allocator {
  DataPtr allocate(size_t n);
  void *raw_allocate(size_t n), raw_deallocate(void *pointer);
};
struct Storage {
  const void *data() const;
  void *mutable_data() const;
  const DataPtr &data_ptr() const;
  size_t nbytes() const;
};
struct InferenceMode {
  InferenceMode(bool enabled = true);
};
} // namespace c10
