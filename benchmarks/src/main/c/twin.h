/* The C twin of org.gamelan.benchmarks.worker: the same jobs, run under the C libraries. */
#ifndef TWIN_H
#define TWIN_H

#include <mpi.h>
#include <stdint.h>
#include <string.h>

/* From here on, the low bytes of a double differ from one integer to the next. */
#define DENSE (1L << 52)

enum { WORD = 8, LINE_WORDS = 8 };

/* One kind of work. A table of them ends with a null name. */
struct job {
  const char *name;
  /* Makes the buffers, and returns how many operations one step counts as. */
  int (*prepare)(void);
  void (*step)(long iteration);
  /* What a word of the receive buffer holds after that step. */
  uint64_t (*expected)(long iteration, long word);
  /* Frees what prepare made, apart from the buffers. May be null. */
  void (*release)(void);
};

extern const struct job message_jobs[], partition_jobs[], collective_jobs[], window_jobs[],
    file_jobs[], spawn_jobs[];
extern const struct job exchange_jobs[], creation_jobs[], object_jobs[], thread_jobs[],
    overlap_jobs[];

/* The path of this executable. */
extern const char *program;
extern int rank, ranks;
/* The size of the current row. */
extern long bytes;
/* Whether the row is on memory from the library. */
extern int from_library;
extern double *outgoing, *incoming;

_Noreturn void fail(const char *format, ...);

/* Makes the two buffers. Every value that is sent from them is at least `least`. */
void allocate_buffers(long outgoing_words, long incoming_words, long least);

/* The value of word 0 of a rank's send buffer in that iteration. */
long stamp(int sender, long iteration);

/* Writes new data into `count` words of the send buffer. */
void mark(long first, long step, long count, long iteration);

/* Writes new data into each cache line of a run of words. */
static inline void mark_lines(long first, long words, long iteration) {
  mark(first, LINE_WORDS, (words + LINE_WORDS - 1) / LINE_WORDS, iteration);
}

static inline uint64_t bits_of(long value) {
  double number = (double)value;
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static inline uint64_t sent(int sender, long iteration, long word) {
  return bits_of(stamp(sender, iteration) + word);
}

/* The bits of the sum of one word over a range of ranks. */
static inline uint64_t sum(int first, int end, long i, long word) {
  long total = 0;
  for (int r = first; r < end; r++) total += stamp(r, i) + word;
  return bits_of(total);
}

/* Plays the child, if this process was spawned. */
void answer_parents(void);

long nanos(void);
void board_open(const char *path);
void board_meet(void);
long board_probe(void);

#endif
