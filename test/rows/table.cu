// Holds every row of the API table against the installed headers.
// UNSUPPORTED: sanitized
// DEFINE: %{verify} = clang++ -fsyntax-only -x c++ -w -isystem "$(cuda-include)" \
// DEFINE:   -idirafter %root/test/checks/Inputs %s \
// DEFINE:   -fplugin=%build/lib/libApiProbes.so -Xclang -plugin -Xclang verify-table
// RUN: %{verify} | FileCheck %s --implicit-check-not=wrong:
// CHECK-NOT: no header: {{(cu|cuda|libc)$}}
// CHECK: {{[1-9][0-9][0-9]}} rows verified, 0 wrong

// The verifier notices each kind of mistake.
// RUN: %{verify} -Xclang -plugin-arg-verify-table -Xclang self-test \
// RUN:   | FileCheck %s --check-prefix=WRONG
// WRONG: cudaMaloc: no declaration
// WRONG: cudaFree: no declaration
// WRONG: cudaMemcpy: argument 1 does not fit
// WRONG: cudaMemset: argument 1 does not fit
// WRONG: cudaEventRecord: argument 0 does not fit
// WRONG: cuMemcpyDtoD: argument 0 does not fit

#include <cuda.h>
#include <cudaGL.h>
#include <cuda_gl_interop.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <malloc.h>
#include <pthread.h>
#include <string>
#include <sys/socket.h>
#include <threads.h>
#include <unistd.h>

extern "C" void cuda_tidy_probe(...), cuda_tidy_probe_queue();

#if __has_include(<cublas_v2.h>)
#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>
#endif
#if __has_include(<cufft.h>)
#include <cufft.h>
#endif
#if __has_include(<curand.h>)
#include <curand.h>
#endif
#if __has_include(<cusparse.h>)
#include <cusparse.h>
#endif
#if __has_include(<cusolverDn.h>)
#include <cusolverDn.h>
#include <cusolverSp.h>
#endif
#if __has_include(<cudnn.h>)
#include <cudnn.h>
#endif
#if __has_include(<nccl.h>)
#include <nccl.h>
#endif
#if __has_include(<EGL/eglext.h>)
#include <cudaEGL.h>
#include <cuda_egl_interop.h>
#endif
#if __has_include(<gst/gst.h>)
#include <gst/gst.h>
#endif
