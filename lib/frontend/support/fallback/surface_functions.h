/* CUDA 13 removed this header, whose contents nvcc always included. */
