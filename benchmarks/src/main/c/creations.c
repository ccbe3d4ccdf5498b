/* The twin of Creations.java. */
#include "twin.h"

#define WORLD MPI_COMM_WORLD

static MPI_Group reversed;
static MPI_Comm made;

static int prepare(void) {
  MPI_Group all;
  MPI_Comm_group(WORLD, &all);
  MPI_Group_range_incl(all, 1, (int[][3]){{ranks - 1, 0, -1}}, &reversed);
  MPI_Group_free(&all);
  allocate_buffers(1, 1, 1);
  return 1;
}
static void release(void) { MPI_Group_free(&reversed); }

static void check_and_free(int expected) {
  int place;
  MPI_Comm_rank(made, &place);
  if (place != expected) fail("was given place %d", place);
  MPI_Comm_free(&made);
}

static void duplicate(long i) {
  MPI_Comm_dup(WORLD, &made);
  check_and_free(rank);
}

static void duplicate_and_use(long i) {
  MPI_Comm_dup(WORLD, &made);
  mark(0, 1, 1, i);
  MPI_Allreduce(outgoing, incoming, 1, MPI_DOUBLE, MPI_SUM, made);
  check_and_free(rank);
}

static void create(long i) {
  MPI_Comm_create(WORLD, reversed, &made);
  check_and_free(ranks - 1 - rank);
}

static void create_group(long i) {
  MPI_Comm_create_group(WORLD, reversed, 0, &made);
  check_and_free(ranks - 1 - rank);
}

static void cartesian(long i) {
  MPI_Cart_create(WORLD, 1, &ranks, (int[]){1}, 0, &made);
  check_and_free(rank);
}

static uint64_t nothing(long i, long word) { return 0; }
static uint64_t summed(long i, long word) { return sum(0, ranks, i, word); }

const struct job creation_jobs[] = {
    {"duplicate", prepare, duplicate, nothing, release},
    {"duplicate-and-use", prepare, duplicate_and_use, summed, release},
    {"create", prepare, create, nothing, release},
    {"create-group", prepare, create_group, nothing, release},
    {"cartesian", prepare, cartesian, nothing, release},
    {NULL}};
