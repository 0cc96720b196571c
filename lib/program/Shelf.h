// The folder of summaries that cuda-tidy fills, and that cuda-clangd and the
// plugin only read.

#ifndef CUDA_TIDY_PROGRAM_SHELF_H
#define CUDA_TIDY_PROGRAM_SHELF_H

#include "program/Index.h"
#include <optional>

namespace cudatidy::program {

/// Any number of processes may share one. What is damaged, or is in another
/// build's format, counts as absent; what cannot be written is left out.
class Shelf {
public:
  /// \p CacheDirectory is cuda-tidy's.
  explicit Shelf(llvm::StringRef CacheDirectory);

  const std::string &folder() const { return Folder; }

  void putIndex(llvm::StringRef Root, llvm::ArrayRef<IndexedFile> Files) const;
  std::optional<std::vector<IndexedFile>> index(llvm::StringRef Root) const;

  /// \p Sources are the project's files that went into it.
  void putSummary(const Summary &Made,
                  llvm::ArrayRef<std::string> Sources) const;
  /// With \p ChecksSources, null if one of those has changed.
  std::unique_ptr<Summary> summary(llvm::StringRef File,
                                   bool ChecksSources) const;

  /// Links what is at hand into the tree of a file. Parses nothing. Returns
  /// the Selection::digest of that.
  std::uint64_t linkInto(clang::ASTContext &Context,
                         llvm::StringRef File) const;

private:
  std::string pathOf(llvm::StringRef Key) const;
  void put(llvm::StringRef Key, llvm::StringRef Bytes) const;
  std::optional<std::string> get(llvm::StringRef Key) const;

  std::string Folder;
};

} // namespace cudatidy::program

#endif
