#include <cuda_runtime.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  float *state, *staging;
  size_t count;
} Solver;

int solver_create(Solver *solver, size_t count) {
  solver->count = count;
  if (cudaMalloc((void **)&solver->state, count * sizeof(float)))
    return -1;
  if (cudaMallocHost((void **)&solver->staging, count * sizeof(float)))
    abort();
  return 0;
}

void solver_clear(Solver *solver) {
  memset(solver->state, 0, solver->count * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}state'{{.*}} [cuda-device-pointer-on-host]
}

void solver_download(Solver *solver) {
  cudaMemcpy(solver->staging, solver->state, solver->count * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-memcpy-direction]
  cudaThreadSynchronize();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-deprecated-api]
}

void solver_destroy(Solver *solver) {
  cudaFree(solver->state);
  free(solver->staging);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}staging'{{.*}} [cuda-mismatched-free]
}

int upload_once(const float *host, size_t count) {
  void *device;
  if (cudaMalloc(&device, count * sizeof *host))
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'device'{{.*}} [cuda-resource-leak]
    return -1;
  if (cudaMemcpy(device, host, count * sizeof *host, cudaMemcpyHostToDevice))
    return -2;
  return cudaFree(device);
}

int round_trip(float *host, size_t count) {
  int result = -1;
  void *device = NULL;
  float *copy = malloc(count * sizeof *copy);
  if (!copy || cudaMalloc(&device, count * sizeof *copy))
    goto out;
  if (cudaMemcpy(device, host, count * sizeof *copy, cudaMemcpyHostToDevice) ||
      cudaMemcpy(copy, device, count * sizeof *copy, cudaMemcpyDeviceToHost))
    goto out;
  result = memcmp(copy, host, count * sizeof *copy);
out:
  cudaFree(device);
  free(copy);
  return result;
}

void solver_run(void) {
  Solver solver;
  if (solver_create(&solver, 64))
    abort();
  solver_clear(&solver);
  solver_download(&solver);
  solver_destroy(&solver);
}
