/* The twin of ConjugateGradient.java. */
#include "program.h"

static const double DIAGONAL = 2.001, SOLVED = 1e-20;

static MPI_Comm line;
static int length;

static void combine(double *restrict y, double a, double b, const double *restrict x) {
  for (int i = 0; i < length; i++) y[i] = a * y[i] + b * x[i];
}

static void multiply(const double *restrict v, double *restrict product) {
  int last = length - 1;
  double ends[] = {v[0], v[last]}, beyond[] = {0, 0};
  TIMED(MPI_Neighbor_alltoall(ends, 1, MPI_DOUBLE, beyond, 1, MPI_DOUBLE, line));
  product[0] = DIAGONAL * v[0] - beyond[0] - v[1];
  for (int i = 1; i < last; i++) product[i] = DIAGONAL * v[i] - v[i - 1] - v[i + 1];
  product[last] = DIAGONAL * v[last] - v[last - 1] - beyond[1];
}

static double dot(const double *a, const double *b) {
  double sum = 0;
  for (int i = 0; i < length; i++) sum += a[i] * b[i];
  double all = sum;
  TIMED(MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_DOUBLE, MPI_SUM, line));
  return all;
}

double gradient(int unknowns, int rounds) {
  int periodic = 0;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &ranks, &periodic, 0, &line);
  int64_t first = (int64_t)unknowns * rank / ranks;
  length = (int64_t)unknowns * (rank + 1) / ranks - first;
  size_t bytes = length * sizeof(double);
  double *x = malloc(bytes), *product = malloc(bytes);
  double *residual = malloc(bytes), *direction = malloc(bytes);
  double checksum = 0;
  for (int round = 0; round < rounds; round++, first++) {
    for (int i = 0; i < length; i++) {
      residual[i] = direction[i] = (double)((first + i) * (first + i) % 1009) / 1009 - 0.5;
      x[i] = 0;
    }
    double norm = dot(residual, residual);
    while (norm > SOLVED) {
      multiply(direction, product);
      double alpha = norm / dot(direction, product);
      combine(x, 1, alpha, direction);
      combine(residual, 1, -alpha, product);
      double previous = norm;
      norm = dot(residual, residual);
      combine(direction, norm / previous, 1, residual);
    }
    checksum += dot(x, x);
  }
  free(x);
  free(product);
  free(residual);
  free(direction);
  MPI_Comm_free(&line);
  return checksum;
}
