void first() {
  cudaSetDevice(0);
  cudaThreadSynchronize();
}

void second() {
  cudaSetDevice(1);
  cudaThreadExit();
}
