/* The twins of PingPongs.java and Bursts.java. They need two ranks. */
#include "twin.h"

#include <stddef.h>

#define WORLD MPI_COMM_WORLD

enum { SIDE = 1024, BLOCKS = 512, BLOCK_WORDS = 32, BLOCK_STRIDE = 64 };
enum { STRUCTS = 8192, STRUCT_WORDS = 3 };
enum { STREAM = 1024, POSTED = 4096, WINDOW = 64 };

struct particle {
  int id;
  double mass;
  signed char kind;
};

static MPI_Datatype type;
static int count;
static long words;
static MPI_Request requests[POSTED];

static int ping_pong_of(long buffer_words, int items) {
  allocate_buffers(words = buffer_words, buffer_words, DENSE);
  count = items;
  return 2;
}

static inline void ping_pong(long iteration, void (*produce)(long)) {
  if (rank == 1) MPI_Recv(incoming, count, type, 0, 0, WORLD, MPI_STATUS_IGNORE);
  produce(iteration);
  MPI_Send(outgoing, count, type, 1 - rank, 0, WORLD);
  if (rank == 0) MPI_Recv(incoming, count, type, 1, 0, WORLD, MPI_STATUS_IGNORE);
}

/* The first `length` bytes of a word from the other rank. */
static uint64_t arrived(long iteration, long word, long length) {
  uint64_t whole = sent(1 - rank, iteration, word), part = 0;
  memcpy(&part, &whole, length < WORD ? length : WORD);
  return part;
}

static void free_type(void) { MPI_Type_free(&type); }

static int prepare_plain(void) {
  type = MPI_BYTE;
  return ping_pong_of((bytes + WORD - 1) / WORD, bytes);
}
static void produce_plain(long i) { mark_lines(0, words, i); }
static void step_plain(long i) { ping_pong(i, produce_plain); }
static uint64_t expect_plain(long i, long word) { return arrived(i, word, bytes - word * WORD); }

static int prepare_restarted(void) {
  int operations = prepare_plain();
  MPI_Send_init(outgoing, count, type, 1 - rank, 0, WORLD, requests);
  MPI_Recv_init(incoming, count, type, 1 - rank, 0, WORLD, requests + 1);
  return operations;
}
static void restart(MPI_Request *request) {
  MPI_Start(request);
  MPI_Wait(request, MPI_STATUS_IGNORE);
}
static void step_restarted(long i) {
  if (rank == 1) restart(requests + 1);
  produce_plain(i);
  restart(requests);
  if (rank == 0) restart(requests + 1);
}
static void release_restarted(void) {
  MPI_Request_free(requests);
  MPI_Request_free(requests + 1);
}

static int prepare_fill(void) {
  prepare_plain();
  return 1;
}
static uint64_t expect_nothing(long i, long word) { return 0; }

