package org.gamelan.benchmarks.programs;

import org.gamelan.Mpi;

/** Adds up the time that a rank spends in communication. */
final class Stopwatch {
  private double seconds;

  void start() {
    seconds -= Mpi.time();
  }

  void stop() {
    seconds += Mpi.time();
  }

  double seconds() {
    return seconds;
  }
}
