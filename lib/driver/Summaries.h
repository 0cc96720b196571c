// The summaries of one run: from its workers, or from the cache.

#ifndef CUDA_TIDY_DRIVER_SUMMARIES_H
#define CUDA_TIDY_DRIVER_SUMMARIES_H

#include "driver/Workspace.h"
#include "program/Selection.h"

namespace cudatidy::driver {

class Summaries {
public:
  explicit Summaries(Workspace &Disk) : Disk(Disk) {}

  /// As program::SummarySource. Work spares planning the file again.
  std::optional<const program::Summary *> of(llvm::StringRef File,
                                             const Job *Work = nullptr);

  program::Selection selectFor(const program::Summary &Own);

  /// In a worker: summarises a parsed file, and leaves that in the cache.
  const program::Summary &make(const frontend::Command &Parsed,
                               clang::ASTContext &Context,
                               const frontend::Inputs &Read);

  /// Takes what a worker has made.
  const program::Summary &add(llvm::StringRef File, std::string Bytes);
  /// For a worker that waits: what a selection was made from.
  std::string pack(const program::Selection &Chosen) const;
  /// In that worker. False if it was sent nothing.
  bool take(llvm::StringRef Packed);
  /// With no reason, the run may parse no more files.
  void giveUp(llvm::StringRef File, std::string Reason);
  /// Looks in the cache again, for what a worker left there before it failed.
  void reload(llvm::StringRef File);

  /// Says in the result what its selection had to do without.
  void noteGaps(const program::Selection &Chosen, FileResult &Result) const;

private:
  struct Entry {
    std::unique_ptr<program::Summary> Made;
    std::optional<std::string> Failure;
  };

  std::unique_ptr<program::Summary> load(const frontend::Command &Parse);

  Workspace &Disk;
  llvm::StringMap<Entry> Known;
};

} // namespace cudatidy::driver

#endif
