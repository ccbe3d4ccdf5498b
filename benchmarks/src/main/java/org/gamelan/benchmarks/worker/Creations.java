package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.gamelan.communicator.Communicator;
import org.gamelan.group.Group;
import org.gamelan.reduction.Op;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;

/** Makes a communicator of all ranks, checks this rank's place in it, and frees it. */
final class Creations extends Job {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "duplicate", job(Then.NOTHING, job -> job.world.duplicate()),
          "duplicate-and-use", job(Then.ALLREDUCE, job -> job.world.duplicate()),
          "create", job(Then.REVERSED, job -> job.world.create(job.reversed).orElseThrow()),
          "create-group",
              job(Then.REVERSED, job -> job.world.createGroup(job.reversed, 0).orElseThrow()),
          "cartesian", job(Then.NOTHING, job -> Cartesian.create(job.world, job.ring)));

  /** What is special about the new communicator. */
  private enum Then {
    NOTHING,
    /** Its ranks are in reverse order. */
    REVERSED,
    /** It is used once, so that work put off until then is timed too. */
    ALLREDUCE
  }

  private final Then then;
  private final Function<Creations, Communicator> maker;
  private final Communicator world;
  private final Group reversed;
  private final Grid ring;
  private final Object term;
  private final Object sum;

  private static Function<Setup, Job> job(Then then, Function<Creations, Communicator> maker) {
    return setup -> new Creations(setup, then, maker);
  }

  private Creations(Setup setup, Then then, Function<Creations, Communicator> maker) {
    super(setup, 1, 1, 1);
    this.then = then;
    this.maker = maker;
    world = setup.world();
    int size = world.size();
    reversed = world.group().include(IntStream.range(0, size).map(r -> size - 1 - r).toArray());
    ring = Grid.of(size).periodic();
    term = calls.doubles(outgoing, 1);
    sum = calls.doubles(incoming, 1);
  }

  @Override
  void step(long iteration) {
    try (Communicator made = maker.apply(this)) {
      if (made.rank() != (then == Then.REVERSED ? world.size() - 1 - rank : rank)) {
        throw new IllegalStateException("rank " + rank + " was given place " + made.rank());
      }
      if (then == Then.ALLREDUCE) {
        mark(0, 1, 1, iteration);
        made.allreduce(term, sum, Op.SUM);
      }
    }
  }

  @Override
  long expected(long iteration, int word) {
    return then == Then.ALLREDUCE ? sum(0, world.size(), iteration, word) : 0;
  }
}
