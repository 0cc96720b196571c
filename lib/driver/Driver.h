// The cuda-tidy program.

#ifndef CUDA_TIDY_DRIVER_DRIVER_H
#define CUDA_TIDY_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace cudatidy::driver {

/// Arguments lack the program's name. Returns the exit status.
int run(llvm::ArrayRef<const char *> Arguments);

} // namespace cudatidy::driver

#endif
