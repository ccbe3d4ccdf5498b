/* The twin of Exchanges.java. */
#include "twin.h"

#define WORLD MPI_COMM_WORLD

enum { LEFTWARD, RIGHTWARD };

static int block, left, right;
static MPI_Comm ring;
static MPI_Request requests[4];

static int prepare(void) {
  block = bytes / WORD;
  left = (rank + ranks - 1) % ranks;
  right = (rank + 1) % ranks;
  allocate_buffers(2 * block, 2 * block, DENSE);
  return 1;
}

static void produce_both(long i) {
  mark_lines(0, block, i);
  mark_lines(block, block, i);
}

static uint64_t from_both(long i, long word) {
  return word < block ? sent(left, i, word + block) : sent(right, i, word - block);
}

static void shift(long i) {
  mark_lines(block, block, i);
  MPI_Sendrecv(outgoing + block, block, MPI_DOUBLE, right, 0, incoming, block, MPI_DOUBLE, left, 0,
               WORLD, MPI_STATUS_IGNORE);
}
static uint64_t from_left(long i, long word) { return word < block ? from_both(i, word) : 0; }

#define HALO_REQUESTS(receive, send)                                                \
  receive(incoming, block, MPI_DOUBLE, left, RIGHTWARD, WORLD, requests);           \
  receive(incoming + block, block, MPI_DOUBLE, right, LEFTWARD, WORLD, requests + 1); \
  send(outgoing + block, block, MPI_DOUBLE, right, RIGHTWARD, WORLD, requests + 2); \
  send(outgoing, block, MPI_DOUBLE, left, LEFTWARD, WORLD, requests + 3)

static void halo(long i) {
  produce_both(i);
  HALO_REQUESTS(MPI_Irecv, MPI_Isend);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

static int prepare_persistent_halo(void) {
  prepare();
  HALO_REQUESTS(MPI_Recv_init, MPI_Send_init);
  return 1;
}
static void persistent_halo(long i) {
  produce_both(i);
  MPI_Startall(4, requests);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}
static void release_persistent_halo(void) {
  for (int i = 0; i < 4; i++) MPI_Request_free(requests + i);
}

static int prepare_ring(void) {
  MPI_Cart_create(WORLD, 1, &ranks, (int[]){1}, 0, &ring);
  return prepare();
}
static void release_ring(void) { MPI_Comm_free(&ring); }

#define BLOCK_TO_BLOCK outgoing, block, MPI_DOUBLE, incoming, block, MPI_DOUBLE, ring

static void allgather(long i) {
  mark_lines(0, block, i);
  MPI_Neighbor_allgather(BLOCK_TO_BLOCK);
}
static uint64_t gathered(long i, long word) {
  return sent(word < block ? left : right, i, word % block);
}

/* In a ring of two, Intel MPI pairs the blocks in the order before MPI 4.1. The work is the same. */
static uint64_t exchanged(long i, long word) {
  int swapped = ranks == 2 && bits_of(incoming[0]) == sent(left, i, 0);
  return swapped ? sent(left, i, word) : from_both(i, word);
}

static void alltoall(long i) {
  produce_both(i);
  MPI_Neighbor_alltoall(BLOCK_TO_BLOCK);
}

static void nonblocking_alltoall(long i) {
  produce_both(i);
  MPI_Ineighbor_alltoall(BLOCK_TO_BLOCK, requests);
  MPI_Wait(requests, MPI_STATUS_IGNORE);
}

static int prepare_persistent_alltoall(void) {
  prepare_ring();
  MPI_Neighbor_alltoall_init(BLOCK_TO_BLOCK, MPI_INFO_NULL, requests);
  return 1;
}
static void persistent_alltoall(long i) {
  produce_both(i);
  MPI_Start(requests);
  MPI_Wait(requests, MPI_STATUS_IGNORE);
}
static void release_persistent_alltoall(void) {
  MPI_Request_free(requests);
  release_ring();
}

const struct job exchange_jobs[] = {
    {"shift", prepare, shift, from_left},
    {"halo", prepare, halo, from_both},
    {"persistent-halo", prepare_persistent_halo, persistent_halo, from_both,
     release_persistent_halo},
    {"neighbor-allgather", prepare_ring, allgather, gathered, release_ring},
    {"neighbor-alltoall", prepare_ring, alltoall, exchanged, release_ring},
    {"nonblocking-neighbor-alltoall", prepare_ring, nonblocking_alltoall, exchanged, release_ring},
    {"persistent-neighbor-alltoall", prepare_persistent_alltoall, persistent_alltoall, exchanged,
     release_persistent_alltoall},
    {NULL}};
