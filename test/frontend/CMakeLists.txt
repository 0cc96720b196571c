add_executable(frontend-properties Properties.cpp)
cuda_tidy_configure_target(frontend-properties)
target_link_libraries(frontend-properties PRIVATE CudaTidyFrontend clang-cpp LLVM)

cuda_tidy_add_fuzzer(fuzz-nvcc-command FuzzNvccCommand.cpp CudaTidyFrontend clang-cpp LLVM)
cuda_tidy_add_fuzzer(fuzz-options-file FuzzOptionsFile.cpp CudaTidyFrontend clang-cpp LLVM)
