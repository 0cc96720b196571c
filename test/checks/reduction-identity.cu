// RUN: check-warnings cuda-reduction-identity %s --strict-parse
#include <cfloat>
#include <limits>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/transform_reduce.h>

__global__ void byCall(const float *in, int count, float scale, float *out) {
  float best = FLT_MIN;
  // CHECK: :[[@LINE-1]]:16: warning: this maximum starts from the smallest positive number, so it is wrong where no element is above zero [cuda-reduction-identity]
  // CHECK: :[[@LINE+2]]:5: note: the maximum is taken here
  for (int i = 0; i < count; ++i)
    best = fmaxf(in[i] * scale, best);
  *out = best;
}

__device__ double byTest(const double *in, int count) {
  double best = std::numeric_limits<double>::min();
  // CHECK: :[[@LINE-1]]:17: warning: this maximum starts
  for (int i = 0; i < count; ++i) {
    const double each = in[i];
    if (best < each)
      best = each;
  }
  return best;
}

float byThrust(const float *first, const float *last) {
  const float seed = 1.175494351e-38f;
  // CHECK: :[[@LINE-1]]:22: warning: this maximum starts
  return thrust::reduce(first, last, seed, thrust::maximum<float>());
}

__device__ float lowest(const float *in, int count) {
  float best = -FLT_MAX;
  for (int i = 0; i < count; ++i)
    best = fmaxf(best, in[i]);
  return best;
}

__device__ float magnitudes(const float *in, int count) {
  float best = FLT_MIN;
  for (int i = 0; i < count; ++i)
    best = fmaxf(best, fabsf(in[i]));
  return 1 / best;
}

__device__ float squares(const float *in, int count) {
  float best = FLT_MIN;
  for (int i = 0; i < count; ++i) {
    const float each = in[i];
    best = fmaxf(best, each * each);
  }
  return best;
}

__device__ int underflows(const float *in, int count) {
  float least = FLT_MIN;
  int found = 0;
  for (int i = 0; i < count; ++i)
    if (in[i] > least)
      ++found;
  return found;
}

__device__ int integers(const int *in, int count) {
  int best = std::numeric_limits<int>::min();
  for (int i = 0; i < count; ++i)
    best = max(best, in[i]);
  return best;
}

float transformed(const float *first, const float *last) {
  return thrust::transform_reduce(first, last, thrust::negate<float>(), FLT_MIN, thrust::maximum<float>());
}
