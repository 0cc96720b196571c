#include "report/CheckCatalog.h"

namespace cudatidy::report {

static constexpr CheckInfo Checks[] = {
    {"cuda-device-pointer-on-host", "Host code reads or writes device memory"},
    {"cuda-host-pointer-on-device", "The GPU is given pageable host memory"},
    {"cuda-use-after-free", "A resource is used after its release"},
    {"cuda-unallocated-pointer", "A null or uninitialised pointer is used"},
    {"cuda-kernel-out-of-bounds", "A thread indexes past a buffer"},
    {"cuda-size-mismatch", "A size does not fit the buffer or its type"},
    {"cuda-memcpy-direction", "A copy's kind contradicts its pointers"},
    {"cuda-launch-config", "A launch cannot start or cannot be right"},
    {"cuda-concurrent-managed-access",
     "The host touches managed memory while a kernel may run"},
    {"cuda-missing-sync", "Memory is touched while queued work still uses it"},
    {"cuda-shared-memory-race", "Threads share memory with no barrier between"},
    {"cuda-divergent-barrier", "Only some threads of a block reach a barrier"},
    {"cuda-mismatched-free", "A resource is released in the wrong way"},
    {"cuda-resource-leak", "The last reference to a CUDA resource is lost"},
    {"cuda-unmapped-host-pointer",
     "Pinned memory reaches a kernel by its host address"},
    {"cuda-deprecated-gl-interop", "A deprecated OpenGL interop call"},
    {"cuda-deprecated-api", "Deprecated or removed CUDA API"},
    {"cuda-unchecked-malloc", "An allocation is not tested for failure"},
    {"cuda-unchecked-call", "The status of a CUDA call is dropped", true},
    {"cuda-unchecked-launch", "A launch's error is never fetched", true},
};

llvm::ArrayRef<CheckInfo> allChecks() { return Checks; }

} // namespace cudatidy::report
