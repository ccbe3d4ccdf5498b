package org.gamelan.cluster;

import java.time.Duration;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;

/** A job whose last rank does what the argument says, while the others wait for it. */
final class Misbehaviour {
  private Misbehaviour() {}

  public static void main(String[] arguments) throws InterruptedException {
    Mpi mpi = Mpi.start();
    Communicator world = mpi.world();
    world.barrier();
    if (world.rank() == world.size() - 1) {
      switch (arguments[0]) {
        case "throw" -> throw new IllegalStateException("out of tune");
        case "exit" -> System.exit(0);
        case "abort" -> world.abort(7, "enough");
        default -> {
          IO.println("asleep");
          Thread.sleep(Duration.ofMinutes(5));
        }
      }
    }
    world.barrier();
    mpi.close();
  }
}
