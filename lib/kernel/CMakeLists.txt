find_path(CUDA_TIDY_Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(CUDA_TIDY_Z3_LIBRARY z3 REQUIRED)

cuda_tidy_add_library(CudaTidyKernel CudaTidyFacts ${CUDA_TIDY_Z3_LIBRARY})
target_include_directories(CudaTidyKernel SYSTEM PRIVATE
  ${CUDA_TIDY_Z3_INCLUDE_DIR})
