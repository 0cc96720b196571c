// The findings that a project has accepted for now.

#ifndef CUDA_TIDY_REPORT_BASELINE_H
#define CUDA_TIDY_REPORT_BASELINE_H

#include "report/Finding.h"
#include "report/Outline.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <compare>
#include <string>
#include <vector>

namespace cudatidy::report {

/// Findings given to a baseline have anchors, and paths relative to the root.
class Baseline {
public:
  /// One finding, told by its code so that it may move and be reworded.
  struct Entry {
    std::string File, Function, Check, Code, Previous;
    auto operator<=>(const Entry &) const = default;
  };

  static Baseline of(llvm::ArrayRef<Finding> Findings);
  static llvm::Expected<Baseline> parse(llvm::StringRef Text);
  void write(llvm::raw_ostream &Out) const;

  /// Which of Findings are accepted. An entry accepts at most one.
  llvm::BitVector accepts(llvm::ArrayRef<Finding> Findings,
                          Outlines &Sources) const;

  bool operator==(const Baseline &) const = default;

private:
  std::vector<Entry> Entries;
};

} // namespace cudatidy::report

#endif
