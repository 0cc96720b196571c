/* Stands in for the RAPIDS Memory Manager. */
#pragma once
#include <cstddef>
#include <cuda_runtime_api.h>
#include <memory>

#define RMM_CUDA_TRY(call, ...)                                                \
  do {                                                                         \
    if ((call) != cudaSuccess)                                                 \
      throw ::rmm::cuda_error();                                               \
  } while (0)
#define RMM_EXPECTS(condition, ...)                                            \
  ((condition) ? (void)0 : throw ::rmm::logic_error())

namespace rmm {
struct cuda_error : std::exception {};
struct logic_error : std::exception {};
struct bad_alloc : std::bad_alloc {};
struct out_of_memory : bad_alloc {};

class cuda_stream_view {
  cudaStream_t stream_ = nullptr;

public:
  constexpr cuda_stream_view() = default;
  constexpr cuda_stream_view(cudaStream_t stream) : stream_(stream) {}
  /* From a cuda::stream_ref, whose header is slow to parse. */
  template <class Reference,
            class = decltype(cudaStream_t(std::declval<Reference>().get()))>
  cuda_stream_view(Reference stream) : stream_(stream.get()) {}
  constexpr cudaStream_t value() const { return stream_; }
  constexpr cudaStream_t get() const { return stream_; }
  constexpr operator cudaStream_t() const { return stream_; }
  bool is_default() const, is_per_thread_default() const;
  void synchronize() const, synchronize_no_throw() const, sync() const;
};
static constexpr cuda_stream_view cuda_stream_default{};
extern const cuda_stream_view cuda_stream_legacy, cuda_stream_per_thread;

struct cuda_stream {
  enum class flags : unsigned { sync_default, non_blocking };
  cuda_stream(flags = flags::sync_default);
  cuda_stream(cuda_stream &&);
  ~cuda_stream();
  cudaStream_t value() const;
  cuda_stream_view view() const;
  operator cuda_stream_view() const;
  void synchronize() const;
};
struct cuda_stream_pool {
  explicit cuda_stream_pool(size_t pool_size = 16);
  cuda_stream_view get_stream() const, get_stream(size_t stream_id) const;
  size_t get_pool_size() const;
};

namespace mr {
struct device_memory_resource {
  void *allocate(size_t bytes, cuda_stream_view stream = {});
  void deallocate(void *ptr, size_t bytes, cuda_stream_view stream = {});
  void *allocate(cuda_stream_view stream, size_t bytes, size_t alignment = 256);
  void deallocate(cuda_stream_view stream, void *ptr, size_t bytes,
                  size_t alignment = 256);
  virtual ~device_memory_resource();
};
struct cuda_memory_resource : device_memory_resource {};
struct cuda_async_memory_resource : device_memory_resource {};
struct managed_memory_resource : device_memory_resource {};
template <class Upstream> struct pool_memory_resource : device_memory_resource {
  pool_memory_resource(Upstream *upstream, size_t initial = 0, size_t most = 0);
};
device_memory_resource *get_current_device_resource(),
    *set_current_device_resource(device_memory_resource *);
} // namespace mr

struct device_async_resource_ref {
  device_async_resource_ref(mr::device_memory_resource * = nullptr);
  device_async_resource_ref(mr::device_memory_resource &);
};
namespace mr {
device_async_resource_ref get_current_device_resource_ref();
}

#define __CUDA_TIDY_OWNER(Class, Element)                                      \
  Class(Class &&) noexcept;                                                    \
  Class(const Class &other, cuda_stream_view stream,                           \
        device_async_resource_ref mr = {});                                    \
  Class &operator=(Class &&) noexcept;                                         \
  ~Class();                                                                    \
  Element *data();                                                             \
  const Element *data() const;                                                 \
  size_t size() const;                                                         \
  cuda_stream_view stream() const;                                             \
  void set_stream(cuda_stream_view stream);
#define __CUDA_TIDY_RESIZABLE                                                  \
  size_t capacity() const;                                                     \
  bool is_empty() const;                                                       \
  void resize(size_t new_size, cuda_stream_view stream),                       \
      reserve(size_t new_capacity, cuda_stream_view stream),                   \
      shrink_to_fit(cuda_stream_view stream);

struct device_buffer {
  device_buffer();
  device_buffer(size_t size, cuda_stream_view stream,
                device_async_resource_ref mr = {});
  device_buffer(const void *source_data, size_t size, cuda_stream_view stream,
                device_async_resource_ref mr = {});
  __CUDA_TIDY_OWNER(device_buffer, void)
  __CUDA_TIDY_RESIZABLE
};
template <class T> struct device_uvector {
  using value_type = T;
  using iterator = T *;
  using const_iterator = const T *;
  device_uvector(size_t size, cuda_stream_view stream,
                 device_async_resource_ref mr = {});
  __CUDA_TIDY_OWNER(device_uvector, T)
  __CUDA_TIDY_RESIZABLE
  T *begin() const, *end() const, *element_ptr(size_t element_index) const;
  const T *cbegin() const, *cend() const;
  T element(size_t element_index, cuda_stream_view stream) const,
      front_element(cuda_stream_view stream) const,
      back_element(cuda_stream_view stream) const;
  void set_element(size_t element_index, const T &value,
                   cuda_stream_view stream),
      set_element_async(size_t element_index, const T &value,
                        cuda_stream_view stream),
      set_element_to_zero_async(size_t element_index, cuda_stream_view stream);
  device_buffer release();
};
template <class T> struct device_scalar {
  explicit device_scalar(cuda_stream_view stream,
                         device_async_resource_ref mr = {});
  device_scalar(const T &initial_value, cuda_stream_view stream,
                device_async_resource_ref mr = {});
  __CUDA_TIDY_OWNER(device_scalar, T)
  T value(cuda_stream_view stream) const;
  void set_value_async(const T &value, cuda_stream_view stream),
      set_value_to_zero_async(cuda_stream_view stream);
};
} // namespace rmm
