package org.example;

import module org.gamelan;

/** Integrates 4 / (1 + x * x) from 0 to 1. */
public final class Pi {
  private Pi() {}

  static void main() {
    try (var mpi = Mpi.start()) {
      var world = mpi.world();
      double pi = integrate(world, 1_000_000);
      if (world.rank() == 0) {
        IO.println("On " + world.size() + " ranks, pi is " + (float) pi);
      }
    }
  }

  /** The ranks take the strips in turn, and all get the sum. */
  static double integrate(Communicator ranks, int strips) {
    double sum = 0;
    for (int i = ranks.rank(); i < strips; i += ranks.size()) {
      double x = (i + 0.5) / strips;
      sum += 4 / (1 + x * x);
    }
    return ranks.allreduce(sum, Op.SUM) / strips;
  }
}
