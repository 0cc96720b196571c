# Links LLVM and Clang statically.
#
# A distribution's Clang targets name the shared libraries `LLVM` and
# `clang-cpp` whatever we ask for, so both are pointed at a linker script that
# lists the archives instead.

file(GLOB archives
  ${LLVM_LIBRARY_DIR}/libLLVM*.a ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)
list(FILTER archives EXCLUDE REGEX "/libclang(Tidy|Daemon)[^/]*$")
find_library(CUDA_TIDY_ZLIB NAMES libz.a z REQUIRED)
find_library(CUDA_TIDY_ZSTD NAMES libzstd.a zstd REQUIRED)
find_library(CUDA_TIDY_Z3 z3 REQUIRED)
list(APPEND archives ${CUDA_TIDY_ZLIB} ${CUDA_TIDY_ZSTD} ${CUDA_TIDY_Z3})
list(JOIN archives "\"\n\"" archives)

set(script ${PROJECT_BINARY_DIR}/static-llvm.ld)
file(CONFIGURE OUTPUT ${script} CONTENT "GROUP(\n\"${archives}\"\n)\n")
foreach(library LLVM clang-cpp)
  get_target_property(configurations ${library} IMPORTED_CONFIGURATIONS)
  foreach(configuration IN LISTS configurations)
    set_target_properties(${library} PROPERTIES
      IMPORTED_LOCATION_${configuration} ${script})
  endforeach()
endforeach()
# Our libraries do not name LLVM, so CMake may put them after it. An archive
# serves only what comes before it.
string(APPEND CMAKE_CXX_LINK_EXECUTABLE " \"${script}\"")
add_link_options(LINKER:--gc-sections)

if(CUDA_TIDY_OLD_GLIBC)
  add_library(CudaTidyOldGlibc STATIC ${CMAKE_CURRENT_LIST_DIR}/OldGlibc.c)
  link_libraries(CudaTidyOldGlibc pthread dl rt)
  # LLVM needs a newer libstdc++ than such systems have. Ours is hidden, or Z3
  # would mix it with theirs.
  add_link_options(-static-libstdc++ LINKER:--exclude-libs,ALL)
endif()
