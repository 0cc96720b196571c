/* cv::Mat and cv::cuda::GpuMat. */
#pragma once
#include <cuda_runtime.h>
#include <stand-ins/any.h>
#include <stand-ins/opencv/types.h>

namespace cv {
struct Mat;
struct _InputArray {
  _InputArray();
  template <class T> _InputArray(const T &) {}
  Mat getMat() const;
  Size size() const;
  int type() const;
  bool empty() const;
};
struct _OutputArray : _InputArray {
  template <class T> _OutputArray(const T &) {}
  void create(__CUDA_TIDY_ANY4) const;
};
using InputArray = const _InputArray &;
using InputArrayOfArrays = InputArray;
using OutputArray = const _OutputArray &;
using InputOutputArray = OutputArray;
OutputArray noArray();

struct MatStep {
  size_t *p;
  operator size_t() const;
  size_t &operator[](int) const;
};
struct MatSize {
  int *p;
  Size operator()() const;
  int &operator[](int) const;
  bool operator==(const MatSize &) const, operator!=(const MatSize &) const;
};

#define __CUDA_TIDY_MATRIX(Class)                                              \
  Class();                                                                     \
  Class(int rows, int cols, int type);                                         \
  Class(Size size, int type);                                                  \
  Class(int rows, int cols, int type, const Scalar &s);                        \
  Class(Size size, int type, const Scalar &s);                                 \
  Class(int rows, int cols, int type, void *data, size_t step = 0);            \
  Class(Size size, int type, void *data, size_t step = 0);                     \
  Class(const Class &m);                                                       \
  Class(const Class &m, const Rect &roi);                                      \
  Class &operator=(const Class &m);                                            \
  ~Class();                                                                    \
  void create(int rows, int cols, int type), create(Size size, int type),      \
      release(), copyTo(OutputArray m, __CUDA_TIDY_ANY4) const,                \
      convertTo(OutputArray m, int rtype, __CUDA_TIDY_ANY4) const;             \
  Class clone() const, operator()(const Rect &roi) const,                      \
                       operator()(Range rowRange, Range colRange) const,       \
      row(int y) const, col(int x) const, rowRange(int, int) const,            \
      colRange(int, int) const, reshape(int cn, int rows = 0) const,           \
      &setTo(__CUDA_TIDY_ANY4);                                                \
  bool empty() const, isContinuous() const;                                    \
  int type() const, depth() const, channels() const;                           \
  size_t elemSize() const, elemSize1() const, step1(int = 0) const;            \
  uchar *ptr(int row = 0, int col = 0) const;                                  \
  template <class T> T *ptr(int row = 0, int col = 0) const;                   \
  int flags, rows, cols;                                                       \
  uchar *data;                                                                 \
  const uchar *datastart, *dataend;

struct Mat {
  __CUDA_TIDY_MATRIX(Mat)
  Mat(int ndims, const int *sizes, int type, void *data = nullptr);
  template <class T>
  explicit Mat(const std::vector<T> &vec, bool copyData = false);
  Mat &operator=(const Scalar &s);
  static Mat zeros(int rows, int cols, int type), zeros(Size size, int type),
      ones(int rows, int cols, int type), ones(Size size, int type),
      eye(int rows, int cols, int type);
  Mat t() const, inv(int = 0) const, mul(InputArray, double = 1) const;
  size_t total() const;
  template <class T> T &at(int i0, int i1 = 0, int i2 = 0) const;
  template <class T> T &at(Point pt) const;
  int dims;
  MatSize size;
  MatStep step;
};
template <class T> struct Mat_ : Mat {
  Mat_();
  Mat_(int rows, int cols, __cuda_tidy_any = {});
  Mat_(const Mat &m);
  T &operator()(int row, int col = 0) const, *operator[](int row) const;
  Mat_ &operator<<(T), &operator,(T);
};
using Mat1b = Mat_<uchar>;
using Mat1f = Mat_<float>;
using Mat3b = Mat_<Vec3b>;
#define __CUDA_TIDY_MATRIX_OPERATOR(Op)                                        \
  Mat operator Op(const Mat &, const Mat &), operator Op(const Mat &, Scalar), \
                                             operator Op(Scalar, const Mat &), \
      &operator Op## = (Mat &, __cuda_tidy_any);
__CUDA_TIDY_MATRIX_OPERATOR(+)
__CUDA_TIDY_MATRIX_OPERATOR(-)
__CUDA_TIDY_MATRIX_OPERATOR(*)
__CUDA_TIDY_MATRIX_OPERATOR(/)
std::ostream &operator<<(std::ostream &, const Mat &);

namespace cuda {
template <class T> struct DevPtr {
  T *data;
  __host__ __device__ operator T *() const;
};
template <class T> struct PtrStep : DevPtr<T> {
  size_t step;
  __host__ __device__ PtrStep(T *data = 0, size_t step = 0);
  __host__ __device__ T *ptr(int y = 0) const, &operator()(int y, int x) const;
};
template <class T> struct PtrStepSz : PtrStep<T> {
  int cols, rows;
  __host__ __device__ PtrStepSz(int rows = 0, int cols = 0, T *data = 0,
                                size_t step = 0);
  template <class U> explicit PtrStepSz(const PtrStepSz<U> &);
};
using PtrStepb = PtrStep<uchar>;
using PtrStepi = PtrStep<int>;
using PtrStepf = PtrStep<float>;
using PtrStepSzb = PtrStepSz<uchar>;
using PtrStepSzi = PtrStepSz<int>;
using PtrStepSzf = PtrStepSz<float>;

struct Stream {
  Stream();
  ~Stream();
  static Stream &Null();
  void waitForCompletion(), *cudaPtr() const;
  bool queryIfComplete() const;
};
struct StreamAccessor {
  static cudaStream_t getStream(const Stream &stream);
  static Stream wrapStream(cudaStream_t stream);
};

struct GpuMat {
  __CUDA_TIDY_MATRIX(GpuMat)
  explicit GpuMat(InputArray arr);
  void upload(InputArray arr), upload(InputArray arr, Stream &stream),
      download(OutputArray dst) const,
      download(OutputArray dst, Stream &stream) const, *cudaPtr() const;
  Size size() const;
  template <class T> operator PtrStepSz<T>() const;
  template <class T> operator PtrStep<T>() const;
  size_t step;
};
struct HostMem {
  enum AllocType { PAGE_LOCKED = 1, SHARED = 2, WRITE_COMBINED = 4 };
  explicit HostMem(AllocType alloc_type = PAGE_LOCKED);
  HostMem(int rows, int cols, int type, AllocType alloc_type = PAGE_LOCKED);
  HostMem(Size size, int type, AllocType alloc_type = PAGE_LOCKED);
  explicit HostMem(InputArray arr, AllocType alloc_type = PAGE_LOCKED);
  ~HostMem();
  void create(int rows, int cols, int type), create(Size size, int type),
      release();
  Mat createMatHeader() const;
  GpuMat createGpuMatHeader() const;
  int flags, rows, cols;
  size_t step;
  uchar *data;
};
GpuMat createContinuous(int rows, int cols, int type),
    createContinuous(Size size, int type);
void createContinuous(int rows, int cols, int type, OutputArray arr),
    ensureSizeIsEnough(int rows, int cols, int type, OutputArray arr),
    registerPageLocked(Mat &m), unregisterPageLocked(Mat &m);
int getCudaEnabledDeviceCount(), getDevice();
void setDevice(int device), resize(__CUDA_TIDY_ANY), cvtColor(__CUDA_TIDY_ANY),
    split(__CUDA_TIDY_ANY), merge(__CUDA_TIDY_ANY), add(__CUDA_TIDY_ANY),
    subtract(__CUDA_TIDY_ANY), multiply(__CUDA_TIDY_ANY),
    divide(__CUDA_TIDY_ANY), warpAffine(__CUDA_TIDY_ANY),
    copyMakeBorder(__CUDA_TIDY_ANY);
namespace device {
__host__ __device__ constexpr int divUp(int total, int grain) {
  return (total + grain - 1) / grain;
}
} // namespace device
} // namespace cuda
namespace gpu = cuda;
} // namespace cv
