#include "frontend/Inputs.h"
#include "frontend/SupportFiles.h"
#include "frontend/Text.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/xxhash.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;

namespace cudatidy::frontend {

/// The coarsest clock among file systems, FAT's, ticks this often.
static constexpr int TickSeconds = 2;

// LLVM's status lacks ctime, the one time that programs cannot set back.
static std::uint64_t stampOf(const struct stat &Status) {
  return xxh3_64bits(memo::RecordWriter()
                         .number(Status.st_ino)
                         .number(Status.st_size)
                         .number(Status.st_mtim.tv_sec)
                         .number(Status.st_mtim.tv_nsec)
                         .number(Status.st_ctim.tv_sec)
                         .number(Status.st_ctim.tv_nsec)
                         .bytes());
}

Observation observe(StringRef Path) {
  struct stat Status{};
  if (::stat(Path.str().c_str(), &Status) != 0)
    return {};
  if (S_ISDIR(Status.st_mode))
    return {PathKind::Directory};
  if (!S_ISREG(Status.st_mode))
    return {};
  bool IsSettled = Status.st_ctim.tv_sec + TickSeconds < std::time(nullptr);
  return {PathKind::File, 0, IsSettled ? stampOf(Status) : 0};
}

std::string programIdentity() {
  struct stat Status{};
  ::stat(executablePath().c_str(), &Status);
  return memo::RecordWriter()
      .number(Status.st_ino)
      .number(Status.st_size)
      .number(Status.st_mtim.tv_sec)
      .number(Status.st_mtim.tv_nsec)
      .text(clang::getClangFullVersion())
      .bytes();
}

bool DiskState::agreesWith(StringRef Path, const Observation &Then) {
  auto [Known, IsNew] = Now.try_emplace(Path);
  Observation &Current = Known->second;
  if (IsNew)
    Current = observe(Path);
  if (Current.Kind != PathKind::File || Then.Kind != PathKind::File)
    return Current.Kind == Then.Kind;
  if (Then.Stamp != 0 && Then.Stamp == Current.Stamp)
    return true;
  if (Current.ContentHash == 0)
    if (std::optional<std::string> Bytes = expectedToOptional(readBytes(Path)))
      Current.ContentHash = xxh3_64bits(*Bytes);
  return Current.ContentHash == Then.ContentHash;
}

void Inputs::note(StringRef Path, const Observation &Seen) {
  const Observation &First = Paths.try_emplace(Path, Seen).first->second;
  IsConsistent &=
      First.Kind == Seen.Kind && First.ContentHash == Seen.ContentHash;
}

void Inputs::add(const Inputs &Other) {
  IsConsistent &= Other.IsConsistent;
  for (const auto &[Path, Seen] : Other.Paths)
    note(Path, Seen);
}

std::uint64_t Inputs::hashWithout(StringRef Path) const {
  std::uint64_t Sum = 0;
  for (const auto &[Other, Seen] : Paths)
    if (Other != Path && Seen.Kind == PathKind::File)
      Sum += memo::RecordWriter().text(Other).number(Seen.ContentHash).hash();
  return Sum;
}

void Inputs::write(memo::RecordWriter &Out) const {
  Out.number(Paths.size());
  for (const auto &[Path, Seen] : Paths)
    Out.text(Path)
        .number(static_cast<unsigned>(Seen.Kind))
        .number(Seen.ContentHash)
        .number(Seen.Stamp);
}

std::optional<Inputs> Inputs::readIfCurrent(memo::RecordReader &In,
                                            DiskState &Disk) {
  Inputs Read;
  for (std::uint64_t Left = In.number(); Left > 0; --Left) {
    StringRef Path = In.text();
    Observation Then{static_cast<PathKind>(In.number()), In.number(),
                     In.number()};
    if (!Disk.agreesWith(Path, Then))
      return std::nullopt;
    Read.note(Path, Then);
  }
  return Read;
}

} // namespace cudatidy::frontend
