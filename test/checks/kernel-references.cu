// A kernel that takes a reference, in a program with no managed memory.
// RUN: check-warnings cuda-host-pointer-on-device %s
#include <cstdlib>

#define MUST(call) ((call) == cudaSuccess ? void() : abort())

struct Box {
  float side;
  float *corners;
};
__global__ void byReference(float *data, const Box &box) { data[threadIdx.x] -= box.side; }
__global__ void byValue(float *data, const Box box) { data[threadIdx.x] -= box.side; }
__global__ void byPointer(float *data, const Box *box) { data[threadIdx.x] -= box->side; }
__global__ void ignoring(float *data, const Box &) { data[threadIdx.x] = 0; }

static void start(float *data, const Box &box) {
  byReference<<<1, 32>>>(data, box);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'byReference' uses 'box' on the GPU by its address, but it is an object of the host's, and the program has no managed memory [cuda-host-pointer-on-device]
  // CHECK: :[[@LINE+2]]:{{[0-9]+}}: note: the host is given it by reference here
}
void fromOutside(float *data, Box &box) { start(data, box); }

void copied(float *data, const Box &box) { byValue<<<1, 32>>>(data, box); }
void neverRead(float *data, const Box &box) { ignoring<<<1, 32>>>(data, box); }
void pointerInside(const Box &box) { byValue<<<1, 32>>>(box.corners, box); }
void pointerFromOutside(float *data, const Box *box) { byPointer<<<1, 32>>>(data, box); }
void pointeeFromOutside(float *data, const Box *box) { byReference<<<1, 32>>>(data, *box); }

void startOnDevice(float *data, const Box &box) { byReference<<<1, 32>>>(data, box); }
void callerInView(float *data, const Box &box) {
  Box *copy;
  MUST(cudaMalloc(&copy, sizeof box));
  MUST(cudaMemcpy(copy, &box, sizeof box, cudaMemcpyHostToDevice));
  startOnDevice(data, *copy);
  MUST(cudaFree(copy));
}
