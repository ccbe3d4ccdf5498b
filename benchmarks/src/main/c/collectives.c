/* The twin of Collectives.java. */
#include "twin.h"

#define WORLD MPI_COMM_WORLD

enum { MOST_RANKS = 1024 };

/* The length of a whole buffer, and of each rank's part of it, in doubles. */
static int whole, counts[MOST_RANKS], starts[MOST_RANKS];
/* What this rank receives from each in an all-to-all. */
static int own_counts[MOST_RANKS], own_starts[MOST_RANKS];
static MPI_Comm reversed;

static int root(long i) { return (int)i % ranks; }

static int prepare_whole(void) {
  whole = bytes / WORD;
  allocate_buffers(whole, whole, 1);
  return 1;
}

static int prepare_parts(int uneven) {
  if (ranks > MOST_RANKS) fail("at most %d ranks", MOST_RANKS);
  int block = bytes / WORD / ranks > 1 ? bytes / WORD / ranks : 1;
  int skew = uneven ? block / 4 : 0;
  whole = 0;
  for (int r = 0; r < ranks; r++) {
    starts[r] = whole;
    whole += counts[r] = r % 2 ? block + skew : block - skew;
  }
  for (int r = 0; r < ranks; r++) own_starts[r] = r * (own_counts[r] = counts[rank]);
  allocate_buffers(whole, (long)ranks * (block + skew), 1);
  return 1;
}

static int prepare_even(void) { return prepare_parts(0); }
static int prepare_uneven(void) { return prepare_parts(1); }

static int prepare_scan(void) {
  MPI_Comm_split(WORLD, 0, -rank, &reversed);
  return prepare_whole();
}
static void release_scan(void) { MPI_Comm_free(&reversed); }

static void barrier(long i) { MPI_Barrier(WORLD); }
static uint64_t nothing(long i, long word) { return 0; }

static double *broadcast_buffer(long i) {
  if (rank != root(i)) return incoming;
  mark_lines(0, whole, i);
  return outgoing;
}
static void broadcast(long i) { MPI_Bcast(broadcast_buffer(i), whole, MPI_DOUBLE, root(i), WORLD); }
static uint64_t from_root(long i, long word) { return rank == root(i) ? 0 : sent(root(i), i, word); }

static void gather(long i) {
  mark_lines(0, counts[rank], i);
  MPI_Gather(outgoing, counts[rank], MPI_DOUBLE, incoming, counts[rank], MPI_DOUBLE, root(i), WORLD);
}
static void gatherv(long i) {
  mark_lines(0, counts[rank], i);
  MPI_Gatherv(outgoing, counts[rank], MPI_DOUBLE, incoming, counts, starts, MPI_DOUBLE, root(i),
              WORLD);
}
static void allgather(long i) {
  mark_lines(0, counts[rank], i);
  MPI_Allgather(outgoing, counts[rank], MPI_DOUBLE, incoming, counts[rank], MPI_DOUBLE, WORLD);
}
static void allgatherv(long i) {
  mark_lines(0, counts[rank], i);
  MPI_Allgatherv(outgoing, counts[rank], MPI_DOUBLE, incoming, counts, starts, MPI_DOUBLE, WORLD);
}
static uint64_t gathered(long i, long word) {
  int r = ranks - 1;
  while (starts[r] > word) r--;
  return word < whole ? sent(r, i, word - starts[r]) : 0;
}
static uint64_t gathered_at_root(long i, long word) { return rank == root(i) ? gathered(i, word) : 0; }

static void scatter(long i) {
  if (rank == root(i)) mark_lines(0, whole, i);
  MPI_Scatter(outgoing, counts[rank], MPI_DOUBLE, incoming, counts[rank], MPI_DOUBLE, root(i), WORLD);
}
static void scatterv(long i) {
  if (rank == root(i)) mark_lines(0, whole, i);
  MPI_Scatterv(outgoing, counts, starts, MPI_DOUBLE, incoming, counts[rank], MPI_DOUBLE, root(i),
               WORLD);
}
static uint64_t scattered(long i, long word) {
  return word < counts[rank] ? sent(root(i), i, starts[rank] + word) : 0;
}

