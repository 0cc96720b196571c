# Handles and transfers of the CUDA libraries. Their thousands of computing functions are
# described by the rules in lib/models/Derive.cpp.
prefixes: cublas cufft curand cusparse cusolver cudnn nccl

resources:
  - noun: cuBLAS handle
    kind: handle
    createdBy: cublasCreate
    releasedBy: cublasDestroy
  - noun: cuBLASXt handle
    kind: handle
    createdBy: cublasXtCreate
    releasedBy: cublasXtDestroy
  - noun: cuBLASLt handle
    kind: handle
    createdBy: cublasLtCreate
    releasedBy: cublasLtDestroy
  - noun: cuBLASLt layout
    kind: handle
    createdBy: cublasLtMatrixLayoutCreate
    releasedBy: cublasLtMatrixLayoutDestroy
    prompt: true
  - noun: cuBLASLt descriptor
    kind: handle
    createdBy: cublasLtMatmulDescCreate
    releasedBy: cublasLtMatmulDescDestroy
    prompt: true
  - noun: cuBLASLt preference
    kind: handle
    createdBy: cublasLtMatmulPreferenceCreate
    releasedBy: cublasLtMatmulPreferenceDestroy
    prompt: true
  - noun: cuFFT plan
    kind: handle
    createdBy: cufftCreate cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany
    releasedBy: cufftDestroy
  - noun: cuRAND generator
    kind: handle
    createdBy: curandCreateGenerator curandCreateGeneratorHost
    releasedBy: curandDestroyGenerator
  - noun: cuRAND distribution
    kind: handle
    releasedBy: curandDestroyDistribution
  - noun: cuSPARSE handle
    kind: handle
    createdBy: cusparseCreate
    releasedBy: cusparseDestroy
    prompt: true
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseCreateMatDescr
    releasedBy: cusparseDestroyMatDescr
    prompt: true
  - noun: cuSPARSE sparse matrix
    kind: handle
    createdBy: cusparseCreateCsr cusparseCreateCsc cusparseCreateCoo cusparseCreateBlockedEll
      cusparseCreateConstCsr cusparseCreateConstCsc cusparseCreateConstCoo cusparseCreateConstBlockedEll
    releasedBy: cusparseDestroySpMat
    prompt: true
  - noun: cuSPARSE dense matrix
    kind: handle
    createdBy: cusparseCreateDnMat cusparseCreateConstDnMat
    releasedBy: cusparseDestroyDnMat
    prompt: true
  - noun: cuSPARSE sparse vector
    kind: handle
    createdBy: cusparseCreateSpVec cusparseCreateConstSpVec
    releasedBy: cusparseDestroySpVec
    prompt: true
  - noun: cuSPARSE dense vector
    kind: handle
    createdBy: cusparseCreateDnVec cusparseCreateConstDnVec
    releasedBy: cusparseDestroyDnVec
    prompt: true
  - noun: cuSOLVER handle
    kind: handle
    createdBy: cusolverDnCreate
    releasedBy: cusolverDnDestroy
  - noun: cuSOLVER sparse handle
    kind: handle
    createdBy: cusolverSpCreate
    releasedBy: cusolverSpDestroy
  - noun: cuSOLVER parameter set
    kind: handle
    createdBy: cusolverDnCreateParams
    releasedBy: cusolverDnDestroyParams
    prompt: true
  - noun: cuSOLVER parameter set
    kind: handle
    createdBy: cusolverDnCreateSyevjInfo
    releasedBy: cusolverDnDestroySyevjInfo
    prompt: true
  - noun: cuSOLVER parameter set
    kind: handle
    createdBy: cusolverDnCreateGesvdjInfo
    releasedBy: cusolverDnDestroyGesvdjInfo
    prompt: true
  - noun: cuDNN handle
    kind: handle
    createdBy: cudnnCreate
    releasedBy: cudnnDestroy
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateTensorDescriptor
    releasedBy: cudnnDestroyTensorDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateFilterDescriptor
    releasedBy: cudnnDestroyFilterDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateConvolutionDescriptor
    releasedBy: cudnnDestroyConvolutionDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateActivationDescriptor
    releasedBy: cudnnDestroyActivationDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreatePoolingDescriptor
    releasedBy: cudnnDestroyPoolingDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateDropoutDescriptor
    releasedBy: cudnnDestroyDropoutDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateLRNDescriptor
    releasedBy: cudnnDestroyLRNDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateOpTensorDescriptor
    releasedBy: cudnnDestroyOpTensorDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateReduceTensorDescriptor
    releasedBy: cudnnDestroyReduceTensorDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateRNNDescriptor
    releasedBy: cudnnDestroyRNNDescriptor
    prompt: true
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseSpSV_createDescr
    releasedBy: cusparseSpSV_destroyDescr
    prompt: true
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseSpSM_createDescr
    releasedBy: cusparseSpSM_destroyDescr
    prompt: true
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseSpGEMM_createDescr
    releasedBy: cusparseSpGEMM_destroyDescr
    prompt: true
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseCreateCsric02Info
    releasedBy: cusparseDestroyCsric02Info
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseCreateBsric02Info
    releasedBy: cusparseDestroyBsric02Info
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseCreateCsrilu02Info
    releasedBy: cusparseDestroyCsrilu02Info
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseCreateBsrilu02Info
    releasedBy: cusparseDestroyBsrilu02Info
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseCreateBsrsv2Info
    releasedBy: cusparseDestroyBsrsv2Info
  - noun: cuSPARSE descriptor
    kind: handle
    createdBy: cusparseCreateBsrsm2Info
    releasedBy: cusparseDestroyBsrsm2Info
  - noun: cuBLASLt descriptor
    kind: handle
    createdBy: cublasLtMatrixTransformDescCreate
    releasedBy: cublasLtMatrixTransformDescDestroy
    prompt: true
  - noun: cuSOLVER parameter set
    kind: handle
    createdBy: cusolverDnIRSParamsCreate
    releasedBy: cusolverDnIRSParamsDestroy
    prompt: true
  - noun: cuSOLVER parameter set
    kind: handle
    createdBy: cusolverDnIRSInfosCreate
    releasedBy: cusolverDnIRSInfosDestroy
  - noun: cuSOLVER parameter set
    kind: handle
    createdBy: cusolverSpCreateCsrqrInfo
    releasedBy: cusolverSpDestroyCsrqrInfo
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateRNNDataDescriptor
    releasedBy: cudnnDestroyRNNDataDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateSeqDataDescriptor
    releasedBy: cudnnDestroySeqDataDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateAttnDescriptor
    releasedBy: cudnnDestroyAttnDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateCTCLossDescriptor
    releasedBy: cudnnDestroyCTCLossDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateTensorTransformDescriptor
    releasedBy: cudnnDestroyTensorTransformDescriptor
    prompt: true
  - noun: cuDNN descriptor
    kind: handle
    createdBy: cudnnCreateSpatialTransformerDescriptor
    releasedBy: cudnnDestroySpatialTransformerDescriptor
    prompt: true
  - noun: NCCL communicator
    kind: handle
    createdBy: ncclCommInitRank ncclCommInitRankConfig
    releasedBy: ncclCommDestroy ncclCommAbort

