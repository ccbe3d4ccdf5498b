/* The twin of Partitions.java. It needs two ranks. */
#include "twin.h"

static int partitions;
static long partition_words;
static MPI_Request send, receive;

static int prepare(int count) {
  partitions = count;
  partition_words = bytes / WORD / count;
  allocate_buffers(bytes / WORD, bytes / WORD, DENSE);
  MPI_Psend_init(outgoing, count, partition_words, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD,
                 MPI_INFO_NULL, &send);
  MPI_Precv_init(incoming, count, partition_words, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD,
                 MPI_INFO_NULL, &receive);
  return 2;
}
static int prepare_1(void) { return prepare(1); }
static int prepare_16(void) { return prepare(16); }
static int prepare_1024(void) { return prepare(1024); }

static void step(long iteration) {
  MPI_Start(&receive);
  if (rank == 1) MPI_Wait(&receive, MPI_STATUS_IGNORE);
  MPI_Start(&send);
  for (int partition = 0; partition < partitions; partition++) {
    mark_lines(partition * partition_words, partition_words, iteration);
    MPI_Pready(partition, send);
  }
  MPI_Wait(&send, MPI_STATUS_IGNORE);
  if (rank == 0) MPI_Wait(&receive, MPI_STATUS_IGNORE);
}

static uint64_t expected(long iteration, long word) { return sent(1 - rank, iteration, word); }

static void release(void) {
  MPI_Request_free(&send);
  MPI_Request_free(&receive);
}

const struct job partition_jobs[] = {{"partitions-1", prepare_1, step, expected, release},
                                     {"partitions-16", prepare_16, step, expected, release},
                                     {"partitions-1024", prepare_1024, step, expected, release},
                                     {NULL}};
