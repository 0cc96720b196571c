// What lets the next parse of a file get further than the last.

#ifndef CUDA_TIDY_FRONTEND_RECOVERY_REPAIRS_H
#define CUDA_TIDY_FRONTEND_RECOVERY_REPAIRS_H

#include "memo/Record.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cudatidy::frontend {

/// Text that takes the place of as much other text, so that all else keeps its
/// line and column. Only the parser sees it.
struct Overwrite {
  unsigned Offset = 0;
  std::string Text;
};

/// By path, in the order in which they apply.
using Overwrites = std::map<std::string, std::vector<Overwrite>, std::less<>>;

/// Guesses at what the names are that no header has declared.
struct Repairs {
  std::set<std::string, std::less<>> Types;
  /// From a name to the rest of its `#define`.
  std::map<std::string, std::string, std::less<>> Macros;
  Overwrites Edits;

  size_t size() const;
  /// Declares the types and macros.
  std::string header() const;

  void write(memo::RecordWriter &Out) const;
  static Repairs read(memo::RecordReader &In);
};

} // namespace cudatidy::frontend

#endif
