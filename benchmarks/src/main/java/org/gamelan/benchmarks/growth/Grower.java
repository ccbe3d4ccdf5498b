package org.gamelan.benchmarks.growth;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.reduction.Op;

/**
 * Runs the loads that its arguments name. For each it prints a line: the nanoseconds, the live
 * bytes and the added resident bytes at the usual amount, and then at ten times that. Each figure
 * is the larger of the two ranks'.
 */
public final class Grower {
  /** How many times larger the second amount is. */
  public static final int FACTOR = 10;

  private static final long WARM_UP_NANOS = 100_000_000;
  private static final long TIMING_NANOS = 80_000_000;
  private static final int MOST_TIMINGS = 3;

  private final Communicator world;

  private Grower(Communicator world) {
    this.world = world;
  }

  /** Takes the names of loads. */
  public static void main(String[] names) {
    try (var mpi = Mpi.start()) {
      var grower = new Grower(mpi.world());
      Load.all().stream().filter(load -> List.of(names).contains(load.name())).forEach(grower::run);
    }
  }

  private void run(Load load) {
    for (long spent = 0; spent < WARM_UP_NANOS; ) {
      spent += time(load, load.usual());
    }
    var line = new StringBuilder("result");
    for (int amount : List.of(load.usual(), FACTOR * load.usual())) {
      // Memory comes first, since the library keeps some for the next time.
      Footprint held = footprint(load, amount);
      LongStream.of(bestTime(load, amount), held.heap(), held.resident())
          .forEach(figure -> line.append(' ').append(world.allreduce(figure, Op.MAX)));
    }
    if (world.rank() == 0) {
      System.out.println(line);
    }
  }

  private Footprint footprint(Load load, int amount) {
    // The library holds on to the last call's arguments, which must not count as there before.
    time(load, 1);
    var peak = new AtomicReference<Footprint>();
    Footprint before = Footprint.now();
    world.barrier();
    Runnable measure =
        () -> {
          peak.set(Footprint.now());
          world.barrier();
        };
    load.work().accept(new Trial(world, amount, measure));
    return peak.get().above(before);
  }

  private long bestTime(Load load, int amount) {
    long best = Long.MAX_VALUE;
    for (long runs = 0, spent = 0; runs < MOST_TIMINGS && spent < TIMING_NANOS; runs++) {
      long nanos = time(load, amount);
      best = Math.min(best, nanos);
      spent += nanos;
    }
    return best;
  }

  private long time(Load load, int amount) {
    world.barrier();
    long start = System.nanoTime();
    load.work().accept(new Trial(world, amount, () -> {}));
    return world.allreduce(System.nanoTime() - start, Op.MAX);
  }
}
