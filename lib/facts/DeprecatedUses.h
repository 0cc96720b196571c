// Finds where the project uses deprecated or removed CUDA API.

#ifndef CUDA_TIDY_FACTS_DEPRECATEDUSES_H
#define CUDA_TIDY_FACTS_DEPRECATEDUSES_H

#include "api/Deprecated.h"
#include "facts/Unit.h"

namespace cudatidy::facts {

struct DeprecatedUse {
  /// A row of the table, or one made from the header's own attribute.
  api::Deprecation What;
  llvm::StringRef Name;
  /// Always in a file, so that a macro's body is one place however often it is
  /// expanded.
  clang::SourceLocation Place;
  /// Whether the token there is the name itself, and not a macro for it.
  bool IsSpelledOut = false;
  /// How many later uses in the file this one stands for.
  unsigned MoreInFile = 0;
};

/// One use for each place. Of a type, or of a library's deprecated functions,
/// only the first in each file.
std::vector<DeprecatedUse> findDeprecatedUses(const Unit &Unit);

} // namespace cudatidy::facts

#endif
