/* The parts of the RAPIDS Memory Manager that rest on Thrust. */
#pragma once
#include <stand-ins/rmm.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>

namespace rmm {
template <class T> using device_vector = thrust::device_vector<T>;
struct exec_policy : decltype(thrust::cuda::par.on(cudaStream_t())) {
  explicit exec_policy(cuda_stream_view stream = {},
                       device_async_resource_ref mr = {});
};
struct exec_policy_nosync
    : decltype(thrust::cuda::par_nosync.on(cudaStream_t())) {
  explicit exec_policy_nosync(cuda_stream_view stream = {},
                              device_async_resource_ref mr = {});
};
} // namespace rmm
