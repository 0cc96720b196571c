// Any text can be read as a diff, and as the source file that it changes.

#include "report/Diff.h"
#include "report/Outline.h"
#include <cstdint>
#include <cstdlib>

using namespace cudatidy::report;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data, size_t Size) {
  const llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  const Outline Source(Text);
  for (const auto &[File, Edits] :
       llvm::expectedToOptional(parseDiff(Text)).value_or(Diff()))
    for (const Change &Edit : Edits.Changes)
      if (Edits.touches(Edit.Line) ? Source.functionAt(Edit.Line) > Edit.Line
                                   : !Edit.Added.empty())
        std::abort();
  return 0;
}
