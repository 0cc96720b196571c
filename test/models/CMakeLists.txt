add_executable(models-properties Properties.cpp)
cuda_tidy_configure_target(models-properties)
target_link_libraries(models-properties PRIVATE CudaTidyModels LLVM)

add_library(ModelProbes MODULE VerifyModels.cpp)
cuda_tidy_configure_target(ModelProbes)
target_link_libraries(ModelProbes PRIVATE CudaTidyModels)
