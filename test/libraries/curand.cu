// cuRAND's generators, each with a mistake and without.
// RUN: check-warnings %faults %s
// REQUIRES: nvcc
#include <curand.h>
#include <curand_kernel.h>
#include <vector>

__global__ void seed(curandState *states) { curand_init(7, threadIdx.x, 0, &states[threadIdx.x]); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-kernel-out-of-bounds]
__global__ void draw(curandState *states, float *out) { out[threadIdx.x] = curand_uniform(&states[threadIdx.x]); }
__global__ void drawFromACopy(curandState *states, float *out) {
  curandState local = states[threadIdx.x];
  out[threadIdx.x] = curand_normal(&local);
  states[threadIdx.x] = local;
}

void statesSizedAsFloats(float *out) {
  curandState *states;
  cudaMalloc(&states, 32 * sizeof(float));
  seed<<<1, 32>>>(states);
  cudaFree(states);
}

void statesOnTheHost() {
  std::vector<curandState> states(32);
  seed<<<1, 32>>>(states.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

__global__ void oneStateForAll(curandState *state, float *out) {
  out[threadIdx.x] = curand_uniform(state);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-global-memory-race]
}
void sharesOneState(curandState *state, float *out) { oneStateForAll<<<1, 64>>>(state, out); }

void generatedOnTheHost(curandGenerator_t generator) {
  std::vector<float> values(32);
  curandGenerateUniform(generator, values.data(), values.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-pointer-on-device]
}

void bytesForACount(curandGenerator_t generator) {
  float *values;
  cudaMalloc(&values, 32 * sizeof(float));
  curandGenerateUniform(generator, values, 32 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-size-mismatch]
  cudaFree(values);
}

float managedReadEarly(curandGenerator_t generator) {
  float *values;
  cudaMallocManaged(&values, 32 * sizeof(float));
  curandGenerateNormal(generator, values, 32, 0, 1);
  const float first = values[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(values);
  return first;
}

void generatorForEachCall(float *values) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-resource-leak]
  curandGenerateUniform(generator, values, 32);
}

// Correct code from here on.

void seededThenDrawn(float *out) {
  curandState *states;
  cudaMalloc(&states, 32 * sizeof(curandState));
  seed<<<1, 32>>>(states);
  draw<<<1, 32>>>(states, out);
  drawFromACopy<<<1, 32>>>(states, out);
  cudaFree(states);
}

__global__ void stateOfItsOwn(float *out) {
  curandStatePhilox4_32_10_t state;
  curand_init(7, threadIdx.x, 0, &state);
  out[threadIdx.x] = curand_uniform4(&state).x;
}

float generatedAndWaitedFor() {
  curandGenerator_t generator;
  float *values;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  cudaMallocManaged(&values, 32 * sizeof(float));
  curandGenerateUniform(generator, values, 32);
  cudaDeviceSynchronize();
  const float first = values[0];
  curandDestroyGenerator(generator);
  cudaFree(values);
  return first;
}
