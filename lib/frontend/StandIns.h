// Lets a parse go on past headers that are missing.

#ifndef CUDA_TIDY_FRONTEND_STANDINS_H
#define CUDA_TIDY_FRONTEND_STANDINS_H

#include "clang/Lex/PPCallbacks.h"
#include <set>
#include <string>

namespace cudatidy::frontend {

/// Takes each missing header for an empty one. Left alone, Clang would skip all
/// later includes and instantiate no more templates.
class StandIns : public clang::PPCallbacks {
public:
  explicit StandIns(std::set<std::string> *Missing = nullptr)
      : Missing(Missing) {}

  bool FileNotFound(llvm::StringRef Name) override {
    if (Missing)
      Missing->insert(Name.str());
    return true;
  }

private:
  std::set<std::string> *Missing;
};

} // namespace cudatidy::frontend

#endif
