// Keeps what each analysis in an editor leaves for the next one of its file.

#ifndef CUDA_TIDY_CHECKS_EDITORNOTES_H
#define CUDA_TIDY_CHECKS_EDITORNOTES_H

#include "memo/Memory.h"
#include "clang/Lex/Preprocessor.h"
#include <list>
#include <mutex>

namespace cudatidy {

/// For the few files that were analysed last. Any thread may use it.
class EditorNotes {
public:
  /// Empty if there are none.
  std::string take(llvm::StringRef File);
  void keep(std::string File, std::string Bytes);

private:
  std::mutex Lock;
  /// The latest first.
  std::list<std::pair<std::string, std::string>> Files;
};

/// A hash of the preamble, of the macros of the command line, and of every file
/// that was read besides the main one.
uint64_t hashOfHeaders(const clang::Preprocessor &PP);

} // namespace cudatidy

#endif
