// A folder of entries that stay valid as long as their inputs do.

#ifndef CUDA_TIDY_FRONTEND_CACHE_H
#define CUDA_TIDY_FRONTEND_CACHE_H

#include "frontend/Inputs.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace cudatidy::frontend {

struct CacheEntry {
  Inputs Read;
  /// Both lie in Storage. Bulk is aligned for Clang to use in place.
  llvm::StringRef Bulk, Details;
  std::uint64_t BulkHash = 0;
  std::shared_ptr<llvm::MemoryBuffer> Storage;

  static CacheEntry make(Inputs Read, llvm::StringRef Bulk,
                         llvm::StringRef Details);
};

/// Any number of processes may share one. What cannot be read is a miss, and
/// what cannot be written is left out.
class Cache {
public:
  /// Fails if others than the user could write to Directory.
  static llvm::Expected<Cache> open(llvm::StringRef Directory,
                                    std::uint64_t MaxBytes);

  /// Under XDG_CACHE_HOME or ~/.cache.
  static std::string defaultDirectory();

  // A key is any text that names all that the entry depends on, files apart.

  std::optional<CacheEntry> loadResult(llvm::StringRef Key);
  void storeResult(llvm::StringRef Key, const CacheEntry &Entry) const;

  /// What an analysis leaves for the next one of its file; empty if nothing.
  std::string loadNotes(llvm::StringRef Key);
  void storeNotes(llvm::StringRef Key, llvm::StringRef Bytes) const;

  /// Of all processes that want the same one, one makes it and the rest wait.
  CacheEntry precompiled(llvm::StringRef Key,
                         llvm::function_ref<CacheEntry()> Make);

  /// Deletes the entries longest unused until the rest fit.
  void trim() const;

  DiskState &disk() { return Disk; }

private:
  std::string pathOf(llvm::StringRef Folder, llvm::StringRef Key) const;
  std::optional<CacheEntry> load(const std::string &Path);

  std::string Directory;
  std::uint64_t MaxBytes = 0;
  std::string Program;
  DiskState Disk;
};

} // namespace cudatidy::frontend

#endif
