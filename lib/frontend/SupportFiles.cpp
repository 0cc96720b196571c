#include "frontend/SupportFiles.h"
#include "frontend/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy::frontend {

static constexpr SupportFile Files[] = {
#include "SupportFiles.inc"
};

ArrayRef<SupportFile> supportFiles() { return Files; }

std::string executablePath() {
  return sys::fs::getMainExecutable("cuda-tidy",
                                    reinterpret_cast<void *>(&executablePath));
}

std::string installPrefix() { return absolutePath("../..", executablePath()); }

std::string resourceDirectory() {
  std::string Bundled = joinPath(installPrefix(), "lib/cuda-tidy/clang");
  if (sys::fs::exists(joinPath(Bundled, "include")))
    return Bundled;
  return CUDA_TIDY_CLANG_RESOURCES;
}

} // namespace cudatidy::frontend