static int prepare_vector(int blocks, int block_words, int stride) {
  MPI_Type_vector(blocks, block_words, stride, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  return ping_pong_of((long)blocks * stride, 1);
}

static int prepare_column(void) { return prepare_vector(SIDE, 1, SIDE); }
static void produce_column(long i) { mark(0, SIDE, SIDE, i); }
static void step_column(long i) { ping_pong(i, produce_column); }
static uint64_t expect_column(long i, long word) { return arrived(i, word, word % SIDE ? 0 : WORD); }

static int prepare_blocks(void) { return prepare_vector(BLOCKS, BLOCK_WORDS, BLOCK_STRIDE); }
static void produce_blocks(long i) {
  for (int first = 0; first < BLOCK_WORDS; first += LINE_WORDS) mark(first, BLOCK_STRIDE, BLOCKS, i);
}
static void step_blocks(long i) { ping_pong(i, produce_blocks); }
static uint64_t expect_blocks(long i, long word) {
  return arrived(i, word, word % BLOCK_STRIDE < BLOCK_WORDS ? WORD : 0);
}

static int prepare_structs(void) {
  MPI_Aint places[] = {offsetof(struct particle, id), offsetof(struct particle, mass),
                       offsetof(struct particle, kind)};
  MPI_Datatype fields, types[] = {MPI_INT, MPI_DOUBLE, MPI_SIGNED_CHAR};
  MPI_Type_create_struct(3, (int[]){1, 1, 1}, places, types, &fields);
  MPI_Type_create_resized(fields, 0, sizeof(struct particle), &type);
  MPI_Type_free(&fields);
  MPI_Type_commit(&type);
  return ping_pong_of(STRUCTS * STRUCT_WORDS, STRUCTS);
}
static void produce_structs(long i) { mark(1, 2 * STRUCT_WORDS, STRUCTS / 2, i); }
static void step_structs(long i) { ping_pong(i, produce_structs); }
static uint64_t expect_structs(long i, long word) {
  static const int field_bytes[] = {4, 8, 1};
  return arrived(i, word, field_bytes[word % STRUCT_WORDS]);
}

static int burst_of(int messages) {
  words = bytes / WORD;
  allocate_buffers(messages * words, messages * words, DENSE);
  return messages;
}

static double *produce_slot(int slot, long i) {
  mark_lines(slot * words, words, i);
  return outgoing + slot * words;
}

static void send_slot(int slot, int tag, long i) {
  MPI_Send(produce_slot(slot, i), bytes, MPI_BYTE, 1, tag, WORLD);
}

static void post_slot(int slot, int tag) {
  MPI_Irecv(incoming + slot * words, bytes, MPI_BYTE, 0, tag, WORLD, requests + slot);
}

/* Rank 0 goes on when rank 1 has come this far. */
static void handshake(void) {
  if (rank == 0) {
    MPI_Recv(NULL, 0, MPI_BYTE, 1, 0, WORLD, MPI_STATUS_IGNORE);
  } else {
    MPI_Send(NULL, 0, MPI_BYTE, 0, 0, WORLD);
  }
}

static uint64_t expect_burst(long i, long word) { return rank == 1 ? sent(0, i, word) : 0; }

static int prepare_stream(void) { return burst_of(STREAM); }
static void step_stream(long i) {
  for (int slot = 0; slot < STREAM; slot++) {
    if (rank == 0) {
      send_slot(slot, 0, i);
    } else {
      MPI_Recv(incoming + slot * words, bytes, MPI_BYTE, 0, 0, WORLD, MPI_STATUS_IGNORE);
    }
  }
  handshake();
}

static int prepare_reversed(void) { return burst_of(POSTED); }
static void step_reversed(long i) {
  if (rank == 0) {
    handshake();
    for (int slot = POSTED - 1; slot >= 0; slot--) send_slot(slot, slot, i);
  } else {
    for (int slot = 0; slot < POSTED; slot++) post_slot(slot, slot);
    handshake();
    MPI_Waitall(POSTED, requests, MPI_STATUSES_IGNORE);
  }
}

static int prepare_window(void) { return burst_of(WINDOW); }
static void step_window(long i) {
  for (int slot = 0; slot < WINDOW; slot++) {
    if (rank == 0) {
      MPI_Isend(produce_slot(slot, i), bytes, MPI_BYTE, 1, 0, WORLD, requests + slot);
    } else {
      post_slot(slot, 0);
    }
  }
  MPI_Waitall(WINDOW, requests, MPI_STATUSES_IGNORE);
  handshake();
}

const struct job message_jobs[] = {
    {"ping-pong", prepare_plain, step_plain, expect_plain},
    {"first-messages", prepare_plain, step_plain, expect_plain},
    {"persistent-ping-pong", prepare_restarted, step_restarted, expect_plain, release_restarted},
    {"fill", prepare_fill, produce_plain, expect_nothing},
    {"column", prepare_column, step_column, expect_column, free_type},
    {"blocks", prepare_blocks, step_blocks, expect_blocks, free_type},
    {"structs", prepare_structs, step_structs, expect_structs, free_type},
    {"stream", prepare_stream, step_stream, expect_burst},
    {"reversed", prepare_reversed, step_reversed, expect_burst},
    {"window", prepare_window, step_window, expect_burst},
    {NULL}};
