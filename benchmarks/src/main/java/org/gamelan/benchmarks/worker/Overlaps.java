package org.gamelan.benchmarks.worker;

import java.util.Map;
import java.util.function.Function;

/**
 * Rank 0 sends to rank 1. One of them starts its end, computes without calling MPI, and then waits.
 * The other waits at once, so its core is free for the transfer.
 */
final class Overlaps extends Job {
  private static final int SENDER = 0;
  private static final int RECEIVER = 1;

  /** About as long as 16 MiB take. */
  private static final int ROUNDS = 600_000;

  static final Map<String, Function<Setup, Job>> JOBS =
      Map.of(
          "compute", setup -> new Overlaps(setup, RECEIVER, ROUNDS, false),
          "transfer", setup -> new Overlaps(setup, RECEIVER, 0, true),
          "sender-computes", setup -> new Overlaps(setup, SENDER, ROUNDS, true),
          "receiver-computes", setup -> new Overlaps(setup, RECEIVER, ROUNDS, true));

  private final int busy;
  private final int rounds;
  private final boolean transfers;
  private final Object view;
  private final Object empty;
  private long state = 1;

  private Overlaps(Setup setup, int busy, int rounds, boolean transfers) {
    int words = setup.bytes() / Buffer.WORD;
    super(setup, words, words, DENSE);
    this.busy = busy;
    this.rounds = rounds;
    this.transfers = transfers;
    view = calls.bytes(rank == SENDER ? outgoing : incoming, 0, transfers ? setup.bytes() : 0);
    empty = calls.bytes(incoming, 0, 0);
    calls.reserveRequests(1);
  }

  /** The data is written before the two meet, so that the writing is not what overlaps. */
  @Override
  void step(long iteration) {
    if (rank == SENDER) {
      markLines(0, transfers ? outgoing.words : 0, iteration);
      calls.send(empty, RECEIVER, 1);
      calls.startSend(0, view, RECEIVER, 0);
    } else {
      calls.receive(empty, SENDER, 1);
      calls.startReceive(0, view, SENDER, 0);
    }
    if (rank == busy) {
      state = compute(state, rounds);
    }
    calls.awaitAll();
    if (rank == SENDER) {
      calls.receive(empty, RECEIVER, 1);
    } else {
      calls.send(empty, SENDER, 1);
    }
  }

  /** A chain that no compiler shortens, and that touches no memory. */
  private static long compute(long seed, int rounds) {
    long x = seed;
    for (int round = 0; round < rounds; round++) {
      x ^= x << 13;
      x ^= x >>> 7;
      x ^= x << 17;
    }
    return x;
  }

  @Override
  long expected(long iteration, int word) {
    return transfers && rank == RECEIVER ? sent(SENDER, iteration, word) : 0;
  }
}
