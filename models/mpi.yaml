# MPI, which may be given device memory but knows nothing of CUDA's streams.
prefixes: MPI_

functions:
  - name: MPI_Send MPI_Ssend MPI_Bsend MPI_Rsend
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {wait: own}]
  - name: MPI_Recv MPI_Sendrecv_replace
    do: [{set: own, to: lane()}, {queue: own}, {write: $0}, {wait: own}]
  - name: MPI_Sendrecv
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {write: $5}, {wait: own}]
  - name: MPI_Allreduce MPI_Scan MPI_Exscan MPI_Reduce_scatter MPI_Reduce_scatter_block
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {write: $1}, {wait: own}]
  - name: MPI_Allgather MPI_Allgatherv MPI_Alltoall
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {write: $3}, {wait: own}]
  - name: MPI_Alltoallv
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {write: $4}, {wait: own}]
  # What these do with a buffer depends on the rank.
  - name: MPI_Bcast
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {wait: own}, {forget: '*$0'}]
  - name: MPI_Reduce
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {wait: own}, {forget: '*$1'}]
  - name: MPI_Gather MPI_Gatherv
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {wait: own}, {forget: '*$3'}]
  - name: MPI_Scatter
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {write: $3}, {wait: own}]
  - name: MPI_Scatterv
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {write: $4}, {wait: own}]

  # A request stands for the lane that its transfer is on.
  - name: MPI_Isend MPI_Issend
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {set: '*$6', to: own}]
  - name: MPI_Irecv
    do: [{set: own, to: lane()}, {queue: own}, {write: $0}, {set: '*$6', to: own}]
  - name: MPI_Iallreduce
    do: [{set: own, to: lane()}, {queue: own}, {read: $0}, {write: $1}, {set: '*$6', to: own}]
  - name: MPI_Wait
    do: [{wait: '*$0'}]
  - name: MPI_Wait* MPI_Test* MPI_Request_* MPI_Cancel MPI_Finalize
    also: borrows
    do: [{wait: lanes}]
  - name: MPI_*
    also: borrows
