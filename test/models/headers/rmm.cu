// REQUIRES: rmm
// RUN: verify-models %build 'rmm:: cuda::' %s %{rmm} -DLIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE
// CHECK: {{[1-9][0-9]*}} names verified
#include <rmm/cuda_stream.hpp>
#include <rmm/device_buffer.hpp>
#include <rmm/device_scalar.hpp>
#include <rmm/device_uvector.hpp>
#include <rmm/exec_policy.hpp>
