/* Turns what follows into the device's side of a parse for the host. */
#pragma once
#pragma clang system_header

#define __CUDA_ARCH__ __CUDA_TIDY_ARCH__
