/* Stands in for the headers of c10/cuda and ATen/cuda. */
#pragma once
#include <cuda.h>
#include <stand-ins/pytorch/aten.h>

#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif
struct cublasContext;
struct cublasLtContext;
struct cusparseContext;

namespace c10 {
namespace cuda {
class CUDAStream {
  int64_t stream_;
  CUDAStream();

public:
  explicit CUDAStream(Stream stream);
  operator cudaStream_t() const;
  operator Stream() const;
  cudaStream_t stream() const;
  Stream unwrap() const;
  Device device() const;
  DeviceIndex device_index() const;
  int64_t id() const;
  bool query() const;
  void synchronize() const;
  bool operator==(const CUDAStream &) const,
  operator!=(const CUDAStream &) const;
};
CUDAStream getCurrentCUDAStream(DeviceIndex device_index = -1),
    getDefaultCUDAStream(DeviceIndex device_index = -1),
    getStreamFromPool(bool isHighPriority = false, DeviceIndex device = -1),
    getStreamFromExternal(cudaStream_t ext_stream, DeviceIndex device_index);
void setCurrentCUDAStream(CUDAStream stream);

DeviceIndex device_count(), current_device();
void set_device(DeviceIndex device), device_synchronize(),
    stream_synchronize(cudaStream_t stream);
cudaError_t GetDevice(DeviceIndex *device), SetDevice(DeviceIndex device);

struct CUDAGuard {
  explicit CUDAGuard(DeviceIndex device_index);
  explicit CUDAGuard(Device device);
  CUDAGuard(const CUDAGuard &) = delete;
  ~CUDAGuard();
  void set_device(Device device), reset_device(Device device),
      set_index(DeviceIndex device_index);
  Device original_device() const, current_device() const;
};
struct OptionalCUDAGuard {
  explicit OptionalCUDAGuard();
  explicit OptionalCUDAGuard(optional<Device> device_opt);
  explicit OptionalCUDAGuard(optional<DeviceIndex> device_index_opt);
  OptionalCUDAGuard(const OptionalCUDAGuard &) = delete;
  ~OptionalCUDAGuard();
  void set_device(Device device), reset_device(Device device),
      set_index(DeviceIndex device_index), reset();
};
struct CUDAStreamGuard {
  explicit CUDAStreamGuard(Stream stream);
  CUDAStreamGuard(const CUDAStreamGuard &) = delete;
  ~CUDAStreamGuard();
  void reset_stream(Stream stream);
  CUDAStream original_stream() const, current_stream() const;
};
struct OptionalCUDAStreamGuard {
  explicit OptionalCUDAStreamGuard();
  explicit OptionalCUDAStreamGuard(Stream stream);
  OptionalCUDAStreamGuard(const OptionalCUDAStreamGuard &) = delete;
  ~OptionalCUDAStreamGuard();
  void reset_stream(Stream stream);
};
struct CUDAStreamCaptureModeGuard {
  CUDAStreamCaptureModeGuard(cudaStreamCaptureMode desired);
  ~CUDAStreamCaptureModeGuard();
};
enum class CaptureStatus { None, Active, Invalidated };
CaptureStatus currentStreamCaptureStatusMayInitCtx();

namespace CUDACachingAllocator {
struct CUDAAllocator : Allocator {};
CUDAAllocator *get();
void *raw_alloc(size_t nbytes), raw_delete(void *ptr), emptyCache(),
    *raw_alloc_with_stream(size_t nbytes, cudaStream_t stream),
    recordStream(const DataPtr &, CUDAStream stream);
} // namespace CUDACachingAllocator

namespace compat {
#define __CUDA_TIDY_UNARY(Name)                                                \
  C10_HOST_DEVICE float Name(float);                                           \
  C10_HOST_DEVICE double Name(double);
#define __CUDA_TIDY_BINARY(Name)                                               \
  C10_HOST_DEVICE float Name(float, float);                                    \
  C10_HOST_DEVICE double Name(double, double);
__CUDA_TIDY_UNARY(abs)
__CUDA_TIDY_UNARY(exp)
__CUDA_TIDY_UNARY(ceil)
__CUDA_TIDY_UNARY(floor)
__CUDA_TIDY_UNARY(log)
__CUDA_TIDY_UNARY(log1p)
__CUDA_TIDY_UNARY(sqrt)
__CUDA_TIDY_UNARY(rsqrt)
__CUDA_TIDY_UNARY(tanh)
__CUDA_TIDY_UNARY(normcdf)
__CUDA_TIDY_BINARY(max)
__CUDA_TIDY_BINARY(min)
__CUDA_TIDY_BINARY(pow)
__CUDA_TIDY_BINARY(copysign)
} // namespace compat
} // namespace cuda
} // namespace c10

namespace at {
namespace cuda {
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(DeviceIndex);
int warp_size();
int64_t getNumGPUs();
bool is_available();
Allocator *getCUDADeviceAllocator();
cublasContext *getCurrentCUDABlasHandle();
cublasLtContext *getCurrentCUDABlasLtHandle();
cusparseContext *getCurrentCUDASparseHandle();

struct CUDAEvent {
  CUDAEvent(unsigned flags = cudaEventDisableTiming);
  CUDAEvent(CUDAEvent &&);
  CUDAEvent &operator=(CUDAEvent &&);
  ~CUDAEvent();
  operator cudaEvent_t() const;
  cudaEvent_t event() const;
  void record(), record(const CUDAStream &stream),
      block(const CUDAStream &stream), synchronize() const;
  bool query() const;
  float elapsed_time(const CUDAEvent &other) const;
};

template <class T> C10_HOST_DEVICE constexpr T ATenCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}

namespace philox {
C10_HOST_DEVICE std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState);
}

#define MAX_TENSORINFO_DIMS 25
namespace detail {
const Generator &getDefaultCUDAGenerator(DeviceIndex device_index = -1);
using at::native::canUse32BitIndexMath;

template <class T, class IndexType> struct TensorInfo {
  T *data;
  IndexType sizes[MAX_TENSORINFO_DIMS], strides[MAX_TENSORINFO_DIMS];
  int dims;
  TensorInfo();
  TensorInfo(T *data, int dims, IndexType *sizes, IndexType *strides);
  void reduceDim(int dim);
  int collapseDims(int excludeDim = -1);
  C10_HOST_DEVICE bool isContiguous() const;
};
template <class T, class IndexType>
TensorInfo<T, IndexType> getTensorInfo(const TensorBase &t);
template <class T, class IndexType, int Dims> struct IndexToOffset {
  C10_HOST_DEVICE static IndexType get(IndexType,
                                       const TensorInfo<T, IndexType> &);
};
} // namespace detail
} // namespace cuda
} // namespace at
