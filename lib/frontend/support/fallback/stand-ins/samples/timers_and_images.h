/* The timers, files and comparisons of NVIDIA's CUDA samples. */
#pragma once
#include <algorithm>
#include <assert.h>
#include <iostream>
#include <math.h>
#include <stand-ins/any.h>
#include <stand-ins/samples/command_line.h>
#include <stdint.h>
#include <vector>

#ifndef MIN
#define MIN(a, b) ((a < b) ? a : b)
#endif
#ifndef MAX
#define MAX(a, b) ((a > b) ? a : b)
#endif

struct StopWatchInterface {
  void start(), stop(), reset();
  float getTime(), getAverageTime();
};
bool sdkCreateTimer(StopWatchInterface **),
    sdkDeleteTimer(StopWatchInterface **), sdkStartTimer(StopWatchInterface **),
    sdkStopTimer(StopWatchInterface **), sdkResetTimer(StopWatchInterface **);
float sdkGetTimerValue(StopWatchInterface **),
    sdkGetAverageTimerValue(StopWatchInterface **);

template <class T>
bool sdkLoadPGM(const char *file, T **data, unsigned *width, unsigned *height);
template <class T>
bool sdkLoadPPM4(const char *file, T **data, unsigned *width, unsigned *height);
template <class T>
bool sdkReadFile(const char *file, T **data, unsigned *length, bool verbose);
bool sdkLoadPPM4ub(const char *file, unsigned char **data, unsigned *width,
                   unsigned *height),
    sdkSavePPM4ub(const char *file, const void *data, unsigned width,
                  unsigned height),
    sdkSavePGM(const char *file, const void *data, unsigned width,
               unsigned height),
    sdkWriteFile(const char *file, const void *data, unsigned length,
                 __CUDA_TIDY_ANY4),
    compareData(const void *reference, const void *data, unsigned length,
                __CUDA_TIDY_ANY4),
    sdkCompareL2fe(const float *reference, const float *data, unsigned length,
                   float epsilon),
    sdkComparePPM(__CUDA_TIDY_ANY), sdkComparePGM(__CUDA_TIDY_ANY),
    sdkCompareBin2BinFloat(__CUDA_TIDY_ANY),
    sdkCompareBin2BinUint(__CUDA_TIDY_ANY);
void sdkDumpBin(void *data, unsigned bytes, const char *file);
