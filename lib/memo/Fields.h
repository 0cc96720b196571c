// Visits the fields of a plain struct, so that none can be left out.

#ifndef CUDA_TIDY_MEMO_FIELDS_H
#define CUDA_TIDY_MEMO_FIELDS_H

#include <cstddef>
#include <type_traits>

namespace cudatidy::memo {

struct AnyField {
  template <typename Field> operator Field() const;
};

template <typename Struct, typename... Given> constexpr size_t countFields() {
  if constexpr (requires { Struct{Given{}..., AnyField{}}; })
    return countFields<Struct, Given..., AnyField>();
  else
    return sizeof...(Given);
}

// C++20 can bind only a stated number of names.
#define CUDA_TIDY_VISIT(Names, ...)                                            \
  if constexpr (Count == (Names)) {                                            \
    auto &[__VA_ARGS__] = Whole;                                               \
    Visit(__VA_ARGS__);                                                        \
  }

/// Calls Visit once, with all fields.
template <typename Struct, typename Visitor>
void visitFields(Struct &Whole, Visitor &Visit) {
  constexpr size_t Count = countFields<Struct>();
  static_assert(Count <= 24 && (Count != 0 || std::is_empty_v<Struct>));
  CUDA_TIDY_VISIT(1, A)
  CUDA_TIDY_VISIT(2, A, B)
  CUDA_TIDY_VISIT(3, A, B, C)
  CUDA_TIDY_VISIT(4, A, B, C, D)
  CUDA_TIDY_VISIT(5, A, B, C, D, E)
  CUDA_TIDY_VISIT(6, A, B, C, D, E, F)
  CUDA_TIDY_VISIT(7, A, B, C, D, E, F, G)
  CUDA_TIDY_VISIT(8, A, B, C, D, E, F, G, H)
  CUDA_TIDY_VISIT(9, A, B, C, D, E, F, G, H, I)
  CUDA_TIDY_VISIT(10, A, B, C, D, E, F, G, H, I, J)
  CUDA_TIDY_VISIT(11, A, B, C, D, E, F, G, H, I, J, K)
  CUDA_TIDY_VISIT(12, A, B, C, D, E, F, G, H, I, J, K, L)
  CUDA_TIDY_VISIT(13, A, B, C, D, E, F, G, H, I, J, K, L, M)
  CUDA_TIDY_VISIT(14, A, B, C, D, E, F, G, H, I, J, K, L, M, N)
  CUDA_TIDY_VISIT(15, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O)
  CUDA_TIDY_VISIT(16, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P)
  CUDA_TIDY_VISIT(17, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q)
  CUDA_TIDY_VISIT(18, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R)
  CUDA_TIDY_VISIT(19, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S)
  CUDA_TIDY_VISIT(20, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S,
                  T)
  CUDA_TIDY_VISIT(21, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S,
                  T, U)
  CUDA_TIDY_VISIT(22, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S,
                  T, U, V)
  CUDA_TIDY_VISIT(23, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S,
                  T, U, V, W)
  CUDA_TIDY_VISIT(24, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S,
                  T, U, V, W, X)
}

#undef CUDA_TIDY_VISIT

} // namespace cudatidy::memo

#endif
