package org.gamelan.cluster;

import java.lang.foreign.MemorySegment;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;

/** Ranks 2 and 3 wait for each other, once ranks 0 and 1 have finalized without a word to them. */
final class LateDeadlock {
  private LateDeadlock() {}

  public static void main(String[] arguments) {
    try (Mpi mpi = Mpi.start()) {
      Communicator world = mpi.world();
      MemorySegment message = mpi.allocate(1 << 20);
      if (world.rank() >= 2) {
        world.send(message, world.rank() ^ 1, 5);
        world.receive(message, world.rank() ^ 1, 5);
      }
    }
  }
}
