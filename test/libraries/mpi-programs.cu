// Exchanges as programs write them, each with a mistake and without.
// RUN: check-warnings %faults %s
#include <mpi.h>
#include <vector>

__global__ void relax(double *field) { field[threadIdx.x] = threadIdx.x; }
constexpr size_t Bytes = 32 * sizeof(double);

void stagedAndSentEarly(const double *field, cudaStream_t stream) {
  double *staging;
  cudaMallocHost(&staging, Bytes);
  cudaMemcpyAsync(staging, field, Bytes, cudaMemcpyDeviceToHost, stream);
  MPI_Send(staging, 32, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFreeHost(staging);
}

void receivedOverAnUpload(double *field, cudaStream_t stream) {
  double *staging;
  cudaMallocHost(&staging, Bytes);
  MPI_Recv(staging, 32, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  cudaMemcpyAsync(field, staging, Bytes, cudaMemcpyHostToDevice, stream);
  MPI_Recv(staging, 32, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFreeHost(staging);
}

void reducedInPlaceEarly() {
  double *field;
  cudaMalloc(&field, Bytes);
  relax<<<1, 32>>>(field);
  MPI_Allreduce(MPI_IN_PLACE, field, 32, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(field);
}

void scatteredEarly(double *part) {
  double *field;
  cudaMalloc(&field, Bytes);
  relax<<<1, 32>>>(field);
  MPI_Scatter(field, 8, MPI_DOUBLE, part, 8, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(field);
}

void overwrittenWhileItIsSent() {
  double *field;
  MPI_Request request;
  cudaMalloc(&field, Bytes);
  cudaMemset(field, 0, Bytes);
  cudaDeviceSynchronize();
  MPI_Isend(field, 32, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &request);
  relax<<<1, 32>>>(field);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  cudaFree(field);
}

void waitallIsNoWaitForTheGpu(MPI_Request *requests) {
  double *field;
  cudaMalloc(&field, Bytes);
  relax<<<1, 32>>>(field);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Send(field, 32, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  cudaFree(field);
}

void reductionUsedBeforeItsWait(const double *mine) {
  double *field;
  MPI_Request request;
  cudaMalloc(&field, Bytes);
  MPI_Iallreduce(mine, field, 32, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &request);
  relax<<<1, 32>>>(field);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-missing-sync]
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  cudaFree(field);
}

void sentAfterItsRelease() {
  double *field;
  cudaMalloc(&field, Bytes);
  cudaFree(field);
  MPI_Send(field, 32, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-use-after-free]
}

// Correct code from here on.

void haloExchange(int steps, int up, int down, cudaStream_t stream) {
  double *field, *out, *in;
  cudaMalloc(&field, Bytes);
  cudaMallocHost(&out, Bytes);
  cudaMallocHost(&in, Bytes);
  for (int step = 0; step < steps; ++step) {
    relax<<<1, 32, 0, stream>>>(field);
    cudaMemcpyAsync(out, field, Bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    MPI_Sendrecv(out, 32, MPI_DOUBLE, up, 0, in, 32, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    cudaMemcpyAsync(field, in, Bytes, cudaMemcpyHostToDevice, stream);
  }
  cudaFree(field);
  cudaFreeHost(out);
  cudaFreeHost(in);
}

void requestsInAVector(int peers) {
  double *field;
  cudaMalloc(&field, Bytes);
  std::vector<MPI_Request> requests;
  for (int peer = 0; peer < peers; ++peer) {
    requests.emplace_back();
    MPI_Irecv(field + peer, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests.back());
  }
  MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
  relax<<<1, 32>>>(field);
  cudaFree(field);
}

void polledUntilDone() {
  double *field;
  MPI_Request request;
  cudaMalloc(&field, Bytes);
  MPI_Irecv(field, 32, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, &request);
  for (int done = 0; !done;)
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  relax<<<1, 32>>>(field);
  cudaFree(field);
}

void eachRequestInALoop() {
  double *field;
  MPI_Request requests[2];
  cudaMalloc(&field, 2 * Bytes);
  MPI_Irecv(field, 32, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(field + 32, 32, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &requests[1]);
  for (int i = 0; i < 2; ++i)
    MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
  relax<<<1, 64>>>(field);
  cudaFree(field);
}

void interiorWhileTheHaloArrives() {
  double *field;
  MPI_Request request;
  cudaMalloc(&field, 2 * Bytes);
  MPI_Irecv(field, 32, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, &request);
  relax<<<1, 32>>>(field + 32);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  cudaFree(field);
}

void scatteredThenRead(const double *all, double *host) {
  double *part;
  cudaMalloc(&part, Bytes);
  MPI_Scatter(all, 32, MPI_DOUBLE, part, 32, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  cudaMemcpy(host, part, Bytes, cudaMemcpyDeviceToHost);
  cudaFree(part);
}
