/* The twin of Board.java: a barrier and a latency probe over a mapped file, without MPI. */
#include "twin.h"

#include <fcntl.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>

enum { BOARD_BYTES = 4096, BALL = 0, ARRIVALS = 256 };
enum { SPINS = 2000, BATCHES = 5, ROUND_TRIPS = 40 };

static _Atomic long *board;
static long meetings, strokes;

long nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000L + now.tv_nsec;
}

void board_open(const char *path) {
  board = mmap(NULL, BOARD_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0);
  if (board == MAP_FAILED) fail("cannot map %s", path);
}

static void await(int word, long value, int spins) {
  while (atomic_load_explicit(board + word, memory_order_acquire) < value) {
    if (spins-- <= 0) sched_yield();
  }
}

void board_meet(void) {
  atomic_fetch_add(board + ARRIVALS, 1);
  await(ARRIVALS, ++meetings * ranks, ranks == 2 ? SPINS : 0);
}

static long batch(void) {
  long start = nanos();
  for (int i = 0; i < ROUND_TRIPS; i++, strokes += 2) {
    await(BALL, strokes + rank, SPINS);
    atomic_store_explicit(board + BALL, strokes + rank + 1, memory_order_release);
  }
  return (nanos() - start) / (2 * ROUND_TRIPS);
}

long board_probe(void) {
  if (ranks != 2) return 0;
  long sorted[BATCHES];
  for (int i = 0; i < BATCHES; i++) {
    long time = batch();
    int place = i;
    for (; place > 0 && sorted[place - 1] > time; place--) sorted[place] = sorted[place - 1];
    sorted[place] = time;
  }
  return sorted[BATCHES / 2];
}
