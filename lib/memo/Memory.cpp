#include "memo/Memory.h"

namespace cudatidy::memo {

Memory::Memory(const facts::Unit &Code, const KnownTypes &Types,
               facts::Statistics &Statistics, std::optional<Notebook> Given)
    : Code(Code), Types(Types), Statistics(Statistics),
      Earlier(std::move(Given)) {
  if (!Earlier)
    return;
  RecordReader In(Earlier->Bytes);
  while (const uint64_t Key = In.number())
    Pages[Key] = In.text();
}

uint64_t Memory::hashOfDeviceCode() {
  uint64_t Closures = Earlier ? tree().closureOfDeviceCode() : 0;
  return hashOf(Closures).Hash;
}

} // namespace cudatidy::memo
