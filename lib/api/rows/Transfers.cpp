// Copies and fills in the runtime and the driver API.

#include "api/Table.h"

namespace cudatidy::api {

using namespace rows;

// clang-format off
static void addRuntimeCopies(Table &T) {
  T.blocking("cudaMemcpy", Copy, {writes(0, ByKind, {2}), reads(1, ByKind, {2}), kind(3)});
  T.queued("cudaMemcpyAsync", Copy, {writes(0, ByKind, {2}), reads(1, ByKind, {2}), kind(3), stream(4)});
  T.blocking("cudaMemcpy2D", Copy, {writes(0, ByKind, {4, 5, 1}), reads(2, ByKind, {4, 5, 3}), kind(6)});
  T.queued("cudaMemcpy2DAsync", Copy, {writes(0, ByKind, {4, 5, 1}), reads(2, ByKind, {4, 5, 3}), kind(6), stream(7)});
  T.blocking("cudaMemcpyPeer", Copy, {writes(0, Device, {4}), reads(2, Device, {4})});
  T.queued("cudaMemcpyPeerAsync", Copy, {writes(0, Device, {4}), reads(2, Device, {4}), stream(5)});
  T.blocking("cudaMemcpyToSymbol", Copy, {writes(0, Symbol, {2}), reads(1, ByKind, {2}), offset(3), kind(4)});
  T.queued("cudaMemcpyToSymbolAsync", Copy, {writes(0, Symbol, {2}), reads(1, ByKind, {2}), offset(3), kind(4), stream(5)});
  T.blocking("cudaMemcpyFromSymbol", Copy, {writes(0, ByKind, {2}), reads(1, Symbol, {2}), offset(3), kind(4)});
  T.queued("cudaMemcpyFromSymbolAsync", Copy, {writes(0, ByKind, {2}), reads(1, Symbol, {2}), offset(3), kind(4), stream(5)});

  T.blocking("cudaMemcpyToArray", Copy, {writes(0, Device), reads(3, ByKind, {4}), kind(5)});
  T.queued("cudaMemcpyToArrayAsync", Copy, {writes(0, Device), reads(3, ByKind, {4}), kind(5), stream(6)});
  T.blocking("cudaMemcpyFromArray", Copy, {writes(0, ByKind, {4}), reads(1, Device), kind(5)});
  T.queued("cudaMemcpyFromArrayAsync", Copy, {writes(0, ByKind, {4}), reads(1, Device), kind(5), stream(6)});
  T.blocking("cudaMemcpy2DToArray", Copy, {writes(0, Device), reads(3, ByKind, {5, 6, 4}), kind(7)});
  T.queued("cudaMemcpy2DToArrayAsync", Copy, {writes(0, Device), reads(3, ByKind, {5, 6, 4}), kind(7), stream(8)});
  T.blocking("cudaMemcpy2DFromArray", Copy, {writes(0, ByKind, {5, 6, 1}), reads(2, Device), kind(7)});
  T.queued("cudaMemcpy2DFromArrayAsync", Copy, {writes(0, ByKind, {5, 6, 1}), reads(2, Device), kind(7), stream(8)});
  T.blocking("cudaMemcpyArrayToArray", Copy, {writes(0, Device), reads(3, Device)});
  T.blocking("cudaMemcpy2DArrayToArray", Copy, {writes(0, Device), reads(3, Device)});
}

static void addDriverCopies(Table &T) {
  T.blocking("cuMemcpy", Copy, {writes(0, Either, {2}), reads(1, Either, {2})});
  T.queued("cuMemcpyAsync", Copy, {writes(0, Either, {2}), reads(1, Either, {2}), stream(3)});
  T.blocking("cuMemcpyHtoD", Copy, {writes(0, Device, {2}), reads(1, Host, {2})});
  T.queued("cuMemcpyHtoDAsync", Copy, {writes(0, Device, {2}), reads(1, Host, {2}), stream(3)});
  T.blocking("cuMemcpyDtoH", Copy, {writes(0, Host, {2}), reads(1, Device, {2})});
  T.queued("cuMemcpyDtoHAsync", Copy, {writes(0, Host, {2}), reads(1, Device, {2}), stream(3)});
  T.blocking("cuMemcpyDtoD", Copy, {writes(0, Device, {2}), reads(1, Device, {2})});
  T.queued("cuMemcpyDtoDAsync", Copy, {writes(0, Device, {2}), reads(1, Device, {2}), stream(3)});
  T.blocking("cuMemcpyPeer", Copy, {writes(0, Device, {4}), reads(2, Device, {4})});
  T.queued("cuMemcpyPeerAsync", Copy, {writes(0, Device, {4}), reads(2, Device, {4}), stream(5)});
  T.blocking("cuMemcpyHtoA", Copy, {writes(0, Device), reads(2, Host, {3})});
  T.queued("cuMemcpyHtoAAsync", Copy, {writes(0, Device), reads(2, Host, {3}), stream(4)});
  T.blocking("cuMemcpyAtoH", Copy, {writes(0, Host, {3}), reads(1, Device)});
  T.queued("cuMemcpyAtoHAsync", Copy, {writes(0, Host, {3}), reads(1, Device), stream(4)});
  T.blocking("cuMemcpyDtoA", Copy, {writes(0, Device), reads(2, Device, {3})});
  T.blocking("cuMemcpyAtoD", Copy, {writes(0, Device, {3}), reads(1, Device)});
  T.blocking("cuMemcpyAtoA", Copy, {writes(0, Device), reads(2, Device)});
}

static void addCopiesByStruct(Table &T) {
  for (const char *Name : {"cudaMemcpy3D", "cudaMemcpy3DPeer", "cuMemcpy2D", "cuMemcpy2DUnaligned", "cuMemcpy3D", "cuMemcpy3DPeer"})
    T.blocking(Name, CopyByStruct, {uses(0)});
  for (const char *Name : {"cudaMemcpy3DAsync", "cudaMemcpy3DPeerAsync", "cuMemcpy2DAsync", "cuMemcpy3DAsync", "cuMemcpy3DPeerAsync"})
    T.queued(Name, CopyByStruct, {uses(0), stream(1)});
}

static void addFills(Table &T) {
  T.blocking("cudaMemset", Fill, {writes(0, Device, {2})});
  T.queued("cudaMemsetAsync", Fill, {writes(0, Device, {2}), stream(3)});
  T.blocking("cudaMemset2D", Fill, {writes(0, Device, {3, 4, 1})});
  T.queued("cudaMemset2DAsync", Fill, {writes(0, Device, {3, 4, 1}), stream(5)});
  T.blocking("cudaMemset3D", None, {});
  T.queued("cudaMemset3DAsync", None, {stream(3)});
  T.blocking("cuMemsetD8", Fill, {writes(0, Device, {2})});
  T.queued("cuMemsetD8Async", Fill, {writes(0, Device, {2}), stream(3)});
  T.blocking("cuMemsetD2D8", Fill, {writes(0, Device, {3, 4, 1})});
  T.queued("cuMemsetD2D8Async", Fill, {writes(0, Device, {3, 4, 1}), stream(5)});

  // These count elements, and a Size counts bytes.
  for (const char *Name : {"cuMemsetD16", "cuMemsetD32", "cuMemsetD2D16", "cuMemsetD2D32"})
    T.blocking(Name, Fill, {writes(0, Device)});
  for (const char *Name : {"cuMemsetD16Async", "cuMemsetD32Async"})
    T.queued(Name, Fill, {writes(0, Device), stream(3)});
  for (const char *Name : {"cuMemsetD2D16Async", "cuMemsetD2D32Async"})
    T.queued(Name, Fill, {writes(0, Device), stream(5)});
}

void addTransferRows(Table &T) {
  addRuntimeCopies(T);
  addDriverCopies(T);
  addCopiesByStruct(T);
  addFills(T);
}
// clang-format on

} // namespace cudatidy::api
