/* The twin of Worker.java, which describes the orders. With no arguments it starts and ends. */
#include "twin.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { CHECKED_ITERATION = 1, RANK_SHIFT = 24 };

const char *program;
int rank, ranks;
long bytes;
int from_library;
double *outgoing, *incoming;

static const struct job *const tables[] = {exchange_jobs, creation_jobs, object_jobs,
                                           thread_jobs, overlap_jobs,
                                           message_jobs, partition_jobs, collective_jobs,
                                           window_jobs, file_jobs, spawn_jobs};
static const struct job *job;
static long outgoing_length, incoming_length, base;

void fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  fprintf(stderr, "rank %d: ", rank);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  va_end(values);
  exit(1);
}

long stamp(int sender, long iteration) { return base + ((long)sender << RANK_SHIFT) + iteration; }

void mark(long first, long step, long count, long iteration) {
  long origin = stamp(rank, iteration);
  double *words = outgoing;
  for (long word = first, end = first + count * step; word < end; word += step) {
    words[word] = (double)(origin + word);
  }
}

static double *allocate(long words) {
  void *memory = NULL;
  if (from_library) {
    MPI_Alloc_mem(words * WORD, MPI_INFO_NULL, &memory);
  } else {
    memory = malloc(words * WORD);
  }
  if (!memory) fail("cannot allocate %ld words", words);
  return memory;
}

static void reset_buffers(long iteration) {
  mark(0, 1, outgoing_length, iteration);
  memset(incoming, 0, incoming_length * WORD);
}

void allocate_buffers(long outgoing_words, long incoming_words, long least) {
  outgoing = allocate(outgoing_length = outgoing_words);
  incoming = allocate(incoming_length = incoming_words);
  base = least;
  reset_buffers(0);
}

static int prepare(const char *name, const char *memory) {
  from_library = strcmp(memory, "LIBRARY") == 0;
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
    for (job = tables[i]; job->name; job++) {
      if (strcmp(job->name, name) == 0) return job->prepare();
    }
  }
  fail("no job is named %s", name);
}

static void release(void) {
  if (job->release) job->release();
  if (from_library) {
    MPI_Free_mem(outgoing);
    MPI_Free_mem(incoming);
  } else {
    free(outgoing);
    free(incoming);
  }
}

static void repeat(long first, long steps) {
  for (long i = first; i < first + steps; i++) job->step(i);
}

static void run(int driver, long lead_in, long steps) {
  board_meet();
  repeat(0, lead_in);
  long before = board_probe();
  board_meet();
  long start = nanos();
  repeat(lead_in, steps);
  long end = nanos();
  board_meet();
  dprintf(driver, "%ld %ld %ld %ld\n", start, end, before, board_probe());
}

static void verify(void) {
  reset_buffers(CHECKED_ITERATION);
  board_meet();
  job->step(CHECKED_ITERATION);
  for (long word = 0; word < incoming_length; word++) {
    uint64_t expected = job->expected(CHECKED_ITERATION, word);
    if (memcmp(&expected, incoming + word, WORD) != 0) {
      fail("%s received wrong data in word %ld", job->name, word);
    }
  }
}

static void serve(const char *socket_path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", socket_path);
  int driver = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(driver, (struct sockaddr *)&address, sizeof address) != 0) {
    fail("cannot connect to %s", socket_path);
  }
  dprintf(driver, "%ld\n", (long)getpid());
  FILE *orders = fdopen(driver, "r");
  char order[256], name[64], memory[64];
  long lead_in, steps;
  while (fgets(order, sizeof order, orders)) {
    if (sscanf(order, "prepare %63s %ld %63s", name, &bytes, memory) == 3) {
      dprintf(driver, "%d\n", prepare(name, memory));
    } else if (sscanf(order, "run %ld %ld", &lead_in, &steps) == 2) {
      run(driver, lead_in, steps);
    } else if (strcmp(order, "verify\n") == 0) {
      verify();
      dprintf(driver, "0\n");
    } else if (strcmp(order, "release\n") == 0) {
      release();
      dprintf(driver, "0\n");
    } else {
      fail("unknown order %s", order);
    }
  }
  fclose(orders);
}

int main(int argc, char **argv) {
  if (getenv("TWIN_THREADS")) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    if (provided != MPI_THREAD_MULTIPLE) fail("the library has no MPI_THREAD_MULTIPLE");
  } else {
    MPI_Init(&argc, &argv);
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  program = argv[0];
  answer_parents();
  if (argc == 3) {
    board_open(argv[2]);
    serve(argv[1]);
  }
  MPI_Finalize();
  return 0;
}
