/* The error checks and timers of NVIDIA's SDK before CUDA 5. */
#pragma once
#include <stand-ins/samples/status_checks.h>

#define CUDA_SAFE_CALL checkCudaErrors
#define CUDA_SAFE_CALL_NO_SYNC checkCudaErrors
#define CU_SAFE_CALL checkCudaErrors
#define CUFFT_SAFE_CALL checkCudaErrors
#define cutilSafeCall checkCudaErrors
#define cutilSafeCallNoSync checkCudaErrors
#define cutilDrvSafeCall checkCudaErrors
#define cufftSafeCall checkCudaErrors
#define CUT_CHECK_ERROR getLastCudaError
#define cutilCheckMsg getLastCudaError
#define cutilDeviceSynchronize cudaDeviceSynchronize
#define cutilDeviceReset cudaDeviceReset
#define CUT_SAFE_CALL(call) ((call) ? (void)0 : exit(EXIT_FAILURE))
#define cutilCheckError CUT_SAFE_CALL
#define CUT_DEVICE_INIT(...)
#define CUT_EXIT(argc, argv) exit(EXIT_SUCCESS)

typedef enum { CUTFalse, CUTTrue } CUTBoolean;
CUTBoolean cutCreateTimer(unsigned *), cutDeleteTimer(unsigned),
    cutStartTimer(unsigned), cutStopTimer(unsigned), cutResetTimer(unsigned),
    cutCheckCmdLineFlag(int argc, const char **argv, const char *name),
    cutGetCmdLineArgumenti(int argc, const char **argv, const char *name,
                           int *value);
float cutGetTimerValue(unsigned);
int cutGetMaxGflopsDeviceId(void);
