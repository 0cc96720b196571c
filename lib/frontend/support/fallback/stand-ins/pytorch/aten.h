/* Stands in for <ATen/ATen.h> and the headers that it includes. */
#pragma once
#include <mutex>
#include <stand-ins/pytorch/dispatch.h>

struct THCState;

namespace at {
struct PhiloxCudaState {
  PhiloxCudaState() = default;
  PhiloxCudaState(uint64_t seed, uint64_t offset);
  union Payload {
    uint64_t val;
    int64_t *ptr;
  } seed_, offset_;
  uint32_t offset_intragraph_;
  bool captured_;
};
struct CUDAGeneratorImpl {
  std::mutex mutex_;
  PhiloxCudaState philox_cuda_state(uint64_t increment);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t increment);
  uint64_t current_seed() const;
};
struct Generator {
  std::mutex &mutex() const;
  bool defined() const;
  template <class T> T *get() const;
};
template <class T> T *check_generator(optional<Generator>);
template <class T>
T *get_generator_or_default(const optional<Generator> &, const Generator &);

struct Context {
  bool deterministicAlgorithms() const, allowTF32CuBLAS() const,
      benchmarkCuDNN() const;
  void alertNotDeterministic(const char *);
  THCState *lazyInitCUDA(), *getTHCState();
};
Context &globalContext();

namespace native {
bool canUse32BitIndexMath(const TensorBase &, int64_t limit = INT32_MAX);
}
} // namespace at
