// What a parse saw of the disk, so that a later run can tell if it still holds.

#ifndef CUDA_TIDY_FRONTEND_INPUTS_H
#define CUDA_TIDY_FRONTEND_INPUTS_H

#include "memo/Record.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace cudatidy::frontend {

enum class PathKind : std::uint8_t { Missing, Directory, File };

struct Observation {
  PathKind Kind = PathKind::Missing;
  std::uint64_t ContentHash = 0;
  /// Changes whenever the content does, and spares reading it. Zero for a file
  /// so new that a second change could fall in the same tick of the clock.
  std::uint64_t Stamp = 0;
};

/// A path as it is now, without the hash.
Observation observe(llvm::StringRef Path);

/// Tells one build of this program from another.
std::string programIdentity();

/// The disk as it is now. Looks at each path once.
class DiskState {
public:
  bool agreesWith(llvm::StringRef Path, const Observation &Then);

private:
  llvm::StringMap<Observation> Now;
};

class Inputs {
public:
  void note(llvm::StringRef Path, const Observation &Seen);
  void add(const Inputs &Other);
  bool contains(llvm::StringRef Path) const { return Paths.contains(Path); }
  void forget(llvm::StringRef Path) { Paths.erase(Path); }

  /// A hash of the contents of all files but one.
  std::uint64_t hashWithout(llvm::StringRef Path) const;
  /// False if a file changed between two readings.
  bool isConsistent() const { return IsConsistent; }

  void write(memo::RecordWriter &Out) const;
  /// Gives nothing if any of them has changed since.
  static std::optional<Inputs> readIfCurrent(memo::RecordReader &In,
                                             DiskState &Disk);

private:
  llvm::StringMap<Observation> Paths;
  bool IsConsistent = true;
};

} // namespace cudatidy::frontend

#endif
