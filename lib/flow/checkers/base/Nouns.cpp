#include "flow/checkers/base/Nouns.h"
#include "facts/Call.h"
#include "models/Catalog.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

std::string nameOfCall(const Expr &Call) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Call))
    return "'" + Construct->getConstructor()->getNameAsString() + "'";
  if (isa<CXXDeleteExpr>(Call))
    return "'delete'";
  const std::optional<facts::Call> Viewed = facts::asCall(Call);
  std::string Name = Viewed ? models::normalizeName(Viewed->Name).str() : "";
  if (Name.empty() && Viewed && Viewed->Callee)
    Name = Viewed->Callee->getNameAsString();
  if (isa<CUDAKernelCallExpr>(Call))
    return Name.empty() ? "the kernel" : "kernel '" + Name + "'";
  return Name.empty() ? "the call" : "'" + Name + "'";
}

std::string nounOf(const Origin &From) {
  switch (From.Kind) {
  case models::Resource::HostMemory:
    return "pageable host memory";
  case models::Resource::DeviceMemory:
    return "device memory";
  case models::Resource::PinnedMemory:
    return "pinned host memory";
  case models::Resource::ManagedMemory:
    return "managed memory";
  default:
    return From.Allocator && !From.Allocator->Noun.empty()
               ? From.Allocator->Noun.str()
               : "handle";
  }
}

} // namespace cudatidy::flow
