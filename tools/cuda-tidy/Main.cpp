#include "driver/Driver.h"

int main(int Count, const char **Arguments) {
  return cudatidy::driver::run({Arguments + 1, Arguments + Count});
}
