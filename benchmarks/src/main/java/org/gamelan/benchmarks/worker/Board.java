package org.gamelan.benchmarks.worker;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.invoke.VarHandle;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/** A barrier and a latency probe over a mapped file, so that neither depends on the contender. */
public final class Board {
  /** The size of the file, which starts as zeros. */
  public static final int BYTES = 4096;

  private static final VarHandle LONG = JAVA_LONG.varHandle();
  private static final int SPINS = 2000;
  private static final int BATCHES = 5;
  private static final int ROUND_TRIPS = 40;

  private final int rank;
  private final int ranks;
  private final long ball;
  private final long arrivals;
  private long meetings;
  private long strokes;

  Board(Path file, int rank, int ranks) throws IOException {
    this.rank = rank;
    this.ranks = ranks;
    try (var channel = FileChannel.open(file, READ, WRITE)) {
      ball = channel.map(FileChannel.MapMode.READ_WRITE, 0, BYTES, Arena.global()).address();
    }
    arrivals = ball + BYTES / 2;
  }

  /** Returns when all ranks have come. */
  void meet() {
    var _ = (long) LONG.getAndAdd(Addresses.ALL, arrivals, 1L);
    await(arrivals, ++meetings * ranks, ranks == 2 ? SPINS : 0);
  }

  /** The nanoseconds that a cache line takes from one of two ranks to the other; 0 with more. */
  long probe() {
    if (ranks != 2) {
      return 0;
    }
    var times = new long[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      times[i] = batch();
    }
    Arrays.sort(times);
    return times[BATCHES / 2];
  }

  private long batch() {
    long start = System.nanoTime();
    for (int i = 0; i < ROUND_TRIPS; i++, strokes += 2) {
      await(ball, strokes + rank, SPINS);
      LONG.setRelease(Addresses.ALL, ball, strokes + rank + 1);
    }
    return (System.nanoTime() - start) / (2 * ROUND_TRIPS);
  }

  private static void await(long address, long value, int spins) {
    int left = spins;
    while ((long) LONG.getAcquire(Addresses.ALL, address) < value) {
      if (left-- <= 0) {
        giveWay();
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The other rank may be waiting for this core.
  private static void giveWay() {
    Thread.yield();
  }
}
