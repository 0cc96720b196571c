// The checks know the functions that options name.
// RUN: check-warnings 'cuda-*' %s --config='{CheckOptions: {cuda-tidy.Allocators: \
// RUN:   "obtain;stage:pinned", cuda-tidy.Deallocators: undo, cuda-tidy.OwnershipTakers: post}}'
// RUN: not cuda-tidy %s --config='{CheckOptions: {cuda-tidy.Allocators: "obtain:gpu"}}' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INVALID
// INVALID: the entry 'obtain:gpu' of cuda-tidy.Allocators is not NAME

float *obtain(size_t bytes);
float *stage(size_t bytes);
void undo(void *memory);
void post(float *memory);

void deviceMemoryByDefault() {
  float *data = obtain(64);
  data[0] = 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-device-pointer-on-host]
  undo(data);
}

void neverUndone() {
  float *data = stage(64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-resource-leak]
  data[0] = 0;
}

void undoneTwice() {
  float *data = obtain(64);
  undo(data);
  undo(data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'data'{{.*}} [cuda-use-after-free]
}

void handedOver() { post(obtain(64)); }

void mixedWithCudasOwn() {
  float *data;
  if (cudaMalloc(&data, 64) == cudaSuccess)
    undo(data);
  (void)cudaFreeHost(stage(64));
}
