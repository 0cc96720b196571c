// Any text can be read as an nvcc command, and yields only well-formed flags.

#include "frontend/BuildFlags.h"
#include <cstdint>
#include <cstdlib>

using namespace cudatidy::frontend;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data, size_t Size) {
  const llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  // Without slashes, it can name no file outside the folder given below.
  if (Text.contains('/'))
    return -1;
  for (auto *Read : {readNvccFlags, readMixedFlags}) {
    BuildFlags Flags;
    llvm::consumeError(Read(splitCommand(Text), "/nonexistent/build", Flags));
    for (const std::string &Macro : Flags.Macros)
      if (Macro.size() < 3 || Macro[0] != '-')
        std::abort();
    for (const IncludeDirectory &Each : Flags.Includes)
      if (!Each.Path.starts_with('/'))
        std::abort();
  }
  return 0;
}
