// Any bytes can be read as an options file, and as a source file.

#include "frontend/BuildFlags.h"
#include "frontend/LeadingIncludes.h"
#include "frontend/SourceScan.h"
#include "frontend/Text.h"
#include <cstdint>
#include <cstdlib>

using namespace cudatidy::frontend;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data, size_t Size) {
  const std::string Bytes(reinterpret_cast<const char *>(Data), Size);
  const std::string Text = decodeSource(Bytes).value_or(Bytes);
  const std::vector<std::string> Words = splitOptionsFile(Text);
  for (const llvm::StringRef Word : Words)
    if (Word.contains('"'))
      std::abort();
  // Without slashes, it can name no file outside the folder given below.
  if (BuildFlags Flags; !llvm::StringRef(Text).contains('/'))
    llvm::consumeError(readNvccFlags(Words, "/nonexistent/build", Flags));
  scanSource(Text);
  if (findLeadingIncludes(Text, [](auto) { return false; }).End > Text.size())
    std::abort();
  return 0;
}
