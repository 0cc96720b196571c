# ruff: noqa: F821
import os
import shutil

import lit.formats

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs", "support"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

support = os.path.join(config.test_source_root, "support")
config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.build_dir, "bin"),
        support,
        config.llvm_tools_dir,
        os.environ["PATH"],
        os.path.join(config.build_dir, "venv", "bin"),
    ]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
KNOBS = ("CUDA_TIDY_MUTANTS", "CUDA_TIDY_SEED")
for name in ("HOME", "CUDA_PATH", "SARIF_SCHEMA", "ASAN_OPTIONS", "UBSAN_OPTIONS", *KNOBS):
    if name in os.environ:
        config.environment[name] = os.environ[name]

# Git and clangd must not see the settings of whoever runs the tests.
config.environment["XDG_CONFIG_HOME"] = os.path.join(config.test_exec_root, "config")
config.environment["GIT_CONFIG_GLOBAL"] = os.path.join(support, "gitconfig")
config.environment["GIT_CONFIG_NOSYSTEM"] = "1"
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

programs = ("nvcc", "sarif", "jsonschema", "pre-commit", "clang-apply-replacements")
for program in (*programs, "chromium"):
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(program)
# Where scripts/test installed the headers, copies of the programs need them too.
headers = os.path.join(config.build_dir, "lib/python3/site-packages/nvidia/cu13")
if "nvcc" not in config.available_features and os.path.isdir(headers):
    config.environment.setdefault("CUDA_PATH", headers)
schema = os.path.join(config.build_dir, "sarif-schema-2.1.0.json")
if os.path.isfile(schema):
    config.environment.setdefault("SARIF_SCHEMA", schema)
if "SARIF_SCHEMA" in config.environment:
    config.available_features.add("sarif-schema")
if config.sanitized:
    config.available_features.add("sanitized")
    # LLVM's allocators poison memory in our code and reuse it in its own.
    config.environment.setdefault("ASAN_OPTIONS", "allow_user_poisoning=0")

config.substitutions += [
    ("%plugin", os.path.join(config.build_dir, "lib", "libCudaTidy.so")),
    ("%python", config.python),
    ("%root", config.source_dir),
    ("%build", config.build_dir),
    ("%support", support),
]
