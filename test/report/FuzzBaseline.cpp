// A baseline that can be read survives being written and read again.

#include "report/Baseline.h"
#include <cstdint>
#include <cstdlib>

using namespace cudatidy::report;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data, size_t Size) {
  const std::optional<Baseline> First = llvm::expectedToOptional(
      Baseline::parse({reinterpret_cast<const char *>(Data), Size}));
  if (!First)
    return 0;
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  First->write(Out);
  if (llvm::expectedToOptional(Baseline::parse(Text)) != First)
    std::abort();
  return 0;
}
