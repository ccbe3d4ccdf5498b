package org.gamelan;

/**
 * Does what most programs do first. The build runs it to learn which classes to cache for ranks.
 */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) {
    try (var mpi = Mpi.start()) {
      var world = mpi.world();
      var message = new double[16];
      if (world.rank() == 0) {
        world.send(message, 1, 0);
      } else {
        world.receive(message, 0, 0);
      }
      System.out.printf("rank %d has %.1f%n", world.rank(), message[0]);
    }
  }
}
