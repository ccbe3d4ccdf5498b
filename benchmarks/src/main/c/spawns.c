/* The twin of Spawns.java. */
#include "twin.h"

static int prepare(void) {
  allocate_buffers(1, 1, DENSE);
  return 1;
}

void answer_parents(void) {
  MPI_Comm parents;
  MPI_Comm_get_parent(&parents);
  if (parents == MPI_COMM_NULL) return;
  double word;
  MPI_Recv(&word, 1, MPI_DOUBLE, rank, 0, parents, MPI_STATUS_IGNORE);
  MPI_Send(&word, 1, MPI_DOUBLE, rank, 0, parents);
  MPI_Comm_disconnect(&parents);
}

static void step(long iteration) {
  MPI_Comm children;
  MPI_Comm_spawn(program, MPI_ARGV_NULL, ranks, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &children,
                 MPI_ERRCODES_IGNORE);
  mark(0, 1, 1, iteration);
  MPI_Send(outgoing, 1, MPI_DOUBLE, rank, 0, children);
  MPI_Recv(incoming, 1, MPI_DOUBLE, rank, 0, children, MPI_STATUS_IGNORE);
  MPI_Comm_disconnect(&children);
}

static uint64_t expected(long iteration, long word) { return sent(rank, iteration, word); }

const struct job spawn_jobs[] = {{"spawn", prepare, step, expected, NULL}, {NULL}};
