#include "program/Shelf.h"
#include "memo/Record.h"
#include "program/PrivateFile.h"
#include "program/Selection.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <tuple>

using namespace llvm;

namespace cudatidy::program {

Shelf::Shelf(StringRef CacheDirectory)
    : Folder((CacheDirectory + "/summaries").str()) {}

// llvm::pruneCache deletes no file that is named otherwise.
std::string Shelf::pathOf(StringRef Key) const {
  return Folder + "/llvmcache-" +
         utohexstr(xxh3_64bits((CUDA_TIDY_SUMMARY_FORMAT + Key).str()), true,
                   16);
}

void Shelf::put(StringRef Key, StringRef Bytes) const {
  std::ignore = sys::fs::create_directory(Folder, /*IgnoreExisting=*/true,
                                          sys::fs::owner_all);
  memo::RecordWriter Sealed;
  Sealed.text(Key).number(xxh3_64bits(Bytes)).text(Bytes);
  writePrivately(pathOf(Key), {Sealed.bytes()});
}

std::optional<std::string> Shelf::get(StringRef Key) const {
  const auto File = MemoryBuffer::getFile(pathOf(Key));
  if (!File)
    return std::nullopt;
  memo::RecordReader In((*File)->getBuffer());
  const StringRef StoredKey = In.text();
  const std::uint64_t Sum = In.number();
  const StringRef Bytes = In.text();
  if (StoredKey != Key || xxh3_64bits(Bytes) != Sum)
    return std::nullopt;
  return Bytes.str();
}

void Shelf::putIndex(StringRef Root, ArrayRef<IndexedFile> Files) const {
  put(("index " + Root).str(), encodeFiles(Files));
}

std::optional<std::vector<IndexedFile>> Shelf::index(StringRef Root) const {
  const std::optional<std::string> Bytes = get(("index " + Root).str());
  return Bytes ? std::optional(decodeFiles(*Bytes)) : std::nullopt;
}

static std::uint64_t hashOfFiles(ArrayRef<std::string> Paths) {
  memo::RecordWriter All;
  for (const std::string &Path : Paths) {
    const auto File = MemoryBuffer::getFile(Path);
    All.number(File ? xxh3_64bits((*File)->getBuffer()) : 0);
  }
  return xxh3_64bits(All.bytes());
}

void Shelf::putSummary(const Summary &Made,
                       ArrayRef<std::string> Sources) const {
  memo::RecordWriter Out;
  Out.texts(Sources).number(hashOfFiles(Sources)).text(Made.bytes());
  put(Made.file(), Out.bytes());
}

std::unique_ptr<Summary> Shelf::summary(StringRef File,
                                        bool ChecksSources) const {
  const std::optional<std::string> Bytes = get(File);
  if (!Bytes)
    return nullptr;
  memo::RecordReader In(*Bytes);
  const std::vector<std::string> Sources = In.texts();
  if (const std::uint64_t Then = In.number();
      ChecksSources && Then != hashOfFiles(Sources))
    return nullptr;
  return std::make_unique<Summary>(File.str(), In.text().str());
}

std::uint64_t Shelf::linkInto(clang::ASTContext &Context,
                              StringRef File) const {
  std::optional<std::vector<IndexedFile>> Files;
  for (StringRef Root = File; !Files && !Root.empty();) {
    Root = sys::path::parent_path(Root);
    Files = index(Root);
  }
  if (!Files)
    return 0;
  const Index Project(*Files);
  const Summary Own(File.str(), summarise(Context));
  std::vector<std::unique_ptr<Summary>> Loaded;
  const Selection Chosen = select(Own, Project, [&](StringRef Other) {
    return Loaded.emplace_back(summary(Other, true)).get();
  });
  link(Chosen, Context);
  return Chosen.digest();
}

} // namespace cudatidy::program
