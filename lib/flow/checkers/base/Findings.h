// Gathers findings, and settles what one run alone cannot.

#ifndef CUDA_TIDY_FLOW_CHECKERS_BASE_FINDINGS_H
#define CUDA_TIDY_FLOW_CHECKERS_BASE_FINDINGS_H

#include "flow/checkers/base/Finding.h"
#include <deque>
#include <map>
#include <set>

namespace cudatidy::flow {

struct Findings {
  std::deque<Finding> Made;
  /// A checker, and the first and last place of some code.
  using Concern =
      std::tuple<TypeName, clang::SourceLocation, clang::SourceLocation>;
  /// For code that some path would fix: the text that each path that passes it
  /// needs there, or an empty one if they differ.
  std::map<Concern, std::string> Needed;
  /// The findings that only follow from another fault, by kind and place.
  std::set<std::pair<TypeName, clang::SourceLocation>> Withdrawn;

  void need(const Concern &Old, llvm::StringRef New);
  void add(Findings Other);

  /// In source order, one for each kind and place.
  std::vector<Finding> settle(const clang::SourceManager &Sources) &&;
};

} // namespace cudatidy::flow

#endif
