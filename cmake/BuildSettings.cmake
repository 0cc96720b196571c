# How every target of this project is compiled.

find_package(Clang 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_library(CudaTidySettings INTERFACE)
target_include_directories(CudaTidySettings INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(CudaTidySettings SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
# Programs take -fPIC too, so that one precompiled header fits all targets.
target_compile_options(CudaTidySettings INTERFACE
  -fPIC -fno-exceptions -fvisibility-inlines-hidden
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)

if(CUDA_TIDY_SANITIZE OR CUDA_TIDY_BUILD_FUZZERS)
  # vptr needs type information that LLVM's libraries do not export.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -g1
    $<$<BOOL:${CUDA_TIDY_BUILD_FUZZERS}>:-fsanitize=fuzzer-no-link>)
  add_link_options(${sanitizers})
endif()

if(CUDA_TIDY_SELF_CONTAINED)
  include(StaticLlvm)
endif()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(CudaTidyPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(CudaTidyPrecompiled PRIVATE CudaTidySettings)
target_precompile_headers(CudaTidyPrecompiled PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

# Gives TARGET the project's flags and its precompiled header.
function(cuda_tidy_configure_target target)
  target_link_libraries(${target} PRIVATE CudaTidySettings)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM CudaTidyPrecompiled)
  endif()
endfunction()

# Makes the static library NAME of the sources in and below the current folder.
# Further arguments are the libraries that it uses. LLVM is never among them:
# the plugin takes LLVM from the clang-tidy that loads it.
function(cuda_tidy_add_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  cuda_tidy_configure_target(${name})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# Makes the libFuzzer program NAME of SOURCE and the libraries that follow.
# Without CUDA_TIDY_BUILD_FUZZERS, SOURCE is only listed for the linter.
function(cuda_tidy_add_fuzzer name source)
  if(CUDA_TIDY_BUILD_FUZZERS)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  cuda_tidy_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
