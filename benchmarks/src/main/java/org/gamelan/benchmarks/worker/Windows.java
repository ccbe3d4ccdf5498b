package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.function.Function;

/** One-sided jobs on two ranks. */
final class Windows {
  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "put", Put::new,
          "get", Get::new,
          "accumulate", Accumulate::new,
          "fetch-and-add", FetchAndAdd::new,
          "column-put", ColumnPut::new,
          "fence", Fence::new);

  private static final int ORIGIN = 0;
  private static final int TARGET = 1;
  private static final int SIDE = 1024;

  private Windows() {}

  private abstract static class OneSided extends Job {
    final WindowCalls window;

    OneSided(Setup setup, int outgoingWords, int incomingWords, boolean exposesOutgoing) {
      // A window cannot lie over confined memory of the program's own.
      super(setup, setup.memory() != Memory.NATIVE, outgoingWords, incomingWords, 1);
      window = calls.window(exposesOutgoing ? outgoing : incoming);
    }

    @Override
    public void close() {
      window.close();
      super.close();
    }
  }

  /** The origin makes a run of accesses, each with its flush, while the target is in a barrier. */
  private abstract static class Passive extends OneSided {
    final int accesses;
    private final GroupCalls world = calls.world();

    Passive(Setup setup, int outgoingWords, int incomingWords, boolean exposesOutgoing) {
      super(setup, outgoingWords, incomingWords, exposesOutgoing);
      accesses = outgoingWords < SIDE ? 256 : 16;
      window.lockAll();
    }

    Passive(Setup setup, boolean exposesOutgoing) {
      this(setup, setup.bytes() / Buffer.WORD, setup.bytes() / Buffer.WORD, exposesOutgoing);
    }

    /** Each job has a loop of its own, as a program would. */
    abstract void run();

    @Override
    final int operations() {
      return accesses;
    }

    @Override
    final void step(long iteration) {
      if (rank == ORIGIN) {
        run();
      }
      world.barrier();
    }

    @Override
    public final void close() {
      window.unlockAll();
      super.close();
    }
  }

  private static final class Put extends Passive {
    Put(Setup setup) {
      super(setup, false);
    }

    @Override
    void run() {
      Object view = outgoing.memory();
      for (int i = 0; i < accesses; i++) {
        window.put(view, TARGET);
        window.flush(TARGET);
      }
    }

    @Override
    long expected(long iteration, int word) {
      return rank == TARGET ? sent(ORIGIN, iteration, word) : 0;
    }
  }

  private static final class Get extends Passive {
    Get(Setup setup) {
      super(setup, true);
    }

    @Override
    void run() {
      Object view = incoming.memory();
      for (int i = 0; i < accesses; i++) {
        window.get(view, TARGET);
        window.flush(TARGET);
      }
    }

    @Override
    long expected(long iteration, int word) {
      return rank == ORIGIN ? sent(TARGET, iteration, word) : 0;
    }
  }

  private static final class Accumulate extends Passive {
    private final Object view = calls.doubles(outgoing, outgoing.words);

    Accumulate(Setup setup) {
      super(setup, false);
    }

    @Override
    void run() {
      for (int i = 0; i < accesses; i++) {
        window.add(view, TARGET);
        window.flush(TARGET);
      }
    }

    @Override
    long expected(long iteration, int word) {
      return rank == TARGET ? bitsOf(accesses * (stamp(ORIGIN, iteration) + word)) : 0;
    }
  }

  private static final class FetchAndAdd extends Passive {
    FetchAndAdd(Setup setup) {
      super(setup, false);
    }

    @Override
    void run() {
      long first = window.increment(TARGET);
      for (int i = 1; i < accesses; i++) {
        if (window.increment(TARGET) != first + i) {
          throw new IllegalStateException("the counter skipped a value");
        }
      }
    }

    @Override
    long expected(long iteration, int word) {
      return rank == TARGET ? accesses : 0;
    }
  }

  private static final class ColumnPut extends Passive {
    private final Object view = calls.doubles(outgoing, SIDE);

    ColumnPut(Setup setup) {
      super(setup, SIDE, SIDE * SIDE, false);
      window.defineColumn(SIDE, SIDE);
    }

    @Override
    void run() {
      for (int i = 0; i < accesses; i++) {
        window.putColumn(view, TARGET);
        window.flush(TARGET);
      }
    }

    @Override
    long expected(long iteration, int word) {
      return rank == TARGET && word % SIDE == 0 ? sent(ORIGIN, iteration, word / SIDE) : 0;
    }
  }

  /** Each rank puts a word to the other, and a fence completes both. */
  private static final class Fence extends OneSided {
    Fence(Setup setup) {
      super(setup, 1, 1, false);
      window.fence();
    }

    @Override
    void step(long iteration) {
      mark(0, 1, 1, iteration);
      window.put(outgoing.memory(), 1 - rank);
      window.fence();
    }

    @Override
    long expected(long iteration, int word) {
      return sent(1 - rank, iteration, word);
    }
  }
}
