// REQUIRES: pytorch, python
// RUN: verify-models %build 'at:: c10:: torch:: caffe2:: detail:: pybind11::' %s %{pytorch} %{python}
// CHECK: {{[1-9][0-9]*}} names verified
// MAY-LACK: at::TensorAccessor* at::GenericPackedTensorAccessor* torch::headeronly::detail::*TensorAccessor*
// MAY-LACK: c10::optional c10::HeaderOnlyArrayRef at::cuda::ATenCeilDiv pybind11::module::def
// The stand-ins keep out of the global `detail`, as projects have their own.
// MAY-LACK: at::detail::scalar_type
#include <ATen/ceil_div.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>
