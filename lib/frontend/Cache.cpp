// An entry is its bulk, a record of its inputs and details, and a trailer.

#include "frontend/Cache.h"
#include "frontend/Paths.h"
#include "program/PrivateFile.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <cstring>
#include <sys/file.h>
#include <tuple>
#include <unistd.h>
#include <utime.h>

using namespace llvm;

namespace cudatidy::frontend {

namespace {
struct Trailer {
  std::uint64_t BulkSize, BulkHash, RecordHash;
};
} // namespace

/// llvm::pruneCache deletes no file that is named otherwise.
static constexpr StringLiteral Prefix = "llvmcache-";
/// Each has its own share of the room. Otherwise the large headers of a big
/// project would push out its small results within one run.
static constexpr StringLiteral Results = "results", Headers = "headers",
                               Summaries = "summaries", Notes = "notes";

CacheEntry CacheEntry::make(Inputs Read, StringRef Bulk, StringRef Details) {
  auto Storage =
      WritableMemoryBuffer::getNewUninitMemBuffer(Bulk.size() + Details.size());
  copy(Details, copy(Bulk, Storage->getBufferStart()));
  StringRef Both(Storage->getBufferStart(), Storage->getBufferSize());
  return {std::move(Read), Both.take_front(Bulk.size()),
          Both.drop_front(Bulk.size()), xxh3_64bits(Bulk), std::move(Storage)};
}

std::string Cache::defaultDirectory() {
  SmallString<128> Base;
  return sys::path::cache_directory(Base) && sys::path::is_absolute(Base)
             ? joinPath(Base, "cuda-tidy")
             : "";
}

Expected<Cache> Cache::open(StringRef Directory, std::uint64_t MaxBytes) {
  sys::fs::file_status Status;
  std::error_code Problem = sys::fs::create_directories(
      Directory, /*IgnoreExisting=*/true, sys::fs::owner_all);
  if (!Problem)
    Problem = sys::fs::status(Directory, Status);
  if (Problem)
    return failure("cannot create '" + Directory + "': " + Problem.message());
  if (!sys::fs::is_directory(Status))
    return failure("'" + Directory + "' is not a directory");
  if (Status.getUser() != ::geteuid() ||
      (Status.permissions() & sys::fs::others_write))
    return failure("other users can write to '" + Directory + "'");
  // A read-only cache is still worth reading.
  for (StringRef Folder : {Results, Headers, Notes})
    std::ignore =
        sys::fs::create_directory(joinPath(Directory, Folder),
                                  /*IgnoreExisting=*/true, sys::fs::owner_all);
  Cache Opened;
  Opened.Directory = absolutePath(Directory);
  Opened.MaxBytes = MaxBytes;
  Opened.Program = programIdentity();
  return Opened;
}

std::string Cache::pathOf(StringRef Folder, StringRef Key) const {
  XXH128_hash_t Hash =
      xxh3_128bits(arrayRefFromStringRef((Program + Key).str()));
  return joinPath(Directory,
                  (Folder + "/" + Prefix + utohexstr(Hash.high64, true, 16) +
                   utohexstr(Hash.low64, true, 16))
                      .str());
}

std::optional<CacheEntry> Cache::load(const std::string &Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || Status.getUser() != ::geteuid())
    return std::nullopt;
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File || (*File)->getBufferSize() < sizeof(Trailer))
    return std::nullopt;
  StringRef Body = (*File)->getBuffer().drop_back(sizeof(Trailer));
  Trailer Sums{};
  std::memcpy(&Sums, Body.end(), sizeof(Sums));
  StringRef Bulk = Body.take_front(Sums.BulkSize);
  StringRef Record = Body.substr(Sums.BulkSize);
  if (xxh3_64bits(Record) != Sums.RecordHash)
    return std::nullopt;
  memo::RecordReader In(Record);
  std::optional<Inputs> Read = Inputs::readIfCurrent(In, Disk);
  if (!Read || xxh3_64bits(Bulk) != Sums.BulkHash)
    return std::nullopt;
  ::utime(Path.c_str(), nullptr); // Trimming goes by the time of last use.
  return CacheEntry{std::move(*Read), Bulk, In.text(), Sums.BulkHash,
                    std::move(*File)};
}

static void store(const std::string &Path, const CacheEntry &Entry) {
  if (!Entry.Read.isConsistent())
    return;
  memo::RecordWriter Record;
  Entry.Read.write(Record);
  Record.text(Entry.Details);
  Trailer Sums{Entry.Bulk.size(), Entry.BulkHash, xxh3_64bits(Record.bytes())};
  program::writePrivately(
      Path, {Entry.Bulk, Record.bytes(),
             StringRef(reinterpret_cast<const char *>(&Sums), sizeof(Sums))});
}

std::optional<CacheEntry> Cache::loadResult(StringRef Key) {
  return load(pathOf(Results, Key));
}

void Cache::storeResult(StringRef Key, const CacheEntry &Entry) const {
  store(pathOf(Results, Key), Entry);
}

std::string Cache::loadNotes(StringRef Key) {
  const std::optional<CacheEntry> Found = load(pathOf(Notes, Key));
  return Found ? Found->Bulk.str() : "";
}

void Cache::storeNotes(StringRef Key, StringRef Bytes) const {
  store(pathOf(Notes, Key), CacheEntry::make({}, Bytes, ""));
}

CacheEntry Cache::precompiled(StringRef Key, function_ref<CacheEntry()> Make) {
  std::string Path = pathOf(Headers, Key);
  if (std::optional<CacheEntry> Found = load(Path))
    return std::move(*Found);

  // The lock only saves work, and ends with its process however that ends.
  std::string LockPath = Path + ".lock";
  int Lock = -1;
  if (!sys::fs::openFileForWrite(LockPath, Lock, sys::fs::CD_OpenAlways,
                                 sys::fs::OF_None, program::PrivateFile))
    ::flock(Lock, LOCK_EX);
  scope_exit Release([&] {
    ::unlink(LockPath.c_str());
    ::close(Lock);
  });
  if (std::optional<CacheEntry> Found = load(Path))
    return std::move(*Found);
  CacheEntry Made = Make();
  store(Path, Made);
  return Made;
}

void Cache::trim() const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MaxBytes / 8;
  pruneCache(joinPath(Directory, Results), Policy);
  pruneCache(joinPath(Directory, Summaries), Policy);
  Policy.MaxSizeBytes = MaxBytes / 16;
  pruneCache(joinPath(Directory, Notes), Policy);
  Policy.MaxSizeBytes = MaxBytes - (5 * Policy.MaxSizeBytes);
  pruneCache(joinPath(Directory, Headers), Policy);
}

} // namespace cudatidy::frontend
