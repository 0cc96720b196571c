#include "api/Catalog.h"

namespace cudatidy::api {

struct Catalog::Implementation {};

Catalog::Catalog(UserFunctions) {}
Catalog::~Catalog() = default;
const Function *Catalog::describe(const clang::FunctionDecl &) {
  return nullptr;
}
const Function *Catalog::describe(llvm::StringRef, unsigned) { return nullptr; }
bool Catalog::takesOwnership(llvm::StringRef) const { return false; }

} // namespace cudatidy::api