static void alltoall(long i) {
  mark_lines(0, whole, i);
  MPI_Alltoall(outgoing, counts[rank], MPI_DOUBLE, incoming, counts[rank], MPI_DOUBLE, WORLD);
}
static void alltoallv(long i) {
  mark_lines(0, whole, i);
  MPI_Alltoallv(outgoing, counts, starts, MPI_DOUBLE, incoming, own_counts, own_starts, MPI_DOUBLE,
                WORLD);
}
static uint64_t exchanged(long i, long word) {
  int sender = word / counts[rank];
  return sender < ranks ? sent(sender, i, starts[rank] + word % counts[rank]) : 0;
}

static void reduce(long i) {
  mark_lines(0, whole, i);
  MPI_Reduce(outgoing, incoming, whole, MPI_DOUBLE, MPI_SUM, root(i), WORLD);
}
static void allreduce(long i) {
  mark_lines(0, whole, i);
  MPI_Allreduce(outgoing, incoming, whole, MPI_DOUBLE, MPI_SUM, WORLD);
}
static uint64_t summed(long i, long word) { return sum(0, ranks, i, word); }
static uint64_t summed_at_root(long i, long word) { return rank == root(i) ? summed(i, word) : 0; }

static void reduce_scatter(long i) {
  mark_lines(0, whole, i);
  MPI_Reduce_scatter(outgoing, incoming, counts, MPI_DOUBLE, MPI_SUM, WORLD);
}
static void reduce_scatter_block(long i) {
  mark_lines(0, whole, i);
  MPI_Reduce_scatter_block(outgoing, incoming, counts[rank], MPI_DOUBLE, MPI_SUM, WORLD);
}
static uint64_t summed_part(long i, long word) {
  return word < counts[rank] ? summed(i, starts[rank] + word) : 0;
}

static void scan(long i) {
  mark_lines(0, whole, i);
  MPI_Scan(outgoing, incoming, whole, MPI_DOUBLE, MPI_SUM, i % 2 ? reversed : WORLD);
}
static uint64_t scanned(long i, long word) {
  return i % 2 ? sum(rank, ranks, i, word) : sum(0, rank + 1, i, word);
}

static void exscan(long i) {
  mark_lines(0, whole, i);
  MPI_Exscan(outgoing, incoming, whole, MPI_DOUBLE, MPI_SUM, i % 2 ? reversed : WORLD);
}
static uint64_t exscanned(long i, long word) {
  /* The standard leaves the first rank's result open. */
  if (rank == (i % 2 ? ranks - 1 : 0)) return bits_of(incoming[word]);
  return i % 2 ? sum(rank + 1, ranks, i, word) : sum(0, rank, i, word);
}

static void split(long i) {
  MPI_Comm part;
  int place;
  MPI_Comm_split(WORLD, rank > ranks / 2, -rank, &part);
  MPI_Comm_rank(part, &place);
  MPI_Comm_free(&part);
  if (place != (rank > ranks / 2 ? ranks - 1 : ranks / 2) - rank) fail("split into place %d", place);
}

/* The twins of NonblockingCollectives.java and PersistentCollectives.java. */

static MPI_Request request, by_root[MOST_RANKS];
/* Which roots have their persistent request. */
static char made[MOST_RANKS];

#define NONBLOCKING(call, ...)        \
  call(__VA_ARGS__, &request);        \
  MPI_Wait(&request, MPI_STATUS_IGNORE)

#define PERSISTENT(root, call, ...)                                  \
  if (!made[root]) call(__VA_ARGS__, MPI_INFO_NULL, by_root + root); \
  made[root] = 1;                                                    \
  MPI_Start(by_root + root);                                         \
  MPI_Wait(by_root + root, MPI_STATUS_IGNORE)

static void forget(void) {
  for (int r = 0; r < ranks; r++) {
    if (made[r]) MPI_Request_free(by_root + r);
    made[r] = 0;
  }
}

