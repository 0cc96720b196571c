// In a template that nothing instantiates, Clang resolves less than elsewhere.
// RUN: check-warnings 'cuda-*,-cuda-unchecked-*' %s
// RUN: cuda-tidy --exit-zero --min-impact=hazard %s | FileCheck %s --check-prefix=HYGIENE
#include "Inputs/common.h"
#include <vector>

template <class T> struct Delegating {
  Delegating() : Delegating(Count) {}
  explicit Delegating(int count) { MUST(cudaMalloc(&data, count * sizeof(float))); }
  ~Delegating() { cudaFree(data); }
  float *data;
};

template <class T> struct Forgetful {
  Forgetful() {}
  // CHECK: :[[@LINE-1]]:3: warning: this constructor leaves 'data' unset
  explicit Forgetful(int count) { MUST(cudaMalloc(&data, count * sizeof(float))); }
  ~Forgetful() { cudaFree(data); }
  float *data;
};

template <class T> struct Tables {
  Tables(int count, bool wanted) : count(count), first(wanted ? count : 0), second(wanted ? count : 0) {
    for (int i = 0; wanted && i < count; ++i) {
      MUST(cudaMalloc(reinterpret_cast<void **>(&first[i]), Bytes));
      MUST(cudaMalloc(reinterpret_cast<void **>(&second[i]), Bytes));
    }
  }
  ~Tables() {
    for (T *each : first)
      cudaFree(each);
    for (T *each : second)
      cudaFree(each);
  }
  int count;
  std::vector<T *> first, second;
};

template <class T> void fetch(int *host, const int *device, unsigned padded = 1, unsigned actual = 0) {
  const unsigned count = actual == 0 ? padded : actual;
  MUST(cudaMemcpy(host, device, count * sizeof(int), cudaMemcpyDeviceToHost));
}
template <class T> int defaultsFit(const int *device) {
  int status = 0;
  fetch<T>(&status, device);
  return status;
}

template <class T> void fetchSome(int *host, const int *device, unsigned count = 2) {
  MUST(cudaMemcpy(host, device, count * sizeof(int), cudaMemcpyDeviceToHost));
}
template <class T> int defaultIsTooLarge(const int *device) {
  int status = 0;
  fetchSome<T>(&status, device);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' goes past the end of 'status': it needs 8 bytes, and the buffer has 4 bytes
  return status;
}

struct Negate {
  __device__ float operator()(float value) const { return -value; }
};
template <class Library, class Operation> __global__ void transform(float *data, const Operation &operation) {
  Library().execute(data, operation);
}
template <class Library> void nothingToRead(float *data) {
  Negate operation;
  transform<Library><<<1, 32>>>(data, operation);
}

// Like a sample that picks its instance by macros which the build defines.
template <int Architecture> int sample(bool matches) {
  float *data;
  MUST(cudaMalloc(&data, Bytes));
  // CHECK: :[[@LINE-1]]:8: warning: device memory 'data' leaks when 'sample' returns
  // HYGIENE-NOT: 'sample'
  if (!matches)
    return 1;
  MUST(cudaFree(data));
  return 0;
}

int main() {}
