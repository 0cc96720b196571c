// The calling thread's current device, and what a reset takes away.

#ifndef CUDA_TIDY_FLOW_EFFECTS_DEVICES_H
#define CUDA_TIDY_FLOW_EFFECTS_DEVICES_H

#include "flow/effects/Runtime.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// Where the model keeps a setting of the calling thread.
const Place *threadSetting(const Machine &M, llvm::StringRef Name);

const Polynomial *currentDevice(const Machine &M);
void selectDevice(Machine &M, const void *Site, Value Device);
/// Code that we cannot see may have selected another device.
void forgetDevice(Machine &M, const void *Site);

/// \p IsCurrent is false for a context that need not be the one in use.
void resetDevice(Machine &M, const clang::Expr &Site, bool IsCurrent);

/// Whether memory comes from a pool, which neither waits nor is reset.
bool isFromPool(const Origin &From);

} // namespace cudatidy::flow

#endif
