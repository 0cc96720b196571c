// Handles and transfers of the CUDA libraries. Their thousands of computing
// functions are described by the rules in Derive.cpp.

#include "api/Table.h"

namespace cudatidy::api {

using namespace rows;

// clang-format off
static void addBlas(Table &T) {
  T.handle("cuBLAS handle", "cublasCreate", "cublasDestroy");
  T.handle("cuBLASXt handle", "cublasXtCreate", "cublasXtDestroy");
  T.handle("cuBLASLt handle", "cublasLtCreate", "cublasLtDestroy");
  T.handle("cuBLASLt layout", "cublasLtMatrixLayoutCreate", "cublasLtMatrixLayoutDestroy");
  T.handle("cuBLASLt descriptor", "cublasLtMatmulDescCreate", "cublasLtMatmulDescDestroy");
  T.handle("cuBLASLt preference", "cublasLtMatmulPreferenceCreate", "cublasLtMatmulPreferenceDestroy");
  T.add("cublasSetStream", SetStream, {library(0), stream(1)});
  T.add("cublasSetPointerMode", SetPointerMode, {library(0), flagsIn(1)});
  T.add("cublasGetStatusString", DescribeError);
  T.add("cublasGetStatusName", DescribeError);

  T.blocking("cublasSetVector", Copy, {reads(2, Host, {1, 0}), writes(4, Device, {1, 0})});
  T.queued("cublasSetVectorAsync", Copy, {reads(2, Host, {1, 0}), writes(4, Device, {1, 0}), stream(6)});
  T.blocking("cublasGetVector", Copy, {reads(2, Device, {1, 0}), writes(4, Host, {1, 0})});
  T.queued("cublasGetVectorAsync", Copy, {reads(2, Device, {1, 0}), writes(4, Host, {1, 0}), stream(6)});
  T.blocking("cublasSetMatrix", Copy, {reads(3, Host), writes(5, Device)});
  T.queued("cublasSetMatrixAsync", Copy, {reads(3, Host), writes(5, Device), stream(7)});
  T.blocking("cublasGetMatrix", Copy, {reads(3, Device), writes(5, Host)});
  T.queued("cublasGetMatrixAsync", Copy, {reads(3, Device), writes(5, Host), stream(7)});
}

static void addFftAndRandom(Table &T) {
  T.handle("cuFFT plan", "cufftCreate cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany", "cufftDestroy");
  T.add("cufftSetStream", SetStream, {library(0), stream(1)});
  T.handle("cuRAND generator", "curandCreateGenerator curandCreateGeneratorHost", "curandDestroyGenerator");
  T.release("curandDestroyDistribution", Resource::Handle);
  T.allocator("curandCreatePoissonDistribution", {Resource::Handle, "cuRAND distribution", "curandDestroyDistribution"}, {allocates(1)});
  T.add("curandSetStream", SetStream, {library(0), stream(1)});
}

static void addSparseAndSolver(Table &T) {
  T.handle("cuSPARSE handle", "cusparseCreate", "cusparseDestroy");
  T.handle("cuSPARSE descriptor", "cusparseCreateMatDescr", "cusparseDestroyMatDescr");
  T.handle("cuSPARSE sparse matrix", "cusparseCreateCsr cusparseCreateCsc cusparseCreateCoo cusparseCreateBlockedEll", "cusparseDestroySpMat");
  T.handle("cuSPARSE dense matrix", "cusparseCreateDnMat", "cusparseDestroyDnMat");
  T.handle("cuSPARSE sparse vector", "cusparseCreateSpVec", "cusparseDestroySpVec");
  T.handle("cuSPARSE dense vector", "cusparseCreateDnVec", "cusparseDestroyDnVec");
  T.add("cusparseSetStream", SetStream, {library(0), stream(1)});
  T.add("cusparseSetPointerMode", SetPointerMode, {library(0), flagsIn(1)});
  T.add("cusparseGetErrorString", DescribeError);
  T.add("cusparseGetErrorName", DescribeError);

  T.handle("cuSOLVER handle", "cusolverDnCreate", "cusolverDnDestroy");
  T.handle("cuSOLVER sparse handle", "cusolverSpCreate", "cusolverSpDestroy");
  T.handle("cuSOLVER parameter set", "cusolverDnCreateParams", "cusolverDnDestroyParams");
  T.handle("cuSOLVER parameter set", "cusolverDnCreateSyevjInfo", "cusolverDnDestroySyevjInfo");
  T.handle("cuSOLVER parameter set", "cusolverDnCreateGesvdjInfo", "cusolverDnDestroyGesvdjInfo");
  T.add("cusolverDnSetStream", SetStream, {library(0), stream(1)});
  T.add("cusolverSpSetStream", SetStream, {library(0), stream(1)});
}

static void addDnnAndNccl(Table &T) {
  T.handle("cuDNN handle", "cudnnCreate", "cudnnDestroy");
  T.handle("cuDNN descriptor", "cudnnCreateTensorDescriptor", "cudnnDestroyTensorDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateFilterDescriptor", "cudnnDestroyFilterDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateConvolutionDescriptor", "cudnnDestroyConvolutionDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateActivationDescriptor", "cudnnDestroyActivationDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreatePoolingDescriptor", "cudnnDestroyPoolingDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateDropoutDescriptor", "cudnnDestroyDropoutDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateLRNDescriptor", "cudnnDestroyLRNDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateOpTensorDescriptor", "cudnnDestroyOpTensorDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateReduceTensorDescriptor", "cudnnDestroyReduceTensorDescriptor");
  T.handle("cuDNN descriptor", "cudnnCreateRNNDescriptor", "cudnnDestroyRNNDescriptor");
  T.add("cudnnSetStream", SetStream, {library(0), stream(1)});
  T.add("cudnnGetErrorString", DescribeError);

  T.handle("NCCL communicator", "ncclCommInitRank ncclCommInitRankConfig", "ncclCommDestroy ncclCommAbort");
  T.allocator("ncclMemAlloc", {Resource::DeviceMemory, "device memory", "ncclMemFree"}, {allocates(0, {1})});
  T.release("ncclMemFree", Resource::DeviceMemory);
  T.add("ncclGetErrorString", DescribeError);
}

void addLibraryRows(Table &T) {
  addBlas(T);
  addFftAndRandom(T);
  addSparseAndSolver(T);
  addDnnAndNccl(T);
}
// clang-format on

} // namespace cudatidy::api