static void nonblocking_barrier(long i) { NONBLOCKING(MPI_Ibarrier, WORLD); }
static void persistent_barrier(long i) { PERSISTENT(0, MPI_Barrier_init, WORLD); }

static void nonblocking_broadcast(long i) {
  double *buffer = broadcast_buffer(i);
  NONBLOCKING(MPI_Ibcast, buffer, whole, MPI_DOUBLE, root(i), WORLD);
}
static void persistent_broadcast(long i) {
  double *buffer = broadcast_buffer(i);
  int from = root(i);
  PERSISTENT(from, MPI_Bcast_init, buffer, whole, MPI_DOUBLE, from, WORLD);
}

#define BLOCK_TO_BLOCK outgoing, counts[rank], MPI_DOUBLE, incoming, counts[rank], MPI_DOUBLE, WORLD

static void nonblocking_allgather(long i) {
  mark_lines(0, counts[rank], i);
  NONBLOCKING(MPI_Iallgather, BLOCK_TO_BLOCK);
}
static void persistent_allgather(long i) {
  mark_lines(0, counts[rank], i);
  PERSISTENT(0, MPI_Allgather_init, BLOCK_TO_BLOCK);
}

static void nonblocking_alltoall(long i) {
  mark_lines(0, whole, i);
  NONBLOCKING(MPI_Ialltoall, BLOCK_TO_BLOCK);
}
static void persistent_alltoall(long i) {
  mark_lines(0, whole, i);
  PERSISTENT(0, MPI_Alltoall_init, BLOCK_TO_BLOCK);
}

static void nonblocking_allreduce(long i) {
  mark_lines(0, whole, i);
  NONBLOCKING(MPI_Iallreduce, outgoing, incoming, whole, MPI_DOUBLE, MPI_SUM, WORLD);
}
static void persistent_allreduce(long i) {
  mark_lines(0, whole, i);
  PERSISTENT(0, MPI_Allreduce_init, outgoing, incoming, whole, MPI_DOUBLE, MPI_SUM, WORLD);
}

const struct job collective_jobs[] = {
    {"barrier", prepare_whole, barrier, nothing},
    {"broadcast", prepare_whole, broadcast, from_root},
    {"gather", prepare_even, gather, gathered_at_root},
    {"gatherv", prepare_uneven, gatherv, gathered_at_root},
    {"scatter", prepare_even, scatter, scattered},
    {"scatterv", prepare_uneven, scatterv, scattered},
    {"allgather", prepare_even, allgather, gathered},
    {"allgatherv", prepare_uneven, allgatherv, gathered},
    {"alltoall", prepare_even, alltoall, exchanged},
    {"alltoallv", prepare_uneven, alltoallv, exchanged},
    {"reduce", prepare_whole, reduce, summed_at_root},
    {"allreduce", prepare_whole, allreduce, summed},
    {"reduce-scatter", prepare_uneven, reduce_scatter, summed_part},
    {"reduce-scatter-block", prepare_even, reduce_scatter_block, summed_part},
    {"scan", prepare_scan, scan, scanned, release_scan},
    {"exscan", prepare_scan, exscan, exscanned, release_scan},
    {"split", prepare_whole, split, nothing},
    {"nonblocking-barrier", prepare_whole, nonblocking_barrier, nothing},
    {"nonblocking-broadcast", prepare_whole, nonblocking_broadcast, from_root},
    {"nonblocking-allgather", prepare_even, nonblocking_allgather, gathered},
    {"nonblocking-alltoall", prepare_even, nonblocking_alltoall, exchanged},
    {"nonblocking-allreduce", prepare_whole, nonblocking_allreduce, summed},
    {"persistent-barrier", prepare_whole, persistent_barrier, nothing, forget},
    {"persistent-broadcast", prepare_whole, persistent_broadcast, from_root, forget},
    {"persistent-allgather", prepare_even, persistent_allgather, gathered, forget},
    {"persistent-alltoall", prepare_even, persistent_alltoall, exchanged, forget},
    {"persistent-allreduce", prepare_whole, persistent_allreduce, summed, forget},
    {NULL}};
