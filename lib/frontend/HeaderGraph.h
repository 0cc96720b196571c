// The system headers that a file reaches, and which of them mean the same when
// they are read ahead of the project's own text.

#ifndef CUDA_TIDY_FRONTEND_HEADERGRAPH_H
#define CUDA_TIDY_FRONTEND_HEADERGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy::frontend {

/// As they stand between angle brackets.
using HeaderNames = std::vector<std::string>;

struct HeaderGraph {
  struct Header {
    /// Zero if it was precompiled already.
    std::uint64_t Bytes = 0;
    /// The standard's and the toolkit's may be included in any order.
    bool IsOrderFree = false;
    /// It depends on the project's text before it, or would change that text.
    bool IsPinned = false;
    llvm::SmallSetVector<unsigned, 4> Includes;
    /// The headers whose macros its directives test.
    llvm::SmallSetVector<unsigned, 4> Consults;
  };

  struct ProjectHeader {
    std::string Path;
    /// The roots that are included before it.
    HeaderNames Follows;
    /// With the project's headers that it includes.
    std::uint64_t Bytes = 0;
  };

  /// Those of Names that can be read first, in that order.
  HeaderNames movable(llvm::ArrayRef<std::string> Names) const;
  HeaderNames orderFree(llvm::ArrayRef<std::string> Names) const;
  /// Those of Names that Earlier does not bring along.
  HeaderNames beyond(llvm::ArrayRef<std::string> Earlier,
                     llvm::ArrayRef<std::string> Names) const;
  /// Those of Names that add much to the ones before them.
  HeaderNames weighty(llvm::ArrayRef<std::string> Names) const;
  /// With all that they include.
  std::uint64_t bytesOf(llvm::ArrayRef<std::string> Names) const;

  std::vector<Header> Headers;
  llvm::StringMap<unsigned> ByName;
  /// What the project's own files include, in order.
  HeaderNames Roots;
  /// The first of the project's headers, other than the file's own.
  ProjectHeader Common;

private:
  /// Returns the headers that are new to Reached.
  std::vector<unsigned> reach(unsigned From, llvm::BitVector &Reached) const;
};

/// The headers to precompile for one file, ahead of its own text.
struct HeaderPlan {
  /// Other files get the same, though they may not include just the same.
  HeaderNames Shared;
  HeaderNames Rest;
  /// Then it needs none of the project's flags.
  bool IsRestOrderFree = false;
  /// The path of a project's header that other files are likely to open with.
  std::string Common;
};

/// Earlier has the shared headers of other files' plans.
HeaderPlan planHeaders(const HeaderGraph &Graph,
                       llvm::ArrayRef<HeaderNames> Earlier);

} // namespace cudatidy::frontend

#endif
