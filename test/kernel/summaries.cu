// UNSUPPORTED: sanitized
// RUN: not clang++ -fsyntax-only --cuda-host-only -nocudainc -nocudalib -w \
// RUN:   -fplugin=%build/lib/libPrintSummaries.so %s 2>/dev/null | FileCheck %s
//
// r: read, w: written, a: atomically, +: shifted, ?: optional, ^: load through
// a pointer.

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
__device__ int atomicAdd(int *, int);
__device__ float __ldg(const float *);
__device__ void elsewhere(float *);
#include <__clang_cuda_builtin_vars.h>
__device__ int tid() { return threadIdx.x; }

// CHECK: plain: in=r out=w both=rw;
__global__ void plain(const float *in, float *out, float *both) {
  out[tid()] = in[tid()];
  *both += 1;
}

// CHECK: untouched:;
__global__ void untouched(float *a, float *b, float *c, float *d, float *e) {
  float *next = &a[1] + 2;
  long distance = b - next, size = sizeof(c[0]);
  if (d == e)
    elsewhere(d);
  if constexpr (false)
    e[0] = 1;
}

// CHECK: aliases: in=r out=w;
__global__ void aliases(float *in, void *out) {
  float *p = in + 1;
  float value = *p++;
  p = reinterpret_cast<float *>(static_cast<char *>(out) + 8);
  float &slot = p[2];
  slot = value;
}

__device__ float *row(float *base, int i) { return base + 4 * i; }
__device__ void put(float &slot, float value) { slot = value; }
__device__ void advance(float *&p, float *to) { p = to; }
// CHECK: helpers: in=r out=w last=w;
__global__ void helpers(float *in, float *out, float *last) {
  put(row(out, 1)[0], *row(in, 2));
  advance(in, last);
  *in = 0;
}

struct Matrix {
  float *data;
  float *unused;
  int sizes[2];
  __device__ float &operator()(int i) const { return data[i * sizes[0]]; }
};
// CHECK: by_value: a.data=r+ b.data=w+;
__global__ void by_value(Matrix a, Matrix b) {
  Matrix copy = b;
  copy(0) = a(1);
}

// CHECK: nested: rows=r rows^=r m=r m^.data=w;
__global__ void nested(Matrix *m, float **rows) { m->data[0] = rows[1][2]; }

// CHECK: by_reference: factor=r out=w;
__global__ void by_reference(float *out, const float &factor, int &unused) {
  *out = factor;
}

struct View {
  float *first;
  __device__ View(float *from) : first(from) {}
  __device__ void clear() { *first = 0; }
};
// CHECK: wrapped: a=w b=w+;
__global__ void wrapped(float *a, float *b) {
  View(a).clear();
  Matrix{b}(0) = 1;
}

// CHECK: intrinsics: count=rwa in=r flag=wa;
__global__ void intrinsics(int *count, float *in, volatile int *flag) {
  atomicAdd(&count[1], __ldg(in + 1));
  *flag = 1;
}

// CHECK: optional: out=w bias=r? out=rw? extra=w?;
__global__ void optional(float *out, float *bias, float *extra, int n) {
  if (n == 0)
    return;
  if (tid() < n)
    out[0] = 1;
  if (bias)
    out[0] += bias[0];
  if (extra == nullptr)
    return;
  *extra = 1;
}

// CHECK: shifted: a=w+ b=w+ c=w+ d=w;
__global__ void shifted(float *a, float *b, float *c, float *d, int n) {
  int i = n + tid();
  a[i] = 0;
  b[n] = 0;
  c += 2 * n;
  c[tid()] = 0;
  for (int j = tid(); j < n; j += blockDim.x * gridDim.x)
    d[blockIdx.y * n + j + 1] = 0;
}

// CHECK: either: a=w? b=w?;
__global__ void either(float *a, float *b) { *(tid() ? a : b) = 0; }

// CHECK: local_lambda: in=r out=w;
__global__ void local_lambda(float *in, float *out) {
  auto copy = [&, in](int i) { out[i] = in[i]; };
  copy(0);
}

// CHECK: each:;
// CHECK: each: f.=r f.=w;
template <typename F> __global__ void each(F f) { f(tid()); }
__device__ void instantiate(float *in, float *out, float *unused) {
  auto body = [in, out, unused](int i) { out[i] = in[i]; };
  (void)&each<decltype(body)>;
}

// CHECK: pattern: in=r out=w sum=rwa;
template <typename T>
__global__ void pattern(const T *in, T *out, T *sum, T *unused) {
  T *slot = out + 1, *never = &unused[1];
  *slot = in[0];
  atomicAdd(sum, 1);
}

__device__ int counter, limit;
// CHECK: globals: ::limit ::counter=w;
__global__ void globals() { counter = limit; }

struct Node {
  Node *next;
};
__device__ int length(Node *node) { return node ? 1 + length(node->next) : 0; }
// CHECK: recursive: list=r?;
__global__ void recursive(Node *list) { length(list); }

// CHECK: broken: in=r out=w;
__global__ void broken(float *in, float *out) { out[0] = in[0] + undeclared(); }
