/* The twin of ObjectPingPongs.java. Fields are packed by hand, into a buffer that only grows. */
#include "twin.h"

#include <stdlib.h>

#define WORLD MPI_COMM_WORLD

enum { PARTICLE_WORDS = 3, LETTERS = 26, MOST_NAME = 64, MOST_DIMENSIONS = 8 };

static const char NAME[] = "temperature";

static char *packed, *next;
static long capacity;
static int words;

static void make_room(long length) {
  if (length > capacity && !(packed = realloc(packed, capacity = length))) fail("out of memory");
  next = packed;
}

static void put(const void *field, long length) { next = (char *)memcpy(next, field, length) + length; }

static void take(void *field, long length) {
  memcpy(field, next, length);
  next += length;
}

static void put_counted(const void *items, int count, int size) {
  put(&count, sizeof count);
  put(items, (long)count * size);
}

static void take_counted(void *items, int most, int size) {
  int count;
  take(&count, sizeof count);
  if (count > most) fail("%d items came, for room of %d", count, most);
  take(items, (long)count * size);
}

static int probe(void) {
  MPI_Status status;
  int length;
  MPI_Probe(1 - rank, 0, WORLD, &status);
  MPI_Get_count(&status, MPI_BYTE, &length);
  return length;
}

static void send_packed(void) { MPI_Send(packed, next - packed, MPI_BYTE, 1 - rank, 0, WORLD); }

static void receive_packed(void) {
  int length = probe();
  make_room(length);
  MPI_Recv(packed, length, MPI_BYTE, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
}

static inline void ping_pong(long i, void (*send)(long), void (*receive)(void)) {
  if (rank == 1) receive();
  send(i);
  if (rank == 0) receive();
}

static int prepare_words(int count) {
  allocate_buffers(words = count, count, DENSE);
  return 2;
}
static int prepare_particle(void) { return prepare_words(PARTICLE_WORDS); }
static int prepare_sized(void) { return prepare_words(bytes / WORD); }

static void send_particle(long i) {
  int id = i;
  double mass = stamp(rank, i);
  signed char kind = rank + 1;
  make_room(sizeof id + sizeof mass + sizeof kind);
  put(&id, sizeof id);
  put(&mass, sizeof mass);
  put(&kind, sizeof kind);
  send_packed();
}
/* Each field of the struct starts a word. */
static void receive_particle(void) {
  receive_packed();
  take(incoming, sizeof(int));
  take(incoming + 1, sizeof(double));
  take(incoming + 2, sizeof(signed char));
}
static void step_particle(long i) { ping_pong(i, send_particle, receive_particle); }
static uint64_t expect_particle(long i, long word) {
  return word == 0 ? i : word == 1 ? sent(1 - rank, i, 0) : 2 - rank;
}

static int letter(int sender, long i) { return 'a' + (sender + i) % LETTERS; }

/* A string needs no packing. */
static void send_string(long i) {
  memset(outgoing, letter(rank, i), bytes);
  MPI_Send(outgoing, bytes, MPI_BYTE, 1 - rank, 0, WORLD);
}
static void receive_string(void) {
  int length = probe();
  if (length > bytes) fail("%d letters came, for room of %ld", length, bytes);
  MPI_Recv(incoming, length, MPI_BYTE, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
}
static void step_string(long i) { ping_pong(i, send_string, receive_string); }
static uint64_t expect_string(long i, long word) { return letter(1 - rank, i) * 0x0101010101010101UL; }

static char name[MOST_NAME];
static int shape[MOST_DIMENSIONS];

static void send_frame(long i) {
  int own_shape[] = {1, 1, words};
  mark_lines(0, words, i);
  make_room(3 * sizeof(int) + sizeof NAME + sizeof own_shape + bytes);
  put_counted(NAME, sizeof NAME, 1);
  put_counted(own_shape, 3, sizeof(int));
  put_counted(outgoing, words, WORD);
  send_packed();
}
static void receive_frame(void) {
  receive_packed();
  take_counted(name, MOST_NAME, 1);
  take_counted(shape, MOST_DIMENSIONS, sizeof(int));
  take_counted(incoming, words, WORD);
}
static void step_frame(long i) { ping_pong(i, send_frame, receive_frame); }
static uint64_t expect_frame(long i, long word) {
  if (strcmp(name, NAME) != 0 || shape[2] != words) fail("a frame's name or shape is wrong");
  return sent(1 - rank, i, word);
}

const struct job object_jobs[] = {{"record", prepare_particle, step_particle, expect_particle},
                                  {"string", prepare_sized, step_string, expect_string},
                                  {"record-of-arrays", prepare_sized, step_frame, expect_frame},
                                  {NULL}};
