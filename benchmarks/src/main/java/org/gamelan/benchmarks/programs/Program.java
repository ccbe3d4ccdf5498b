package org.gamelan.benchmarks.programs;

import org.gamelan.Mpi;
import org.gamelan.reduction.Op;

/** Runs a program, and prints its checksum and the ranks' mean time in communication. */
public final class Program {
  private Program() {}

  /** Takes the program's name, its size and its number of rounds. */
  public static void main(String[] arguments) {
    int size = Integer.parseInt(arguments[1]);
    int rounds = Integer.parseInt(arguments[2]);
    try (var mpi = Mpi.start()) {
      var world = mpi.world();
      var watch = new Stopwatch();
      double share =
          switch (arguments[0]) {
            case "heat" -> Heat.run(world, size, rounds, watch);
            case "gradient" -> ConjugateGradient.run(world, size, rounds, watch);
            case "sort" -> SampleSort.run(world, size, rounds, watch);
            default -> throw new IllegalArgumentException("no program is named " + arguments[0]);
          };
      double checksum = world.allreduce(share, Op.SUM);
      double seconds = world.allreduce(watch.seconds(), Op.SUM) / world.size();
      if (world.rank() == 0) {
        System.out.println("result " + checksum + " " + seconds);
      }
    }
  }
}
