/* The twins of the Java package org.gamelan.benchmarks.programs. */
#include <mpi.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The seconds that this rank has spent in communication. */
extern double communicating;

#define TIMED(call) (communicating -= MPI_Wtime(), (call), communicating += MPI_Wtime())

extern int rank, ranks;

/* Each returns this rank's share of the checksum. */
double heat(int side, int steps);
double gradient(int unknowns, int rounds);
double sample_sort(int keys_per_rank, int rounds);
