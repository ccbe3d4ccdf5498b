/* The twin of Heat.java. */
#include <math.h>

#include "program.h"

enum { STEPS_PER_CHECK = 500, DEGREES = 100 };

static int top, left, rows, columns;

static int at(int i, int j) { return (i + 1) * (columns + 2) + j + 1; }

static void diffuse(const double *restrict u, double *restrict v) {
  int width = columns + 2;
  for (int row = 0; row < rows; row++)
    for (int i = at(row, 0), end = i + columns; i < end; i++)
      v[i] = 0.2 * (u[i] + u[i - width] + u[i + width] + u[i - 1] + u[i + 1]);
}

static void burn(double *cells, int side) {
  int radius = side / 12;
  for (int down = -radius; down <= radius; down++) {
    int half = (int)sqrt(radius * radius - down * down);
    int row = side * 9 / 20 + down - top;
    int from = side / 3 - half - left, to = side / 3 + half + 1 - left;
    if (from < 0) from = 0;
    if (to > columns) to = columns;
    if (row >= 0 && row < rows)
      for (int j = from; j < to; j++) cells[at(row, j)] = DEGREES;
  }
}

static double largest_change(const double *before, const double *after) {
  double largest = 0;
  for (int row = 0; row < rows; row++)
    for (int i = at(row, 0), end = i + columns; i < end; i++) {
      double change = fabs(after[i] - before[i]);
      if (change > largest) largest = change;
    }
  return largest;
}

double heat(int side, int steps) {
  int shape[2] = {0, 0}, periodic[2] = {0, 0}, place[2];
  MPI_Comm grid;
  MPI_Dims_create(ranks, 2, shape);
  MPI_Cart_create(MPI_COMM_WORLD, 2, shape, periodic, 0, &grid);
  MPI_Cart_coords(grid, rank, 2, place);
  top = side * place[0] / shape[0];
  left = side * place[1] / shape[1];
  rows = side * (place[0] + 1) / shape[0] - top;
  columns = side * (place[1] + 1) / shape[1] - left;

  MPI_Datatype column;
  MPI_Type_vector(rows, 1, columns + 2, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  MPI_Datatype types[] = {MPI_DOUBLE, MPI_DOUBLE, column, column};
  int counts[] = {columns, columns, 1, 1};
  MPI_Aint edges[] = {at(0, 0), at(rows - 1, 0), at(0, 0), at(0, columns - 1)};
  MPI_Aint halos[] = {at(-1, 0), at(rows, 0), at(0, -1), at(0, columns)};
  /* One pointer may not stand for both buffers, so the halos are counted from the second cell. */
  for (int i = 0; i < 4; i++) {
    edges[i] *= sizeof(double);
    halos[i] = (halos[i] - 1) * sizeof(double);
  }

  int cells = (rows + 2) * (columns + 2);
  double *now = calloc(cells, sizeof *now), *next = calloc(cells, sizeof *next);
  double checksum = 0;
  for (int step = 1; step <= steps; step++) {
    TIMED(MPI_Neighbor_alltoallw(now, counts, edges, types, now + 1, counts, halos, types, grid));
    diffuse(now, next);
    burn(next, side);
    if (step % STEPS_PER_CHECK == 0) {
      double change = largest_change(now, next);
      TIMED(MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, grid));
      checksum += change;
    }
    double *old = now;
    now = next;
    next = old;
  }
  for (int i = 0; i < cells; i++) checksum += now[i];
  free(now);
  free(next);
  MPI_Type_free(&column);
  MPI_Comm_free(&grid);
  return checksum;
}
