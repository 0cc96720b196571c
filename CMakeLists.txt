cmake_minimum_required(VERSION 3.22)

# The project is tested with the Clang that it is built on.
if(NOT (DEFINED CMAKE_CXX_COMPILER OR DEFINED ENV{CXX} OR CMAKE_TOOLCHAIN_FILE))
  find_program(CUDA_TIDY_CLANG clang++-22)
  if(CUDA_TIDY_CLANG)
    set(CMAKE_CXX_COMPILER ${CUDA_TIDY_CLANG} CACHE FILEPATH "C++ compiler")
  endif()
endif()

project(cuda-tidy VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A static analyser for CUDA C++")

option(CUDA_TIDY_BUILD_TESTS "Build the test suite" ON)
option(CUDA_TIDY_BUILD_FUZZERS "Build the libFuzzer programs (needs Clang)" OFF)
option(CUDA_TIDY_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CUDA_TIDY_SELF_CONTAINED
       "Build and install programs that need no LLVM where they run" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BuildSettings)

add_subdirectory(lib/models)
add_subdirectory(lib/facts)
add_subdirectory(lib/symbolic)
add_subdirectory(lib/memo)
add_subdirectory(lib/kernel)
add_subdirectory(lib/flow)
add_subdirectory(lib/program)
add_subdirectory(checks)
add_subdirectory(lib/frontend)
add_subdirectory(lib/report)
add_subdirectory(lib/driver)
add_subdirectory(lib/editor)
add_subdirectory(tools/cuda-tidy)
add_subdirectory(tools/cuda-clangd)
include(Install)

if(CUDA_TIDY_BUILD_TESTS)
  add_subdirectory(test)
endif()
