/* The twin of FileExchange.java, for three ranks: exchange write|read REPRESENTATION PATH */
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { RANKS = 3, COUNT = 600, SECTIONS = 6, SECTION = 32768 };

struct reading {
  int32_t station;
  double value;
};

static MPI_File file;
static int rank, writing, sections;
static const char *representation;

static void view(MPI_Datatype etype, MPI_Datatype filetype) {
  if (filetype != etype) MPI_Type_commit(&filetype);
  MPI_File_set_view(file, SECTION * sections++, etype, filetype, representation, MPI_INFO_NULL);
}

/* Writes the values with one call, or reads them with its twin and compares. */
#define MOVE(write, read, values, count, type, ...)                                  \
  do {                                                                               \
    static char found[sizeof values];                                                \
    if (writing) {                                                                   \
      write(file, ##__VA_ARGS__, values, count, type, MPI_STATUS_IGNORE);            \
    } else {                                                                         \
      read(file, ##__VA_ARGS__, found, count, type, MPI_STATUS_IGNORE);              \
      if (memcmp(found, values, count * sizeof *values) != 0) {                      \
        fprintf(stderr, "rank %d read wrong data in section %d\n", rank, sections);  \
        MPI_Abort(MPI_COMM_WORLD, 1);                                                \
      }                                                                              \
    }                                                                                \
  } while (0)

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  writing = strcmp(argv[1], "write") == 0;
  representation = argv[2];
  int is_native = strcmp(representation, "native") == 0;
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  int modes = writing ? MPI_MODE_CREATE | MPI_MODE_RDWR : MPI_MODE_RDONLY;
  MPI_File_open(MPI_COMM_WORLD, argv[3], modes, MPI_INFO_NULL, &file);
  /* Otherwise MPICH leaves arbitrary bytes in holes past the end, as the standard allows. */
  if (writing) MPI_File_set_size(file, SECTIONS * SECTION);

  static int16_t shorts[COUNT];
  static int32_t ints[COUNT];
  static int64_t longs[COUNT];
  static float floats[COUNT];
  static double doubles[COUNT];
  static struct reading readings[COUNT];
  for (int i = 0; i < COUNT; i++) {
    int n = 1000 * rank + i;
    shorts[i] = (int16_t)-n;
    ints[i] = readings[i].station = 65537 * n;
    longs[i] = ((int64_t)n << 40) - n;
    floats[i] = (float)n / 8;
    doubles[i] = readings[i].value = n / 3.0;
  }
  MPI_Datatype type;

  view(MPI_INT32_T, MPI_INT32_T);
  if (writing || is_native) {
    MOVE(MPI_File_write_ordered, MPI_File_read_ordered, ints, (10 + rank), MPI_INT32_T);
  } else {
    /* MPICH 5.0's ordered read does not convert from external32. */
    MOVE(MPI_File_write_at, MPI_File_read_at, ints, (10 + rank), MPI_INT32_T,
         10 * rank + rank * (rank - 1) / 2);
  }

  int sizes[] = {10, 12, 5 * RANKS}, box[] = {10, 12, 5}, starts[] = {0, 0, 5 * rank};
  MPI_Type_create_subarray(3, sizes, box, starts, MPI_ORDER_C, MPI_DOUBLE, &type);
  view(MPI_DOUBLE, type);
  MOVE(MPI_File_write_all, MPI_File_read_all, doubles, COUNT, MPI_DOUBLE);

  int length = RANKS * COUNT, cyclic = MPI_DISTRIBUTE_CYCLIC, block = 4, grid = RANKS;
  MPI_Type_create_darray(RANKS, rank, 1, &length, &cyclic, &block, &grid, MPI_ORDER_C, MPI_INT64_T,
                         &type);
  view(MPI_INT64_T, type);
  MOVE(MPI_File_write_at_all, MPI_File_read_at_all, longs, COUNT, MPI_INT64_T, 0);

  int lengths[] = {1, 2}, places[] = {rank, 4 + 2 * rank};
  MPI_Type_indexed(2, lengths, places, MPI_INT16_T, &type);
  MPI_Type_create_resized(type, 0, 22, &type);
  view(MPI_INT16_T, type);
  MOVE(MPI_File_write_at, MPI_File_read_at, shorts, COUNT, MPI_INT16_T, 2);

  view(MPI_FLOAT, MPI_FLOAT);
  MPI_File_seek(file, rank * COUNT, MPI_SEEK_SET);
  MOVE(MPI_File_write, MPI_File_read, floats, COUNT, MPI_FLOAT);

  int ones[] = {1, 1};
  MPI_Aint offsets[] = {offsetof(struct reading, station), offsetof(struct reading, value)};
  MPI_Datatype members[] = {MPI_INT32_T, MPI_DOUBLE};
  MPI_Type_create_struct(2, ones, offsets, members, &type);
  MPI_Type_commit(&type);
  view(MPI_BYTE, MPI_BYTE);
  if (is_native) {
    MOVE(MPI_File_write_at_all, MPI_File_read_at_all, readings, COUNT, type, 12 * COUNT * rank);
  } else {
    /* MPICH 5.0 ends the job on a struct in external32, so the fields go one by one. */
    MPI_File_seek(file, 12 * COUNT * rank, MPI_SEEK_SET);
    for (int i = 0; i < COUNT; i++) {
      int32_t station[] = {readings[i].station};
      double value[] = {readings[i].value};
      MOVE(MPI_File_write, MPI_File_read, station, 1, MPI_INT32_T);
      MOVE(MPI_File_write, MPI_File_read, value, 1, MPI_DOUBLE);
    }
  }

  MPI_File_close(&file);
  MPI_Finalize();
  return 0;
}
