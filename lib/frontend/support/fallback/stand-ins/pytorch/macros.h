/* PyTorch's attributes, errors and assertions. */
#pragma once
#include <assert.h>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cuda_runtime.h>
#include <stdexcept>
#include <string>

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 5
#define TORCH_VERSION_PATCH 0

#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
#define C10_HOST __host__
#define C10_API
#define C10_CUDA_API
#define C10_EXPORT
#define C10_IMPORT
#define C10_HIDDEN
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define CAFFE2_API
#define C10_UNUSED
#define C10_NODISCARD
#define C10_NOINLINE
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict
#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define C10_WARP_SIZE 32
#define C10_LAUNCH_BOUNDS_0
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)
#define C10_STRINGIZE_IMPL(text) #text
#define C10_STRINGIZE(text) C10_STRINGIZE_IMPL(text)
#define CUDA_KERNEL_ASSERT(...) assert((__VA_ARGS__));
#define CUDA_KERNEL_ASSERT_MSG(condition, message) assert(condition);

namespace c10 {
template <class... Parts> std::string str(const Parts &...) { return {}; }

struct Error : std::exception {
  const char *what() const noexcept override;
  const std::string &msg() const;
};

namespace detail {
[[noreturn]] void torchCheckFail(const char *function, const char *file,
                                 uint32_t line, const std::string &message);
}

namespace cuda {
[[noreturn]] void fail(int status);
}
} // namespace c10

#define AT_ERROR(...)                                                          \
  ::c10::detail::torchCheckFail(__func__, __FILE__, __LINE__,                  \
                                ::c10::str(__VA_ARGS__))
#define C10_THROW_ERROR(type, message) AT_ERROR(message)
#define TORCH_CHECK(condition, ...)                                            \
  if (!(condition)) {                                                          \
    AT_ERROR(__VA_ARGS__);                                                     \
  }
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define AT_ASSERT(...)                                                         \
  do {                                                                         \
    TORCH_CHECK(__VA_ARGS__)                                                   \
  } while (false)
#define AT_ASSERTM AT_ASSERT
#define TORCH_WARN(...) (void)::c10::str(__VA_ARGS__);
#define TORCH_WARN_ONCE TORCH_WARN
#define AT_WARN TORCH_WARN
#define TORCH_CHECK_EQ(a, b) __CUDA_TIDY_REQUIRE((a) == (b))
#define TORCH_CHECK_NE(a, b) __CUDA_TIDY_REQUIRE((a) != (b))
#define TORCH_CHECK_LT(a, b) __CUDA_TIDY_REQUIRE((a) < (b))
#define TORCH_CHECK_LE(a, b) __CUDA_TIDY_REQUIRE((a) <= (b))
#define TORCH_CHECK_GT(a, b) __CUDA_TIDY_REQUIRE((a) > (b))
#define TORCH_CHECK_GE(a, b) __CUDA_TIDY_REQUIRE((a) >= (b))

#define C10_CUDA_CHECK(...)                                                    \
  do {                                                                         \
    const auto __status = __VA_ARGS__;                                         \
    if (__status != 0)                                                         \
      ::c10::cuda::fail(__status);                                             \
  } while (false)
#define C10_CUDA_CHECK_WARN(...)                                               \
  do {                                                                         \
    if ((__VA_ARGS__) != 0)                                                    \
      TORCH_WARN()                                                             \
  } while (false)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDNN_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK
#define TORCH_CUSOLVER_CHECK C10_CUDA_CHECK
#define RECORD_FUNCTION(...)
