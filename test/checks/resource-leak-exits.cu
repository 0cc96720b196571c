// That a helper may exit while it holds a resource hides no leak in its caller.
// RUN: check-warnings cuda-resource-leak %s
#include <cstdlib>

bool isGood();

void make(cudaEvent_t *made) {
  cudaEventCreate(made);
  if (!isGood())
    exit(1);
}

void twice() {
  cudaEvent_t event;
  make(&event);
  // CHECK: :[[@LINE-1]]:3: warning: event 'event' leaks
  make(&event);
  cudaEventDestroy(event);
}

void once() {
  cudaEvent_t event;
  make(&event);
  cudaEventDestroy(event);
}

void inTurn() {
  cudaEvent_t event;
  for (int turn = 0; turn < 2; ++turn) {
    make(&event);
    cudaEventDestroy(event);
  }
}
