#include "flow/effects/Space.h"
#include "facts/Syntax.h"
#include "flow/effects/Runtime.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cudatidy::flow {

static Space spaceOf(const VarDecl &Variable) {
  if (Variable.hasLocalStorage())
    return Space::Pageable;
  const VarDecl &Latest = *Variable.getMostRecentDecl();
  if (facts::isManaged(Latest))
    return Space::Managed;
  if (facts::isOnDevice(Latest))
    return Space::DeviceVariable;
  // Outside CUDA mode the attributes are defined away.
  const bool MayHaveLostAttribute =
      !Latest.getASTContext().getLangOpts().CUDA && !Latest.getDefinition();
  return MayHaveLostAttribute || Latest.hasAttr<CUDASharedAttr>()
             ? Space::Unknown
             : Space::Pageable;
}

Space spaceOf(const Machine &M, const Symbol *Root) {
  if (!Root)
    return Space::Unknown;
  if (Root->ViewOf)
    return Space::Mapped;
  const Resource *Known = M.Now.resource(Root);
  if (placementOf(Known).RegisteredAt.isValid())
    return Space::Registered;
  if (Known && Known->IsExposed)
    return Space::Unknown;
  if (const VarDecl *Variable = Root->variable())
    return spaceOf(*Variable);
  if (Root->Is == Symbol::Kind::Temporary)
    return Space::Pageable;
  if (Root->Is == Symbol::Kind::Static)
    return Root->Declaration ? Space::Unknown : Space::Pageable;
  if (!Known || !Known->From || Known->From->IsSideUnknown)
    return Space::Unknown;
  switch (Known->From->Kind) {
  case models::Resource::HostMemory:
    return Space::Pageable;
  case models::Resource::DeviceMemory:
    return Space::Device;
  case models::Resource::PinnedMemory:
    return Space::Pinned;
  case models::Resource::ManagedMemory:
    return Space::Managed;
  default:
    return Space::Unknown;
  }
}

} // namespace cudatidy::flow
