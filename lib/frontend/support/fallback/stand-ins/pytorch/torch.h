/* Namespace torch: its names for types, autograd, and operator libraries. */
#pragma once
#include <stand-ins/pytorch/aten.h>

namespace c10 {
struct IValue {
  template <class T> IValue(const T &) {}
  int64_t toInt() const;
  double toDouble() const;
  bool toBool() const;
  at::Tensor toTensor() const;
  std::vector<int64_t> toIntVector() const, toIntList() const;
};
struct RegisterOperators {
  RegisterOperators();
  template <class Func>
  RegisterOperators(const std::string &name, Func &&func) {}
  template <class Func>
  RegisterOperators &&op(const std::string &name, Func &&func) && {}
};
} // namespace c10

namespace torch {
using namespace at;
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt,
                kInt64 = kLong, kFloat16 = kHalf, kFloat32 = kFloat,
                kFloat64 = kDouble, kU8 = kByte, kI8 = kChar, kI16 = kShort,
                kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat,
                kF64 = kDouble;

namespace cuda {
bool is_available();
size_t device_count();
void synchronize(int64_t device_index = -1);
} // namespace cuda

namespace autograd {
using Variable = at::Tensor;
using variable_list = std::vector<Variable>;
using tensor_list = variable_list;
struct AutogradContext {
  struct {
    IValue &operator[](const std::string &);
  } saved_data;
  void save_for_backward(variable_list), mark_dirty(const variable_list &),
      mark_non_differentiable(const variable_list &);
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t) const;
};
template <class T> struct Function {
  template <class X = T, class... Arguments>
  static auto apply(Arguments &&...arguments)
      -> decltype(X::forward(nullptr, arguments...));
};
} // namespace autograd

struct CustomClassHolder {};

class Library {
public:
  template <class Schema> Library &def(Schema &&schema) { return *this; }
  template <class Name, class Func>
  Library &def(Name &&name, Func &&raw_f, __cuda_tidy_any tags = {}) {
    return *this;
  }
  template <class Name, class Func> Library &impl(Name name, Func &&raw_f) {
    return *this;
  }
  template <class Name, class Dispatch, class Func>
  Library &impl(Name name, Dispatch &&key, Func &&raw_f) {
    return *this;
  }
};
using RegisterOperators = c10::RegisterOperators;
} // namespace torch

#define TORCH_FN(function) function
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
#define TORCH_LIBRARY(ns, m)                                                   \
  static void TORCH_LIBRARY_init_##ns(torch::Library &m)
#define TORCH_LIBRARY_FRAGMENT(ns, m)                                          \
  static void C10_CONCATENATE(TORCH_LIBRARY_FRAGMENT_init_##ns##_,             \
                              __COUNTER__)(torch::Library & m)
#define TORCH_LIBRARY_IMPL(ns, key, m)                                         \
  static void C10_CONCATENATE(TORCH_LIBRARY_IMPL_init_##ns##_##key##_,         \
                              __COUNTER__)(torch::Library & m)
