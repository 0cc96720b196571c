/* The arithmetic on vector types of NVIDIA's CUDA samples. */
#pragma once
#include <cuda_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#define __CUDA_TIDY_BOTH __host__ __device__
#define __CUDA_TIDY_VECTOR_OPERATOR(Op, Vector, Element)                       \
  __CUDA_TIDY_BOTH Vector operator Op(Vector, Vector),                         \
  operator Op(Vector, Element), operator Op(Element, Vector);                  \
  __CUDA_TIDY_BOTH void operator Op## = (Vector &, Vector), operator Op## =    \
                                                                (Vector &,     \
                                                                 Element);
#define __CUDA_TIDY_VECTOR(Vector, Element)                                    \
  __CUDA_TIDY_VECTOR_OPERATOR(+, Vector, Element)                              \
  __CUDA_TIDY_VECTOR_OPERATOR(-, Vector, Element)                              \
  __CUDA_TIDY_VECTOR_OPERATOR(*, Vector, Element)                              \
  __CUDA_TIDY_VECTOR_OPERATOR(/, Vector, Element)                              \
  __CUDA_TIDY_BOTH Vector operator-(Vector), make_##Vector(Element),           \
      min(Vector, Vector), max(Vector, Vector), abs(Vector),                   \
      clamp(Vector, Element, Element), clamp(Vector, Vector, Vector);          \
  template <class Other, class = decltype(Other::y)>                           \
  __CUDA_TIDY_BOTH Vector make_##Vector(Other, Element = 0);                   \
  __CUDA_TIDY_BOTH Element dot(Vector, Vector);
#define __CUDA_TIDY_VECTORS(Element)                                           \
  __CUDA_TIDY_VECTOR(Element##2, Element)                                      \
  __CUDA_TIDY_VECTOR(Element##3, Element)                                      \
  __CUDA_TIDY_VECTOR(Element##4, Element)                                      \
  __CUDA_TIDY_BOTH Element clamp(Element, Element, Element);
__CUDA_TIDY_VECTORS(float)
__CUDA_TIDY_VECTORS(int)
__CUDA_TIDY_VECTORS(uint)

#define __CUDA_TIDY_GEOMETRY(Vector)                                           \
  __CUDA_TIDY_BOTH Vector fminf(Vector, Vector), fmaxf(Vector, Vector),        \
      fmodf(Vector, Vector), floorf(Vector), fracf(Vector), fabs(Vector),      \
      normalize(Vector), lerp(Vector, Vector, float),                          \
      smoothstep(Vector, Vector, Vector);                                      \
  __CUDA_TIDY_BOTH float length(Vector);
__CUDA_TIDY_GEOMETRY(float2)
__CUDA_TIDY_GEOMETRY(float3)
__CUDA_TIDY_GEOMETRY(float4)
__CUDA_TIDY_BOTH float3 cross(float3, float3), reflect(float3, float3);
__CUDA_TIDY_BOTH float fracf(float), smoothstep(float, float, float);
