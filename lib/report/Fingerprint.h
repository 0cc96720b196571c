// Names by which code-scanning services follow a finding from commit to commit.

#ifndef CUDA_TIDY_REPORT_FINGERPRINT_H
#define CUDA_TIDY_REPORT_FINGERPRINT_H

#include "report/Finding.h"
#include "llvm/ADT/StringMap.h"
#include <string>

namespace cudatidy::report {

/// Hashes a finding's check, file, function and line of code, but neither its
/// line number nor its wording. Findings alike in all four are numbered.
class Fingerprints {
public:
  std::string next(const Finding &Found);

private:
  llvm::StringMap<unsigned> Seen;
};

} // namespace cudatidy::report

#endif
