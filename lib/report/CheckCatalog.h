// What is known about each check apart from its code.

#ifndef CUDA_TIDY_REPORT_CHECKCATALOG_H
#define CUDA_TIDY_REPORT_CHECKCATALOG_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy::report {

struct CheckInfo {
  llvm::StringRef Name;
  llvm::StringRef Summary;
  bool IsOptIn = false;
};

/// Every check, worst kind of fault first.
llvm::ArrayRef<CheckInfo> allChecks();

/// The manual page of a check in Markdown; empty for a check that is not ours.
llvm::StringRef pageOf(llvm::StringRef Check);

} // namespace cudatidy::report

#endif
