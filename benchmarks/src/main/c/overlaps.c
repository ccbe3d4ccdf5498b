/* The twin of Overlaps.java. It needs two ranks. */
#include "twin.h"

#define WORLD MPI_COMM_WORLD

enum { SENDER, RECEIVER, ROUNDS = 600000 };

static int busy, rounds, words;
static volatile uint64_t state = 1;

static int prepare(int busy_rank, int busy_rounds, int transfers) {
  busy = busy_rank;
  rounds = busy_rounds;
  words = transfers ? bytes / WORD : 0;
  allocate_buffers(bytes / WORD, bytes / WORD, DENSE);
  return 1;
}
static int prepare_compute(void) { return prepare(RECEIVER, ROUNDS, 0); }
static int prepare_transfer(void) { return prepare(RECEIVER, 0, 1); }
static int prepare_sender(void) { return prepare(SENDER, ROUNDS, 1); }
static int prepare_receiver(void) { return prepare(RECEIVER, ROUNDS, 1); }

static uint64_t compute(uint64_t x) {
  for (int round = 0; round < rounds; round++) {
    x ^= x << 13;
    x ^= x >> 7;
    x ^= x << 17;
  }
  return x;
}

static void signal_from(int from) {
  if (rank == from) {
    MPI_Send(NULL, 0, MPI_BYTE, 1 - rank, 1, WORLD);
  } else {
    MPI_Recv(NULL, 0, MPI_BYTE, from, 1, WORLD, MPI_STATUS_IGNORE);
  }
}

static void step(long i) {
  MPI_Request request;
  if (rank == SENDER) mark_lines(0, words, i);
  signal_from(SENDER);
  if (rank == SENDER) {
    MPI_Isend(outgoing, words, MPI_DOUBLE, RECEIVER, 0, WORLD, &request);
  } else {
    MPI_Irecv(incoming, words, MPI_DOUBLE, SENDER, 0, WORLD, &request);
  }
  if (rank == busy) state = compute(state);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  signal_from(RECEIVER);
}

static uint64_t expected(long i, long word) {
  return word < words && rank == RECEIVER ? sent(SENDER, i, word) : 0;
}

const struct job overlap_jobs[] = {{"compute", prepare_compute, step, expected},
                                   {"transfer", prepare_transfer, step, expected},
                                   {"sender-computes", prepare_sender, step, expected},
                                   {"receiver-computes", prepare_receiver, step, expected},
                                   {NULL}};
