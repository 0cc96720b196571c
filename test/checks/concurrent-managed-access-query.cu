// RUN: check-warnings cuda-concurrent-managed-access %s --platform=jetson
#include "Inputs/common.h"

void asksTheDeviceFirst(float *device) {
  float *data = newManaged();
  int concurrent;
  MUST(cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess, 0));
  update<<<1, 32>>>(device, Count);
  if (!concurrent)
    MUST(cudaDeviceSynchronize());
  data[0] = 1;
}
// CHECK-NOT: warning
