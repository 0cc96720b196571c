// A helper refills a global staging buffer, and its caller has the loop.
// RUN: check-warnings cuda-missing-sync %s
#include "Inputs/common.h"

static float *staging, *target;

void prepare() {
  MUST(cudaMallocHost(&staging, Bytes));
  MUST(cudaMalloc(&target, Bytes));
}

void send(const float *frame, cudaStream_t stream) {
  memcpy(staging, frame, Bytes);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host writes 'staging'
  MUST(cudaMemcpyAsync(target, staging, Bytes, cudaMemcpyHostToDevice, stream));
}

void sendAll(const float **frames, int count, cudaStream_t stream) {
  for (int i = 0; i < count; ++i)
    send(frames[i], stream);
}

static float *second;
void prepareSecond() { MUST(cudaMallocHost(&second, Bytes)); }
void sendSecond(const float *frame, cudaStream_t stream) {
  memcpy(second, frame, Bytes);
  MUST(cudaMemcpyAsync(target, second, Bytes, cudaMemcpyHostToDevice, stream));
}

void waitsEachTurn(const float **frames, int count, cudaStream_t stream) {
  for (int i = 0; i < count; ++i) {
    sendSecond(frames[i], stream);
    MUST(cudaStreamSynchronize(stream));
  }
}

void sendsOnce(const float *frame, cudaStream_t stream) { sendSecond(frame, stream); }
