/* Runs a program, and prints its checksum and the ranks' mean time in communication. */
#include "program.h"

#include <stdio.h>

double communicating;
int rank, ranks;

int main(int count, char **arguments) {
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const char *name = arguments[1];
  double (*program)(int, int) = !strcmp(name, "heat")       ? heat
                                : !strcmp(name, "gradient") ? gradient
                                                            : sample_sort;
  double sums[2];
  sums[0] = program(atoi(arguments[2]), atoi(arguments[3]));
  sums[1] = communicating;
  MPI_Allreduce(MPI_IN_PLACE, sums, 2, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("result %.17g %.9f\n", sums[0], sums[1] / ranks);
  return MPI_Finalize();
}
