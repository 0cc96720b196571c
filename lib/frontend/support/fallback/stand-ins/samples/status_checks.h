/* The error checks and device queries of NVIDIA's CUDA samples. */
#pragma once
#include <cuda_runtime.h>
#include <stand-ins/samples/command_line.h>
#include <stdint.h>

#define checkCudaErrors(...) ((__VA_ARGS__) ? exit(EXIT_FAILURE) : (void)0)
#define getLastCudaError(message) checkCudaErrors(cudaGetLastError())
#define printLastCudaError(message)                                            \
  (cudaGetLastError() ? (void)puts(message) : (void)0)
#ifndef MAX
#define MAX(a, b) (a > b ? a : b)
#endif

int findCudaDevice(int argc, const char **argv),
    findCudaDeviceDRV(int argc, const char **argv), gpuDeviceInit(int device),
    gpuGetMaxGflopsDeviceId(void), findIntegratedGPU(void),
    _ConvertSMVer2Cores(int major, int minor), ftoi(float value);
const char *_ConvertSMVer2ArchName(int major, int minor),
    *_cudaGetErrorEnum(int status);
bool checkCudaCapabilities(int major, int minor);
