// REQUIRES: opencv
// RUN: verify-models %build 'cv::' %s %{opencv}
// CHECK: {{[1-9][0-9]*}} names verified

// OpenCV 4.6 names it, and CUDA 12 has dropped it.
struct textureReference;
#include <opencv2/core/cuda.hpp>
#include <opencv2/core/cuda/common.hpp>
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/dnn.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>
