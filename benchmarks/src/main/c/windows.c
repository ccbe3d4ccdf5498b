/* The twin of Windows.java. */
#include "twin.h"

enum { ORIGIN = 0, TARGET = 1, SIDE = 1024, SETTLING_BARRIERS = 1000 };

static MPI_Win window;
static MPI_Datatype column;
static int accesses, words;

/* The buffer that the window stands in for, and the memory that it had. */
static double **exposed, *replaced;

/* On the library's memory the window comes from MPI_Win_allocate, and replaces a buffer. */
static void open_window(long outgoing_words, long incoming_words, int exposes_outgoing) {
  allocate_buffers(outgoing_words, incoming_words, 1);
  words = (int)outgoing_words;
  exposed = exposes_outgoing ? &outgoing : &incoming;
  replaced = *exposed;
  long size = (exposes_outgoing ? outgoing_words : incoming_words) * WORD;
  if (from_library) {
    MPI_Win_allocate(size, WORD, MPI_INFO_NULL, MPI_COMM_WORLD, exposed, &window);
    memcpy(*exposed, replaced, size);
  } else {
    MPI_Win_create(*exposed, size, WORD, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  }
  MPI_Barrier(MPI_COMM_WORLD);
}

static void close_window(void) {
  /* Open MPI can crash on an answer that arrives after its window has been freed. */
  for (int i = 0; i < SETTLING_BARRIERS; i++) MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_free(&window);
  *exposed = replaced;
}

static int open_passive(long outgoing_words, long incoming_words, int exposes_outgoing) {
  open_window(outgoing_words, incoming_words, exposes_outgoing);
  MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
  return accesses = outgoing_words < SIDE ? 256 : 16;
}

static void close_passive(void) {
  MPI_Win_unlock_all(window);
  close_window();
}

static int expose_incoming(void) { return open_passive(bytes / WORD, bytes / WORD, 0); }

static int expose_outgoing(void) { return open_passive(bytes / WORD, bytes / WORD, 1); }

/* A step: the origin repeats an access and its flush, while the target is in the barrier. */
#define PASSIVE_STEP(name, access)                         \
  static void name(long iteration) {                       \
    (void)iteration;                                       \
    for (int i = 0; rank == ORIGIN && i < accesses; i++) { \
      access;                                              \
      MPI_Win_flush(TARGET, window);                       \
    }                                                      \
    MPI_Barrier(MPI_COMM_WORLD);                           \
  }

static const int64_t one = 1;
static int64_t fetched;

PASSIVE_STEP(put, MPI_Put(outgoing, words, MPI_DOUBLE, TARGET, 0, words, MPI_DOUBLE, window))
PASSIVE_STEP(get, MPI_Get(incoming, words, MPI_DOUBLE, TARGET, 0, words, MPI_DOUBLE, window))
PASSIVE_STEP(accumulate, MPI_Accumulate(outgoing, words, MPI_DOUBLE, TARGET, 0, words, MPI_DOUBLE,
                                        MPI_SUM, window))
PASSIVE_STEP(fetch_and_add,
             MPI_Fetch_and_op(&one, &fetched, MPI_INT64_T, TARGET, 0, MPI_SUM, window))
PASSIVE_STEP(put_column, MPI_Put(outgoing, SIDE, MPI_DOUBLE, TARGET, 0, 1, column, window))

static uint64_t after_put(long iteration, long word) {
  return rank == TARGET ? sent(ORIGIN, iteration, word) : 0;
}

static uint64_t after_get(long iteration, long word) {
  return rank == ORIGIN ? sent(TARGET, iteration, word) : 0;
}

static uint64_t after_accumulate(long iteration, long word) {
  return rank == TARGET ? bits_of(accesses * (stamp(ORIGIN, iteration) + word)) : 0;
}

static uint64_t after_fetch_and_add(long iteration, long word) {
  (void)iteration;
  (void)word;
  return rank == TARGET ? accesses : 0;
}

static int open_column(void) {
  MPI_Type_vector(SIDE, 1, SIDE, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  return open_passive(SIDE, SIDE * SIDE, 0);
}

static uint64_t after_column(long iteration, long word) {
  return word % SIDE == 0 ? after_put(iteration, word / SIDE) : 0;
}

static void close_column(void) {
  close_passive();
  MPI_Type_free(&column);
}

static int open_fence(void) {
  open_window(1, 1, 0);
  MPI_Win_fence(0, window);
  return 1;
}

static void fence(long iteration) {
  mark(0, 1, 1, iteration);
  MPI_Put(outgoing, 1, MPI_DOUBLE, 1 - rank, 0, 1, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
}

static uint64_t after_fence(long iteration, long word) { return sent(1 - rank, iteration, word); }

const struct job window_jobs[] = {
    {"put", expose_incoming, put, after_put, close_passive},
    {"get", expose_outgoing, get, after_get, close_passive},
    {"accumulate", expose_incoming, accumulate, after_accumulate, close_passive},
    {"fetch-and-add", expose_incoming, fetch_and_add, after_fetch_and_add, close_passive},
    {"column-put", open_column, put_column, after_column, close_column},
    {"fence", open_fence, fence, after_fence, close_window},
    {0}};
