/* The common part of MPI. */
#pragma once
#include <stddef.h>

typedef int MPI_Comm, MPI_Datatype, MPI_Op, MPI_Request, MPI_Info, MPI_Group,
    MPI_Win;
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Offset;
typedef struct {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} MPI_Status;

#define MPI_VERSION 3
#define MPI_SUCCESS 0
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 256
#define MPI_IN_PLACE ((void *)1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
enum { MPI_COMM_NULL, MPI_COMM_WORLD, MPI_COMM_SELF, MPI_COMM_TYPE_SHARED };
enum {
  MPI_REQUEST_NULL,
  MPI_INFO_NULL = 0,
  MPI_ANY_SOURCE = -1,
  MPI_ANY_TAG = -1,
  MPI_PROC_NULL = -2,
  MPI_UNDEFINED = -3
};
enum {
  MPI_THREAD_SINGLE,
  MPI_THREAD_FUNNELED,
  MPI_THREAD_SERIALIZED,
  MPI_THREAD_MULTIPLE
};
enum {
  MPI_SUM = 1,
  MPI_PROD,
  MPI_MAX,
  MPI_MIN,
  MPI_LAND,
  MPI_LOR,
  MPI_BAND,
  MPI_BOR,
  MPI_MAXLOC,
  MPI_MINLOC
};
enum {
  MPI_DATATYPE_NULL,
  MPI_BYTE,
  MPI_CHAR,
  MPI_UNSIGNED_CHAR,
  MPI_SHORT,
  MPI_INT,
  MPI_UNSIGNED,
  MPI_LONG,
  MPI_UNSIGNED_LONG,
  MPI_LONG_LONG,
  MPI_LONG_LONG_INT,
  MPI_UNSIGNED_LONG_LONG,
  MPI_FLOAT,
  MPI_DOUBLE,
  MPI_C_BOOL,
  MPI_UINT8_T,
  MPI_INT32_T,
  MPI_UINT32_T,
  MPI_INT64_T,
  MPI_UINT64_T,
  MPI_COMPLEX,
  MPI_DOUBLE_COMPLEX
};

#ifdef __cplusplus
extern "C" {
#endif
double MPI_Wtime(void);
int MPI_Init(int *argc, char ***argv),
    MPI_Init_thread(int *argc, char ***argv, int required, int *provided),
    MPI_Initialized(int *flag), MPI_Finalized(int *flag), MPI_Finalize(void),
    MPI_Comm_rank(MPI_Comm comm, int *rank),
    MPI_Comm_size(MPI_Comm comm, int *size),
    MPI_Comm_dup(MPI_Comm comm, MPI_Comm *copy), MPI_Comm_free(MPI_Comm *comm),
    MPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *part),
    MPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info info,
                        MPI_Comm *part),
    MPI_Get_processor_name(char *name, int *length),
    MPI_Error_string(int code, char *text, int *length),
    MPI_Get_count(const MPI_Status *status, MPI_Datatype type, int *count),
    MPI_Type_size(MPI_Datatype type, int *size), MPI_Barrier(MPI_Comm comm),
    MPI_Wait(MPI_Request *request, MPI_Status *status),
    MPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses),
    MPI_Waitany(int count, MPI_Request *requests, int *index,
                MPI_Status *status),
    MPI_Test(MPI_Request *request, int *flag, MPI_Status *status),
    MPI_Testall(int count, MPI_Request *requests, int *flag,
                MPI_Status *statuses);
int MPI_Abort(MPI_Comm comm, int code) __attribute__((noreturn));

#define __CUDA_TIDY_FROM                                                       \
  const void *sendbuf, int sendcount, MPI_Datatype sendtype
#define __CUDA_TIDY_TO void *recvbuf, int recvcount, MPI_Datatype recvtype
#define __CUDA_TIDY_TO_EACH                                                    \
  void *recvbuf, const int *recvcounts, const int *rdispls,                    \
      MPI_Datatype recvtype
#define __CUDA_TIDY_FROM_EACH                                                  \
  const void *sendbuf, const int *sendcounts, const int *sdispls,              \
      MPI_Datatype sendtype
#define __CUDA_TIDY_REDUCTION                                                  \
  const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op
int MPI_Send(__CUDA_TIDY_FROM, int dest, int tag, MPI_Comm comm),
    MPI_Ssend(__CUDA_TIDY_FROM, int dest, int tag, MPI_Comm comm),
    MPI_Isend(__CUDA_TIDY_FROM, int dest, int tag, MPI_Comm comm,
              MPI_Request *request),
    MPI_Recv(__CUDA_TIDY_TO, int source, int tag, MPI_Comm comm,
             MPI_Status *status),
    MPI_Irecv(__CUDA_TIDY_TO, int source, int tag, MPI_Comm comm,
              MPI_Request *request),
    MPI_Sendrecv(__CUDA_TIDY_FROM, int dest, int sendtag, __CUDA_TIDY_TO,
                 int source, int recvtag, MPI_Comm comm, MPI_Status *status),
    MPI_Bcast(__CUDA_TIDY_TO, int root, MPI_Comm comm),
    MPI_Reduce(__CUDA_TIDY_REDUCTION, int root, MPI_Comm comm),
    MPI_Allreduce(__CUDA_TIDY_REDUCTION, MPI_Comm comm),
    MPI_Iallreduce(__CUDA_TIDY_REDUCTION, MPI_Comm comm, MPI_Request *request),
    MPI_Reduce_scatter_block(__CUDA_TIDY_REDUCTION, MPI_Comm comm),
    MPI_Scan(__CUDA_TIDY_REDUCTION, MPI_Comm comm),
    MPI_Exscan(__CUDA_TIDY_REDUCTION, MPI_Comm comm),
    MPI_Gather(__CUDA_TIDY_FROM, __CUDA_TIDY_TO, int root, MPI_Comm comm),
    MPI_Gatherv(__CUDA_TIDY_FROM, __CUDA_TIDY_TO_EACH, int root, MPI_Comm comm),
    MPI_Scatter(__CUDA_TIDY_FROM, __CUDA_TIDY_TO, int root, MPI_Comm comm),
    MPI_Scatterv(__CUDA_TIDY_FROM_EACH, __CUDA_TIDY_TO, int root,
                 MPI_Comm comm),
    MPI_Allgather(__CUDA_TIDY_FROM, __CUDA_TIDY_TO, MPI_Comm comm),
    MPI_Allgatherv(__CUDA_TIDY_FROM, __CUDA_TIDY_TO_EACH, MPI_Comm comm),
    MPI_Alltoall(__CUDA_TIDY_FROM, __CUDA_TIDY_TO, MPI_Comm comm),
    MPI_Alltoallv(__CUDA_TIDY_FROM_EACH, __CUDA_TIDY_TO_EACH, MPI_Comm comm);
#ifdef __cplusplus
}
#endif
