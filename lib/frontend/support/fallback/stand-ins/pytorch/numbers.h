/* PyTorch's number types. */
#pragma once
#include <cuda_fp16.h>
#include <limits>
#include <stand-ins/pytorch/macros.h>
#include <type_traits>
#if __has_include(<cuda_bf16.h>)
#include <cuda_bf16.h>
#else
struct __nv_bfloat16;
#endif

#define __CUDA_TIDY_MIXED(Op, Narrow, Other, Result)                           \
  C10_HOST_DEVICE Result operator Op(Narrow, Other);                           \
  C10_HOST_DEVICE Result operator Op(Other, Narrow);
#define __CUDA_TIDY_ARITHMETIC(Op, Narrow)                                     \
  C10_HOST_DEVICE Narrow operator Op(const Narrow &, const Narrow &);          \
  C10_HOST_DEVICE Narrow &operator Op## = (Narrow &, const Narrow &);          \
  C10_HOST_DEVICE float &operator Op## = (float &, const Narrow &);            \
  __CUDA_TIDY_MIXED(Op, Narrow, float, float)                                  \
  __CUDA_TIDY_MIXED(Op, Narrow, double, double)                                \
  __CUDA_TIDY_MIXED(Op, Narrow, int, Narrow)                                   \
  __CUDA_TIDY_MIXED(Op, Narrow, int64_t, Narrow)
/* PyTorch's builds turn off the operators of __half, which would compete. */
#define __CUDA_TIDY_ORDER(Op, Narrow)                                          \
  template <class T,                                                           \
            class =                                                            \
                typename std::enable_if<std::is_same<T, Narrow>::value>::type, \
            Narrow * = nullptr>                                                \
  C10_HOST_DEVICE bool operator Op(T, T);
#define __CUDA_TIDY_NARROW(Narrow, Bits, Conversions)                          \
  struct alignas(sizeof(Bits)) Narrow {                                        \
    Bits x;                                                                    \
    struct from_bits_t {};                                                     \
    C10_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; }    \
    Narrow() = default;                                                        \
    C10_HOST_DEVICE constexpr Narrow(Bits bits, from_bits_t) : x(bits) {}      \
    C10_HOST_DEVICE Narrow(float);                                             \
    C10_HOST_DEVICE operator float() const;                                    \
    Conversions                                                                \
  };                                                                           \
  C10_HOST_DEVICE Narrow operator-(const Narrow &);                            \
  __CUDA_TIDY_ORDER(<, Narrow)                                                 \
  __CUDA_TIDY_ORDER(<=, Narrow)                                                \
  __CUDA_TIDY_ORDER(>, Narrow)                                                 \
  __CUDA_TIDY_ORDER(>=, Narrow)                                                \
  __CUDA_TIDY_ORDER(==, Narrow)                                                \
  __CUDA_TIDY_ORDER(!=, Narrow)                                                \
  __CUDA_TIDY_ARITHMETIC(+, Narrow)                                            \
  __CUDA_TIDY_ARITHMETIC(-, Narrow)                                            \
  __CUDA_TIDY_ARITHMETIC(*, Narrow)                                            \
  __CUDA_TIDY_ARITHMETIC(/, Narrow)

namespace c10 {
__CUDA_TIDY_NARROW(Half, unsigned short, C10_HOST_DEVICE Half(const __half &);
                   C10_HOST_DEVICE operator __half() const;)
__CUDA_TIDY_NARROW(BFloat16, unsigned short,
                   C10_HOST_DEVICE BFloat16(const __nv_bfloat16 &);
                   C10_HOST_DEVICE explicit operator __nv_bfloat16() const;)
__CUDA_TIDY_NARROW(Float8_e4m3fn, uint8_t, )
__CUDA_TIDY_NARROW(Float8_e4m3fnuz, uint8_t, )
__CUDA_TIDY_NARROW(Float8_e5m2, uint8_t, )
__CUDA_TIDY_NARROW(Float8_e5m2fnuz, uint8_t, )

template <class T> struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  T real_, imag_;
  complex() = default;
  C10_HOST_DEVICE constexpr complex(const T &re, const T &im = T())
      : real_(re), imag_(im) {}
  template <class U> C10_HOST_DEVICE complex(const complex<U> &);
  C10_HOST_DEVICE constexpr T real() const { return real_; }
  C10_HOST_DEVICE constexpr T imag() const { return imag_; }
  C10_HOST_DEVICE void real(T), imag(T);
  C10_HOST_DEVICE complex operator-() const;
#define __CUDA_TIDY_COMPLEX(Op)                                                \
  C10_HOST_DEVICE complex &operator Op## = (const complex &);                  \
  friend C10_HOST_DEVICE complex operator Op(complex a, complex) { return a; }
  __CUDA_TIDY_COMPLEX(+)
  __CUDA_TIDY_COMPLEX(-)
  __CUDA_TIDY_COMPLEX(*)
  __CUDA_TIDY_COMPLEX(/)
  friend C10_HOST_DEVICE bool operator==(complex, complex) { return true; }
  friend C10_HOST_DEVICE bool operator!=(complex, complex) { return true; }
};
template <class T> struct is_complex : std::false_type {};
template <class T> struct is_complex<complex<T>> : std::true_type {};

