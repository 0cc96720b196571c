// RUN: check-warnings cuda-wrong-stream %s
#include "Inputs/common.h"

void launchLeftOut(float *data, cudaStream_t stream) {
  produce<<<1, Count>>>(data, Count);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'produce' goes to the default stream, although 'launchLeftOut' is given another; a non-blocking stream is not ordered with it [cuda-wrong-stream]
  // CHECK: :[[@LINE-3]]:46: note: the stream comes in here
}

void fillLeftOut(float *data, cudaStream_t stream) {
  MUST(cudaMemset(data, 0, Bytes));
  // CHECK: :[[@LINE-1]]:8: warning: 'cudaMemset' goes to the default stream
  update<<<1, Count, 0, stream>>>(data, Count);
}

static void scale(float *data, cudaStream_t stream = 0) { update<<<1, Count, 0, stream>>>(data, Count); }
void defaultArgument(float *data, cudaStream_t stream) {
  scale(data);
  // CHECK: :[[@LINE-1]]:3: warning: 'scale' goes to the default stream, although 'defaultArgument' is given another
}

static void scaleTwice(float *data, cudaStream_t stream = 0) {
  scale(data, stream);
  scale(data, stream);
}
void defaultIsHandedOn(float *data, cudaStream_t stream) {
  scaleTwice(data);
  // CHECK: :[[@LINE-1]]:3: warning: 'scaleTwice' goes to the default stream, although 'defaultIsHandedOn' is given another
}
void streamIsHandedOn(float *data, cudaStream_t stream) { scaleTwice(data, stream); }

struct Layer {
  void forward() {
    MUST(cudaMemsetAsync(data, 0, Bytes));
    // CHECK: :[[@LINE-1]]:10: warning: 'cudaMemsetAsync' goes to the default stream, although kernel 'update' uses the same memory on another; a non-blocking stream is not ordered with it [cuda-wrong-stream]
    // CHECK: :[[@LINE+1]]:5: note: kernel 'update' is queued here
    update<<<1, Count, 0, stream>>>(data, Count);
  }
  void otherMemory() {
    MUST(cudaMemsetAsync(spare, 0, Bytes));
    update<<<1, Count, 0, stream>>>(data, Count);
  }
  cudaStream_t stream;
  float *data, *spare;
};

void passesItOn(float *data, cudaStream_t stream) { scale(data, stream); }
void hasNoStream(float *data) { scale(data); }

void testsForTheDefault(float *data, cudaStream_t stream) {
  if (!stream)
    produce<<<1, Count>>>(data, Count);
}

void chooses(float *data, cudaStream_t stream, bool overlaps) {
  if (overlaps)
    produce<<<1, Count, 0, stream>>>(data, Count);
  else
    produce<<<1, Count>>>(data, Count);
}

void waitsForIt(float *data, cudaStream_t stream) {
  produce<<<1, Count>>>(data, Count);
  MUST(cudaDeviceSynchronize());
  update<<<1, Count, 0, stream>>>(data, Count);
}

void copiesAndWaits(float *data, const float *host, cudaStream_t stream) {
  MUST(cudaMemcpy(data, host, Bytes, Up));
  update<<<1, Count, 0, stream>>>(data, Count);
}

static void helper(float *data, cudaStream_t stream) { produce<<<1, Count>>>(data, Count); }
void onlyBlockingStreamsComeIn(float *data) { helper(data, newStream()); }

void forgottenThroughout(float *data, cudaStream_t stream) {
  cudaMemsetAsync(data, 0, Bytes);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' goes to the default stream
  produce<<<1, Count>>>(data, Count);
  produce<<<2, Count>>>(data, Count);
  produce<<<3, Count>>>(data, Count);
  // CHECK: :[[@LINE-1]]:3: note: this work goes there too
}
