add_executable(cuda-tidy Main.cpp)
cuda_tidy_configure_target(cuda-tidy)
target_link_libraries(cuda-tidy PRIVATE
  CudaTidyDriver CudaTidyChecks clangTidy clang-cpp LLVM)
