// The lines that differ from an earlier revision.

#ifndef CUDA_TIDY_REPORT_DIFF_H
#define CUDA_TIDY_REPORT_DIFF_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace cudatidy::report {

/// A run of changed lines.
struct Change {
  /// The first added line in the new file, or the line after a pure removal.
  unsigned Line = 0;
  std::vector<std::string> Removed, Added;

  bool operator==(const Change &) const = default;
};

struct FileChanges {
  /// Git does not track the file yet, so all of it is new.
  bool IsUntracked = false;
  std::vector<Change> Changes;

  bool touches(unsigned Line) const;
};

/// By the file's new name.
using Diff = std::map<std::string, FileChanges>;

/// Reads git's unified diff, with the prefixes `a/` and `b/`.
llvm::Expected<Diff> parseDiff(llvm::StringRef Text);

/// What the work tree that holds Root has changed since it left Revision. File
/// names are relative to Root where they lie inside it.
llvm::Expected<Diff> changesSince(llvm::StringRef Revision,
                                  llvm::StringRef Root);

} // namespace cudatidy::report

#endif
