#include "frontend/Libraries.h"
#include "frontend/Paths.h"
#include "frontend/Text.h"
#include "frontend/Toolkit.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy::frontend {

// No stand-in has its header's name, or a search of cuda-tidy's own checkout
// would take it for the library.
static std::vector<Library> learningLibraries() {
  return {
      {"PyTorch",
       "ATen/ATen.h",
       {"torch/include", "torch/include/torch/csrc/api/include"},
       {"libtorch/include", "libtorch/include/torch/csrc/api/include"},
       {{"torch/extension.h", "pytorch/extension.h"},
        {"torch/python.h", "pytorch/extension.h"},
        {"torch/csrc/utils/pybind.h", "pytorch/extension.h"},
        {"torch/csrc/cuda/", "pytorch/cuda.h"},
        {"torch/", "pytorch/torch.h"},
        {"ATen/cuda/Atomic.cuh", "pytorch/atomics.h"},
        {"ATen/cuda/CUDAApplyUtils.cuh", "pytorch/atomics.h"},
        {"ATen/native/cuda/KernelUtils.cuh", "pytorch/atomics.h"},
        {"THC/THCAtomics.cuh", "pytorch/atomics.h"},
        {"ATen/cuda/DeviceUtils.cuh", "pytorch/warp.h"},
        {"THC/THCDeviceUtils.cuh", "pytorch/warp.h"},
        {"ATen/cuda/detail/KernelUtils.h", "pytorch/loops.h"},
        {"THC/", "pytorch/thc.h"},
        {"THC.h", "pytorch/thc.h"},
        {"ATen/cuda/", "pytorch/cuda.h"},
        {"ATen/cudnn/", "pytorch/cuda.h"},
        {"ATen/native/cuda/", "pytorch/cuda.h"},
        {"ATen/CUDAGeneratorImpl.h", "pytorch/cuda.h"},
        {"c10/cuda/", "pytorch/cuda.h"},
        {"ATen/", "pytorch/aten.h"},
        {"c10/", "pytorch/aten.h"}},
       /*ServesC=*/false,
       /*NeedsPython=*/true},
      {"pybind11",
       "pybind11/pybind11.h",
       {"pybind11/include"},
       {},
       {{"pybind11/", "pybind11.h"}},
       /*ServesC=*/false,
       /*NeedsPython=*/true},
      {"TensorRT",
       "NvInferRuntime.h",
       {},
       {"tensorrt/include", "TensorRT*/include"},
       {{"NvInferRuntime", "tensorrt/runtime.h"},
        {"NvInfer", "tensorrt/builder.h"},
        {"NvOnnx", "tensorrt/builder.h"}}},
      {"OpenCV",
       "opencv2/core.hpp",
       {},
       {"include/opencv4"},
       {{"opencv2/core", "opencv/core.h"}, {"opencv2/", "opencv/images.h"}}},
      {"RMM",
       "rmm/device_buffer.hpp",
       {"librmm/include"},
       {},
       {{"rmm/exec_policy.hpp", "rmm_thrust.h"},
        {"rmm/device_vector.hpp", "rmm_thrust.h"},
        {"rmm/", "rmm.h"}},
       /*ServesC=*/false,
       /*NeedsPython=*/false,
       /*OwnToolkit=*/"rapids/cuda"},
      {"TensorFlow",
       "tensorflow/core/framework/op_kernel.h",
       {"tensorflow/include"},
       {},
       {{"tensorflow/core/util/gpu_", "tensorflow_gpu.h"},
        {"tensorflow/core/util/cuda_", "tensorflow_gpu.h"},
        {"tensorflow/core/", "tensorflow.h"}}},
      {"DLPack",
       "dlpack/dlpack.h",
       {},
       {},
       {{"dlpack/dlpack.h", "dlpack.h"}},
       /*ServesC=*/true},
      {"GoogleTest", "gtest/gtest.h", {}, {}, {{"gtest/gtest.h", "gtest.h"}}},
      {"dmlc", "dmlc/logging.h", {}, {}, {{"dmlc/logging.h", "logging.h"}}},
      {"glog", "glog/logging.h", {}, {}, {{"glog/", "logging.h"}}},
  };
}

