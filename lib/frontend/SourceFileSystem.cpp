#include "frontend/SourceFileSystem.h"
#include "frontend/Paths.h"
#include "frontend/SpacedLaunches.h"
#include "frontend/SupportFiles.h"
#include "frontend/Text.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy::frontend {

namespace {

class OpenFile : public vfs::File {
public:
  OpenFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBuffer(Text, Name.str());
  }

private:
  vfs::Status Status;
  StringRef Text;
};

} // namespace

SourceFileSystem::SourceFileSystem(Overwrites Edits)
    : ProxyFileSystem(vfs::getRealFileSystem()), Edits(std::move(Edits)) {
  for (const SupportFile &Each : supportFiles())
    addVirtualFile(joinPath(VirtualSupportDirectory, Each.Name), Each.Text);
  addVirtualFile(joinPath(ProbeDirectory, ".empty"), "");
}

void SourceFileSystem::addVirtualFile(StringRef Path, StringRef Bytes) {
  Virtual.addFileNoOwn(Path, /*ModificationTime=*/0, {Bytes, Path});
}

void SourceFileSystem::replace(StringRef Path, StringRef Bytes) {
  Node &File = Nodes[Path];
  File.Status =
      vfs::Status(Path, vfs::getNextVirtualUniqueID(), {}, 0, 0, Bytes.size(),
                  sys::fs::file_type::regular_file, sys::fs::all_read);
  File.Text = MemoryBuffer::getMemBufferCopy(Bytes);
  decode(Path, File);
}

IntrusiveRefCntPtr<vfs::FileSystem>
SourceFileSystem::with(const FileAliases &Aliases) {
  return vfs::RedirectingFileSystem::create(Aliases, /*UseExternalNames=*/true,
                                            this)
      .release();
}

IntrusiveRefCntPtr<vfs::FileSystem>
SourceFileSystem::with(const Command &What) {
  for (const GeneratedHeader &Each : What.Closure.Generated)
    addVirtualFile(Each.pathIn(VirtualSupportDirectory), Each.Text);
  return with(What.aliases());
}

void SourceFileSystem::decode(StringRef Path, Node &File) {
  if (auto Decoded = decodeSource(File.Text->getBuffer()))
    File.Text = MemoryBuffer::getMemBufferCopy(*Decoded);
  std::optional<std::string> Edited = closeUpLaunches(File.Text->getBuffer());
  if (auto InFile = Edits.find(Path); InFile != Edits.end()) {
    if (!Edited)
      Edited = File.Text->getBuffer();
    // The file may have been cut short since the last parse.
    for (const auto &[Offset, Text] : InFile->second)
      if (Offset + Text.size() <= Edited->size())
        Edited->replace(Offset, Text.size(), Text);
  }
  if (Edited && !IsRestored) {
    File.AsWritten = File.Text->getBuffer();
    File.Text = MemoryBuffer::getMemBufferCopy(*Edited);
  }
  File.Status =
      vfs::Status::copyWithNewSize(*File.Status, File.Text->getBufferSize());
}

void SourceFileSystem::restoreText() {
  IsRestored = true;
  for (const Node &File : make_second_range(Nodes))
    if (!File.AsWritten.empty())
      copy(File.AsWritten, const_cast<char *>(File.Text->getBufferStart()));
}

const SourceFileSystem::Node &
SourceFileSystem::lookUp(const std::string &Path) {
  auto [Known, IsNew] = Nodes.try_emplace(Path);
  Node &Found = Known->second;
  if (!IsNew)
    return Found;
  Observation Now = observe(Path);
  if (Now.Kind != PathKind::Missing)
    Found.Status = ProxyFileSystem::status(Path);
  if (Now.Kind == PathKind::File && Found.Status) {
    auto Bytes = MemoryBuffer::getFile(Path);
    if (Bytes) {
      Found.Text = std::move(*Bytes);
      Now.ContentHash = xxh3_64bits(Found.Text->getBuffer());
      decode(Path, Found);
    } else {
      Found.Status = Bytes.getError();
    }
  }
  Seen.note(Path, Now);
  return Found;
}

ErrorOr<vfs::Status> SourceFileSystem::status(const Twine &Path) {
  std::string Name = Path.str();
  if (!isWithin(Name, VirtualSupportDirectory))
    return lookUp(Name).Status;
  if (Name.size() <= ProbeDirectory.size() || !isWithin(Name, ProbeDirectory))
    return Virtual.status(Name);
  Probed.insert(Name.substr(ProbeDirectory.size() + 1));
  // Or Clang would not ask for the names inside it.
  return vfs::Status(Name, vfs::getNextVirtualUniqueID(), {}, 0, 0, 0,
                     sys::fs::file_type::directory_file, sys::fs::all_read);
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFileSystem::openFileForRead(const Twine &Path) {
  std::string Name = Path.str();
  ErrorOr<vfs::Status> Status = status(Name);
  if (!Status)
    return Status.getError();
  if (Status->isDirectory())
    return std::errc::is_a_directory;
  if (isWithin(Name, VirtualSupportDirectory))
    return Virtual.openFileForRead(Name);
  return std::make_unique<OpenFile>(*Status, lookUp(Name).Text->getBuffer());
}

} // namespace cudatidy::frontend
