#include "models/Standard.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudatidy::models {

static StringRef nameOf(const NamedDecl &D) {
  return D.getIdentifier() ? D.getName() : StringRef();
}

bool isIntegerHandle(QualType T) {
  if (!T->isIntegerType())
    return false;
  while (const auto *Alias = T->getAs<TypedefType>()) {
    if (Alias->getDecl()->getName().starts_with_insensitive("cu") &&
        !T->isEnumeralType())
      return true;
    T = Alias->desugar();
  }
  return false;
}

std::optional<Capability> capabilityOf(const NamedDecl &Named) {
  return llvm::StringSwitch<std::optional<Capability>>(nameOf(Named))
      .Cases({"pageableMemoryAccess", "cudaDevAttrPageableMemoryAccess",
              "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS"},
             Capability::PageableAccess)
      .Cases({"concurrentManagedAccess", "cudaDevAttrConcurrentManagedAccess",
              "CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS"},
             Capability::ConcurrentManagedAccess)
      .Cases({"canUseHostPointerForRegisteredMem",
              "cudaDevAttrCanUseHostPointerForRegisteredMem",
              "CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM"},
             Capability::HostPointerForRegistered)
      .Cases({"cudaMemLocationTypeHost", "cudaMemLocationTypeHostNuma",
              "cudaMemAllocationTypeManaged", "CU_MEM_LOCATION_TYPE_HOST",
              "CU_MEM_LOCATION_TYPE_HOST_NUMA",
              "CU_MEM_ALLOCATION_TYPE_MANAGED"},
             Capability::HostPools)
      .Default(std::nullopt);
}

bool meansShutdown(const NamedDecl &Status) {
  return llvm::is_contained(
      {"cudaErrorCudartUnloading", "CUDA_ERROR_DEINITIALIZED"}, nameOf(Status));
}

bool asksWherePointerLives(const Function &Known) {
  return Known.Name.contains("PointerGetAttribute");
}

bool givesResourceDescriptor(const Function &Known) {
  return Known.Name.contains("Object") && Known.Name.ends_with("ResourceDesc");
}

bool usesPerThreadStreams(ASTContext &Context) {
  // The user's macro counts only if it came before the header that reads it.
  auto IsDefined = [&](StringRef Macro) {
    return Context.Idents.get(Macro).hadMacroDefinition();
  };
  return IsDefined(IsDefined("CUDART_VERSION")
                       ? "__CUDART_API_PER_THREAD_DEFAULT_STREAM"
                       : "__CUDA_API_PER_THREAD_DEFAULT_STREAM");
}

std::optional<bool> isOnDevice(std::optional<int64_t> CopyKind, bool IsSource) {
  constexpr int64_t ToDevice = 1, FromDevice = 2;
  if (!CopyKind || (*CopyKind & ~(ToDevice | FromDevice)))
    return std::nullopt;
  return (*CopyKind & (IsSource ? FromDevice : ToDevice)) != 0;
}

StringRef copyKindName(bool FromDevice, bool ToDevice) {
  if (FromDevice)
    return ToDevice ? "cudaMemcpyDeviceToDevice" : "cudaMemcpyDeviceToHost";
  return ToDevice ? "cudaMemcpyHostToDevice" : "cudaMemcpyHostToHost";
}

} // namespace cudatidy::models