/* Each with its name as a ScalarType. */
#define __CUDA_TIDY_SCALARS(_)                                                 \
  _(uint8_t, Byte)                                                             \
  _(int8_t, Char)                                                              \
  _(int16_t, Short)                                                            \
  _(int, Int)                                                                  \
  _(int64_t, Long)                                                             \
  _(c10::Half, Half)                                                           \
  _(float, Float)                                                              \
  _(double, Double)                                                            \
  _(c10::complex<c10::Half>, ComplexHalf)                                      \
  _(c10::complex<float>, ComplexFloat)                                         \
  _(c10::complex<double>, ComplexDouble)                                       \
  _(bool, Bool)                                                                \
  _(c10::qint8, QInt8)                                                         \
  _(c10::quint8, QUInt8)                                                       \
  _(c10::qint32, QInt32)                                                       \
  _(c10::BFloat16, BFloat16)                                                   \
  _(c10::Float8_e5m2, Float8_e5m2)                                             \
  _(c10::Float8_e4m3fn, Float8_e4m3fn)                                         \
  _(c10::Float8_e5m2fnuz, Float8_e5m2fnuz)                                     \
  _(c10::Float8_e4m3fnuz, Float8_e4m3fnuz)                                     \
  _(uint16_t, UInt16)                                                          \
  _(uint32_t, UInt32)                                                          \
  _(uint64_t, UInt64)

struct qint8 {
  int8_t val_;
};
struct quint8 {
  uint8_t val_;
};
struct qint32 {
  int32_t val_;
};

#define __CUDA_TIDY_NAME(Type, Name) Name,
enum class ScalarType : int8_t {
  __CUDA_TIDY_SCALARS(__CUDA_TIDY_NAME) Undefined,
  NumOptions
};

template <class T> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType N>
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<N>::type;
} // namespace impl
#define __CUDA_TIDY_SCALAR(Type, Name)                                         \
  constexpr ScalarType k##Name = ScalarType::Name;                             \
  template <>                                                                  \
  struct CppTypeToScalarType<Type>                                             \
      : std::integral_constant<ScalarType, ScalarType::Name> {};               \
  template <> struct impl::ScalarTypeToCPPType<ScalarType::Name> {             \
    using type = Type;                                                         \
    static type t;                                                             \
  };
__CUDA_TIDY_SCALARS(__CUDA_TIDY_SCALAR)

const char *toString(ScalarType);
size_t elementSize(ScalarType);
bool isFloatingType(ScalarType), isReducedFloatingType(ScalarType),
    isComplexType(ScalarType), isIntegralType(ScalarType, bool = false);
ScalarType promoteTypes(ScalarType, ScalarType);
} // namespace c10

namespace at {
using namespace c10;
template <class T> struct OpMathType {
  using type = T;
};
template <> struct OpMathType<Half> {
  using type = float;
};
template <> struct OpMathType<BFloat16> {
  using type = float;
};
template <class T> using opmath_type = typename OpMathType<T>::type;
template <class T, bool IsCuda> struct AccumulateType {
  using type = typename std::conditional<std::is_integral<T>::value, int64_t,
                                         opmath_type<T>>::type;
};
template <> struct AccumulateType<float, false> {
  using type = double;
};
template <class T, bool IsCuda>
using acc_type = typename AccumulateType<T, IsCuda>::type;
ScalarType toOpMathType(ScalarType), toAccumulateType(ScalarType, bool);

template <class T> struct numeric_limits {
  C10_HOST_DEVICE static T lowest(), max(), lower_bound(), upper_bound();
};
template <class T> C10_HOST_DEVICE bool _isnan(T);
template <class T> C10_HOST_DEVICE constexpr T ceil_div(T a, T b) {
  return (a + b - 1) / b;
}
template <class T> C10_HOST_DEVICE constexpr T round_up(T a, T b) {
  return (a + b - 1) / b * b;
}
} // namespace at

namespace std {
template <> struct numeric_limits<c10::Half> : numeric_limits<float> {};
template <> struct numeric_limits<c10::BFloat16> : numeric_limits<float> {};
template <>
struct numeric_limits<c10::Float8_e4m3fn> : numeric_limits<float> {};
template <class T> C10_HOST_DEVICE T abs(const c10::complex<T> &);
template <class T>
C10_HOST_DEVICE c10::complex<T> conj(const c10::complex<T> &);
template <class T> C10_HOST_DEVICE c10::complex<T> exp(const c10::complex<T> &);
} // namespace std

#ifdef __CUDACC__
__device__ c10::Half __ldg(const c10::Half *);
__device__ c10::BFloat16 __ldg(const c10::BFloat16 *);
#endif
