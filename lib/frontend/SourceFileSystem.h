// The disk as Clang gets to see it.

#ifndef CUDA_TIDY_FRONTEND_SOURCEFILESYSTEM_H
#define CUDA_TIDY_FRONTEND_SOURCEFILESYSTEM_H

#include "frontend/Command.h"
#include "frontend/Inputs.h"
#include "frontend/recovery/Repairs.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>
#include <string>

namespace cudatidy::frontend {

/// An empty folder. On the include path, it shows which names are sought.
inline constexpr llvm::StringLiteral ProbeDirectory = "/.cuda-tidy/probe";

/// Decodes source files, has the support files, and notes what is looked at.
class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  explicit SourceFileSystem(Overwrites Edits = {});

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }

  /// Path is in the support directory, and Bytes outlive this object.
  void addVirtualFile(llvm::StringRef Path, llvm::StringRef Bytes);

  /// Gives Path these bytes, whatever the disk has there.
  void replace(llvm::StringRef Path, llvm::StringRef Bytes);

  /// This file system with the aliases in effect.
  llvm::IntrusiveRefCntPtr<FileSystem> with(const FileAliases &Aliases);
  /// With all that What needs, which must outlive this object.
  llvm::IntrusiveRefCntPtr<FileSystem> with(const Command &What);

  /// Clang's parser gets the edits, and each launch with its brackets closed
  /// up. This puts the text back as it was written, in place, for all that
  /// reads it afterwards.
  void restoreText();

  const Inputs &inputs() const { return Seen; }
  const std::set<std::string> &probedNames() const { return Probed; }

private:
  /// Each is read once, so Clang and the cache see the same content.
  struct Node {
    llvm::ErrorOr<llvm::vfs::Status> Status =
        std::errc::no_such_file_or_directory;
    std::unique_ptr<llvm::MemoryBuffer> Text;
    /// Empty unless Text differs from it.
    std::string AsWritten;
  };

  void decode(llvm::StringRef Path, Node &File);
  const Node &lookUp(const std::string &Path);

  Overwrites Edits;
  llvm::vfs::InMemoryFileSystem Virtual;
  llvm::StringMap<Node> Nodes;
  Inputs Seen;
  std::set<std::string> Probed;
  bool IsRestored = false;
};

} // namespace cudatidy::frontend

#endif
