// clangd with the checks linked in. lib/editor has the differences.

#include "frontend/SupportFiles.h"
#include <string>
#include <vector>

namespace clang::clangd {
int clangdMain(int Count, char **Arguments);
} // namespace clang::clangd

int main(int Count, char **Given) {
  // Outside LLVM's own tree, clangd would look for its headers in vain.
  std::string Resources =
      "--resource-dir=" + cudatidy::frontend::resourceDirectory();
  std::vector<char *> Arguments(Given, Given + Count + 1);
  Arguments.insert(Arguments.begin() + 1, Resources.data());
  return clang::clangd::clangdMain(Count + 1, Arguments.data());
}
