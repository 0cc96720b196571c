// REQUIRES: nvbufsurface
// RUN: verify-models %build 'NvBufSurface' %s %{nvbufsurface}
// CHECK: {{[1-9][0-9]*}} names verified
// MAY-LACK: NvBufSurfaceAllocate
#include <nvbufsurface.h>
