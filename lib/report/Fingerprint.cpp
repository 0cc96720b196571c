#include "report/Fingerprint.h"
#include "report/Outline.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cudatidy::report {

std::string Fingerprints::next(const Finding &Found) {
  const std::string Identity = join_items(
      '\n', Found.Check, Found.Where.File, squeeze(Found.Context.Function),
      squeeze(codeOf(Found.Where.LineText)));
  const std::string Numbered = Identity + '\n' + utostr(Seen[Identity]++);
  const auto Hash = SHA256::hash(arrayRefFromStringRef(Numbered));
  return toHex(ArrayRef(Hash).take_front(16), /*LowerCase=*/true);
}

} // namespace cudatidy::report
