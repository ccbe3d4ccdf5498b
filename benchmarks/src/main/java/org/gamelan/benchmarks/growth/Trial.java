package org.gamelan.benchmarks.growth;

import java.lang.ref.Reference;
import org.gamelan.communicator.Communicator;

/** One run of a load on one rank. */
final class Trial {
  final Communicator world;
  final int amount;
  final int peer;
  private final Runnable atPeak;

  Trial(Communicator world, int amount, Runnable atPeak) {
    this.world = world;
    this.amount = amount;
    this.peer = 1 - world.rank();
    this.atPeak = atPeak;
  }

  boolean sends() {
    return world.rank() == 0;
  }

  /** Both ranks call this once, when they hold the most. It is a barrier. */
  @SuppressWarnings("ReachabilityFenceUsage") // Nothing is released if the barrier throws.
  void peak(Object held) {
    world.barrier();
    atPeak.run();
    Reference.reachabilityFence(held);
  }

  /** The place of step {@code i}, counted from the last if {@code reversed}. */
  int place(int i, boolean reversed) {
    return reversed ? amount - 1 - i : i;
  }

  static void expect(long expected, long found) {
    if (found != expected) {
      throw new IllegalStateException("found " + found + " in place of " + expected);
    }
  }
}
