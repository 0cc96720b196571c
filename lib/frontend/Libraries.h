// The libraries that CUDA code is commonly written with, and their stand-ins.

#ifndef CUDA_TIDY_FRONTEND_LIBRARIES_H
#define CUDA_TIDY_FRONTEND_LIBRARIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy::frontend {

struct Library {
  llvm::StringRef Name;
  /// A header by which an include directory is known to hold the library.
  llvm::StringRef Marker;
  /// Patterns for its include directories, below a Python package folder and
  /// below a prefix such as /usr.
  std::vector<llvm::StringRef> InPackages, InPrefix;
  /// The start of a header's name, and the file in fallback/stand-ins that
  /// stands in for it. The first that fits counts.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> StandIns;
  /// Its stand-ins are for C as well as C++.
  bool ServesC = false;
  /// Its real headers are of no use without Python's.
  bool NeedsPython = false;
  /// A folder beside its headers with copies of the toolkit's, which it needs
  /// in their place. Only the build's flags can put those first.
  llvm::StringRef OwnToolkit = {};
};

llvm::ArrayRef<Library> libraries();

struct LibraryHeader {
  const Library *Owner;
  /// Relative to the support directory.
  std::string StandIn;
};

/// What is known of the header that an `#include` calls Name.
std::optional<LibraryHeader> libraryHeader(llvm::StringRef Name);

/// Whether Directory is where a library has its headers.
bool holdsLibrary(llvm::StringRef Directory);

/// Whether Directory holds a library that does not compile before C++20.
bool demandsCxx20(llvm::StringRef Directory);

/// The library's include directories in the active Python or conda environment
/// or in a usual place. Runs nothing.
std::vector<std::string> findInstalled(const Library &Wanted);

} // namespace cudatidy::frontend

#endif