static std::vector<Library> systemLibraries() {
  return {
      {"the CUDA samples' helpers",
       "helper_cuda.h",
       {},
       {"cuda/samples/common/inc"},
       {{"helper_cuda.h", "samples/status_checks.h"},
        {"helper_cuda_drvapi.h", "samples/status_checks.h"},
        {"helper_string.h", "samples/command_line.h"},
        {"cutil.h", "samples/old_toolkit.h"},
        {"cutil_inline", "samples/old_toolkit.h"}},
       /*ServesC=*/true},
      {"the CUDA samples' helpers",
       "helper_functions.h",
       {},
       {"cuda/samples/common/inc"},
       {{"helper_functions.h", "samples/timers_and_images.h"},
        {"helper_timer.h", "samples/timers_and_images.h"},
        {"helper_image.h", "samples/timers_and_images.h"}}},
      {"the CUDA samples' helpers",
       "helper_math.h",
       {},
       {"cuda/samples/common/inc"},
       {{"helper_math.h", "samples/vector_operators.h"},
        {"cutil_math.h", "samples/vector_operators.h"}}},
      {"EGL", "EGL/egl.h", {}, {}, {{"EGL/", "egl.h"}}, /*ServesC=*/true},
      {"NvBufSurface",
       "nvbufsurface.h",
       {},
       {"src/jetson_multimedia_api/include",
        "nvidia/deepstream/deepstream/sources/includes"},
       {{"nvbufsurface.h", "jetson.h"}},
       /*ServesC=*/true},
      {"MPI",
       "mpi.h",
       {},
       {"include/*-linux-gnu/mpi", "include/openmpi*", "include/mpich*"},
       {{"mpi.h", "message_passing.h"}},
       /*ServesC=*/true},
  };
}

ArrayRef<Library> libraries() {
  static const std::vector<Library> All = [] {
    std::vector<Library> Both = learningLibraries();
    append_range(Both, systemLibraries());
    return Both;
  }();
  return All;
}

std::optional<LibraryHeader> libraryHeader(StringRef Name) {
  for (const Library &Each : libraries())
    for (auto [Start, StandIn] : Each.StandIns)
      if (Name.starts_with(Start))
        return LibraryHeader{&Each, joinPath("fallback/stand-ins", StandIn)};
  return std::nullopt;
}

bool holdsLibrary(StringRef Directory) {
  return Directory.ends_with("/torch/csrc/api/include") ||
         any_of(libraries(), [&](const Library &Each) {
           return sys::fs::exists(joinPath(Directory, Each.Marker));
         });
}

bool demandsCxx20(StringRef Directory) {
  auto Says = [&](StringRef Header, StringRef Words) {
    std::optional<std::string> Text =
        expectedToOptional(readBytes(joinPath(Directory, Header)));
    return Text && StringRef(*Text).contains(Words);
  };
  return Says("ATen/ATen.h", "#error C++20") ||
         Says("rmm/cuda_stream_view.hpp", "#include <concepts>");
}

static std::vector<std::string> directoriesOf(const Library &Wanted) {
  std::vector<std::string> Prefixes;
  for (PackageRoot &Each : packageRoots())
    Prefixes.push_back(std::move(Each.Path));
  append_values(Prefixes, "/usr/local", "/usr", "/opt");

  std::vector<std::string> InPackages;
  InPackages.reserve(Wanted.InPackages.size());
  for (StringRef Each : Wanted.InPackages)
    InPackages.push_back(joinPath("lib*/python3*/*-packages", Each));
  std::vector<std::string> InPrefix(Wanted.InPrefix.begin(),
                                    Wanted.InPrefix.end());
  auto HoldsMarker = [&](StringRef Directory) {
    return sys::fs::exists(joinPath(Directory, Wanted.Marker));
  };
  for (const std::string &Prefix : Prefixes)
    for (const auto &Patterns : {InPackages, InPrefix, {"include"}}) {
      std::vector<std::string> Found;
      for (const std::string &Pattern : Patterns)
        append_range(Found, expandPattern(Prefix, Pattern));
      if (any_of(Found, HoldsMarker))
        return Found;
    }
  return {};
}

std::vector<std::string> findInstalled(const Library &Wanted) {
  std::vector<std::string> Found = directoriesOf(Wanted);
  if (!Wanted.OwnToolkit.empty() && any_of(Found, [&](StringRef Directory) {
        return sys::fs::exists(joinPath(Directory, Wanted.OwnToolkit));
      }))
    return {};
  if (Found.empty() || !Wanted.NeedsPython)
    return Found;
  std::vector<std::string> Python =
      directoriesOf({"Python", "Python.h", {}, {"include/python3*"}, {}});
  if (Python.empty())
    return {};
  append_range(Found, Python);
  return Found;
}

} // namespace cudatidy::frontend
