file(GLOB sources CONFIGURE_DEPENDS *.cpp)

set(check_list "")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(name MATCHES "Check$" AND NOT name MATCHES "^(Cuda|Flow)Check$")
    string(APPEND check_list "CUDA_TIDY_CHECK(${name})\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT CheckList.inc CONTENT "${check_list}")

# An object library, or the linker would drop the module's registrar.
add_library(CudaTidyChecks OBJECT ${sources})
target_precompile_headers(CudaTidyChecks PRIVATE
  <clang-tidy/ClangTidyCheck.h> <clang-tidy/ClangTidyModule.h>)
# They only put findings into words, and optimising the matchers takes long.
target_compile_options(CudaTidyChecks PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(CudaTidyChecks PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(CudaTidyChecks PUBLIC CudaTidyFlow PRIVATE CudaTidySettings)

add_library(CudaTidy MODULE)
target_link_libraries(CudaTidy PRIVATE CudaTidyChecks)
