/* The twin of FileJobs.java. */
#include "twin.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BLOCK_SIDE = 128, BAND = 16 };

static MPI_File file;
static int words;

static void check(int code) {
  if (code != MPI_SUCCESS) fail("a call on the file failed with code %d", code);
}

static void write_all(long iteration) {
  (void)iteration;
  check(MPI_File_write_at_all(file, 0, outgoing, words, MPI_DOUBLE, MPI_STATUS_IGNORE));
}

static void read_all(long iteration) {
  (void)iteration;
  check(MPI_File_read_at_all(file, 0, incoming, words, MPI_DOUBLE, MPI_STATUS_IGNORE));
}

static void write_new(long iteration) {
  check(MPI_File_set_size(file, 0));
  write_all(iteration);
}

static void write_alone(long iteration) {
  (void)iteration;
  check(MPI_File_write_at(file, 0, outgoing, words, MPI_DOUBLE, MPI_STATUS_IGNORE));
}

static void read_alone(long iteration) {
  (void)iteration;
  check(MPI_File_read_at(file, 0, incoming, words, MPI_DOUBLE, MPI_STATUS_IGNORE));
}

/* The box has `inner` dimensions of that side after its first. */
static int open_box(int inner, int side) {
  words = (int)(bytes / WORD);
  allocate_buffers(words, words, 1);
  int counts[] = {words, side, side}, sizes[] = {0, side, side}, starts[] = {0, 0, 0};
  for (int i = 0; i < inner; i++) counts[0] /= side;
  sizes[0] = counts[0];
  sizes[inner] *= ranks;
  starts[inner] = rank * counts[inner];

  long job = getpid();
  MPI_Bcast(&job, 1, MPI_LONG, 0, MPI_COMM_WORLD);
  char path[4096];
  const char *folder = getenv("TMPDIR");
  snprintf(path, sizeof path, "%s/gamelan-benchmark-%ld", folder ? folder : "/tmp", job);
  int modes = MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
  check(MPI_File_open(MPI_COMM_WORLD, path, modes, MPI_INFO_NULL, &file));

  MPI_Datatype box;
  MPI_Type_create_subarray(inner + 1, sizes, counts, starts, MPI_ORDER_C, MPI_DOUBLE, &box);
  MPI_Type_commit(&box);
  /* A plain displacement spares the libraries any cost of a filetype for one run. */
  check(MPI_File_set_view(file, inner ? 0 : rank * bytes, MPI_DOUBLE, inner ? box : MPI_DOUBLE,
                          "native", MPI_INFO_NULL));
  MPI_Type_free(&box);
  write_all(0);
  return 1;
}

static int open_run(void) { return open_box(0, 1); }

static int open_columns(void) { return open_box(1, 1); }

static int open_bands(void) { return open_box(1, BAND); }

static int open_cube(void) { return open_box(2, BLOCK_SIDE); }

static void close_file(void) { check(MPI_File_close(&file)); }

/* What was written is read back when the check asks for its first word. */
static uint64_t after_write(long iteration, long word) {
  if (word == 0) read_all(iteration);
  return sent(rank, iteration, word);
}

static uint64_t after_read(long iteration, long word) {
  (void)iteration;
  return sent(rank, 0, word);
}

const struct job file_jobs[] = {
    {"file-write", open_run, write_alone, after_write, close_file},
    {"file-read", open_run, read_alone, after_read, close_file},
    {"columns-write", open_columns, write_all, after_write, close_file},
    {"columns-read", open_columns, read_all, after_read, close_file},
    {"bands-write", open_bands, write_all, after_write, close_file},
    {"bands-read", open_bands, read_all, after_read, close_file},
    {"cube-write", open_cube, write_all, after_write, close_file},
    {"cube-write-new", open_cube, write_new, after_write, close_file},
    {"cube-read", open_cube, read_all, after_read, close_file},
    {0}};
