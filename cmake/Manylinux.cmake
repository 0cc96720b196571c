# A toolchain file for programs that run on glibc 2.31. CMAKE_SYSROOT is a folder
# from scripts/make-sysroot, and CMAKE_SYSTEM_PROCESSOR is x86_64 or aarch64.

set(CMAKE_SYSTEM_NAME Linux)
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_TARGET ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
endforeach()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSTEM_PROCESSOR)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
set(CUDA_TIDY_OLD_GLIBC ON)
