/* The twin of TwoThreads.java. It needs two ranks, and MPI_THREAD_MULTIPLE. */
#include "twin.h"

#include <pthread.h>
#include <semaphore.h>

enum { MESSAGES = 512, GAP_WORDS = 2 * LINE_WORDS, STOP = -1 };

static int answered, words;
static long ordered_iteration;
static pthread_t second;
static sem_t ordered, done;

static void talk(int thread, long i) {
  long first = thread * (words + GAP_WORDS);
  for (int message = 0; message < MESSAGES; message++) {
    int sender = answered ? message % 2 : (message + 1) / MESSAGES;
    if (rank == sender) {
      mark_lines(first, words, i);
      MPI_Send(outgoing + first, words, MPI_DOUBLE, 1 - rank, thread, MPI_COMM_WORLD);
    } else {
      MPI_Recv(incoming + first, words, MPI_DOUBLE, sender, thread, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
    }
  }
}

static void await(sem_t *signal) {
  while (sem_wait(signal) != 0) continue;
}

static void *serve(void *unused) {
  for (await(&ordered); ordered_iteration != STOP; await(&ordered)) {
    talk(1, ordered_iteration);
    sem_post(&done);
  }
  return NULL;
}

static void order(long i) {
  ordered_iteration = i;
  sem_post(&ordered);
}

static int prepare(int each_answered) {
  answered = each_answered;
  words = bytes / WORD;
  allocate_buffers(2 * (words + GAP_WORDS), 2 * (words + GAP_WORDS), DENSE);
  sem_init(&ordered, 0, 0);
  sem_init(&done, 0, 0);
  if (pthread_create(&second, NULL, serve, NULL) != 0) fail("cannot start a thread");
  return 2 * MESSAGES;
}
static int prepare_ping_pong(void) { return prepare(1); }
static int prepare_stream(void) { return prepare(0); }

static void step(long i) {
  order(i);
  talk(0, i);
  await(&done);
}

static uint64_t expected(long i, long word) {
  return word % (words + GAP_WORDS) < words ? sent(1 - rank, i, word) : 0;
}

static void release(void) {
  order(STOP);
  pthread_join(second, NULL);
  sem_destroy(&ordered);
  sem_destroy(&done);
}

const struct job thread_jobs[] = {{"threads-ping-pong", prepare_ping_pong, step, expected, release},
                                  {"threads-stream", prepare_stream, step, expected, release},
                                  {NULL}};
