/* Stands in for <torch/extension.h>. */
#pragma once
#include <stand-ins/pytorch/torch.h>

#if __has_include(<pybind11/detail/common.h>)
#include <pybind11/pybind11.h>
#else
#include <stand-ins/pybind11.h>
#endif

namespace py = pybind11;
