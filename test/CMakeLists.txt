find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(CUDA_TIDY_LIT lit REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR})

# A folder of tests that needs a program of its own has a CMakeLists.txt.
file(GLOB helpers CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(helper IN LISTS helpers)
  cmake_path(GET helper PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Keeps the project's own configuration from the projects that tests make.
file(CONFIGURE OUTPUT .clang-tidy CONTENT "InheritParentConfig: false\n")

add_custom_target(check
  COMMAND ${Python3_EXECUTABLE} ${CUDA_TIDY_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