rows:
  - name: cublasSetStream cufftSetStream curandSetStream cusparseSetStream cusolverDnSetStream cusolverSpSetStream
      cudnnSetStream
    action: set-stream
    roles: {$0: library-handle, $1: stream}
  - name: cublasSetPointerMode cusparseSetPointerMode
    action: set-pointer-mode
    roles: {$0: library-handle, $1: flags}
  - name: cublasGetStatusString cublasGetStatusName cusparseGetErrorString cusparseGetErrorName
      cudnnGetErrorString ncclGetErrorString
    action: describe-error
  - name: cublasSetVector
    action: copy
    timing: blocking
    do:
      - {read: $2, bytes: $1 * $0, side: host}
      - {write: $4, bytes: $1 * $0, side: device}
  - name: cublasSetVectorAsync
    action: copy
    timing: queued
    roles: {$6: stream}
    do:
      - {read: $2, bytes: $1 * $0, side: host}
      - {write: $4, bytes: $1 * $0, side: device}
  - name: cublasGetVector
    action: copy
    timing: blocking
    do:
      - {read: $2, bytes: $1 * $0, side: device}
      - {write: $4, bytes: $1 * $0, side: host}
  - name: cublasGetVectorAsync
    action: copy
    timing: queued
    roles: {$6: stream}
    do:
      - {read: $2, bytes: $1 * $0, side: device}
      - {write: $4, bytes: $1 * $0, side: host}
  - name: cublasSetMatrix
    action: copy
    timing: blocking
    do:
      - {read: $3, side: host}
      - {write: $5, side: device}
  - name: cublasSetMatrixAsync
    action: copy
    timing: queued
    roles: {$7: stream}
    do:
      - {read: $3, side: host}
      - {write: $5, side: device}
  - name: cublasGetMatrix
    action: copy
    timing: blocking
    do:
      - {read: $3, side: device}
      - {write: $5, side: host}
  - name: cublasGetMatrixAsync
    action: copy
    timing: queued
    roles: {$7: stream}
    do:
      - {read: $3, side: device}
      - {write: $5, side: host}
  - name: curandCreatePoissonDistribution
    do: [{allocate: '*$1', as: cuRAND distribution}]
  - name: ncclMemAlloc
    do: [{allocate: '*$0', noun: device memory, kind: device, releasedBy: ncclMemFree, bytes: $1}]
  - name: ncclMemFree
    do: [{release: $0, kind: device}]

functions:
  # Their declarations give the side and the stream, but not that they count in elements.
  - name: curandGenerate curandGenerateLongLong curandGenerateUniform* curandGenerateNormal* curandGenerateLogNormal*
      curandGeneratePoisson
    do: [{write: $1, bytes: $2 * elementSize($1)}]
