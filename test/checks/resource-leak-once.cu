// A leak that can happen only once is hygiene.
// RUN: cuda-tidy --checks=-*,cuda-resource-leak --min-impact=hazard --exit-zero %s 2>&1 \
// RUN:   | grep '\[cuda-' | FileCheck %s --implicit-check-not=warning:
// RUN: cuda-tidy --checks=-*,cuda-resource-leak --exit-zero %s 2>&1 | grep '2 faults, 0 hazards, 4 hygiene'
#include <gtest/gtest.h>

void fromMain() {
  cudaEvent_t start;
  cudaEventCreate(&start);
}

void fromATest() {
  cudaEvent_t start;
  cudaEventCreate(&start);
}

TEST(Events, Leak) {
  cudaEvent_t own;
  cudaEventCreate(&own);
  fromATest();
}

void fromALoop() {
  cudaEvent_t repeated;
  cudaEventCreate(&repeated); // CHECK: :[[@LINE]]:3: warning: event 'repeated' leaks
}

void fromElsewhere() {
  cudaEvent_t exported;
  cudaEventCreate(&exported); // CHECK: :[[@LINE]]:3: warning: event 'exported' leaks
}

void turn() { fromALoop(); }

int main(int count, char **) {
  fromMain();
  if (count > 1) {
    cudaEvent_t inner;
    cudaEventCreate(&inner);
  }
  while (count--)
    turn();
}
