// REQUIRES: mpi
// RUN: verify-models %build 'MPI_' %s %{mpi} -DOMPI_SKIP_MPICXX
// CHECK: {{[1-9][0-9]*}} names verified
#include <mpi.h>
