# ruff: noqa: F821
import os

import lit.formats

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs", "support"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

support = os.path.join(config.test_source_root, "support")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), support, config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
for name in ("HOME", "CUDA_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.substitutions += [
    ("%plugin", os.path.join(config.build_dir, "lib", "libCudaTidy.so")),
    ("%python", config.python),
    ("%root", config.source_dir),
    ("%build", config.build_dir),
    ("%support", support),
]
