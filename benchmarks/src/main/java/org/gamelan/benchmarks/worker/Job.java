package org.gamelan.benchmarks.worker;

import java.lang.foreign.Arena;

/**
 * One kind of work, on one rank, with a send buffer and a receive buffer. Word {@code w} of a send
 * buffer is only ever set to {@code stamp(rank, iteration) + w}, so a receiver knows what is right.
 */
abstract class Job implements AutoCloseable {
  /** From here on, the low bytes of a double differ from one integer to the next. */
  static final long DENSE = 1L << 52;

  private static final int RANK_SHIFT = 24;

  /** Odd, so that a collective's root is not rank 0. */
  private static final int CHECKED_ITERATION = 1;

  final Calls calls;
  final int rank;
  final Buffer outgoing;
  final Buffer incoming;
  private final Arena arena;
  private final boolean closesArena;
  private final long least;

  /** Every value that the job sends is at least {@code least}. */
  Job(Setup setup, int outgoingWords, int incomingWords, long least) {
    this(setup, true, outgoingWords, incomingWords, least);
  }

  /** Buffers that are not confined are left to the collector, as direct buffers are. */
  Job(Setup setup, boolean confined, int outgoingWords, int incomingWords, long least) {
    this.arena = confined ? Arena.ofConfined() : Arena.ofAuto();
    this.closesArena = confined;
    this.calls = setup.calls();
    this.rank = calls.rank();
    this.outgoing = setup.allocate(outgoingWords, arena);
    this.incoming = setup.allocate(incomingWords, arena);
    this.least = least;
    reset(0);
  }

  /** How many operations one step counts as. */
  int operations() {
    return 1;
  }

  /** The work that is timed. */
  abstract void step(long iteration);

  /** The bits of a word of the receive buffer after that step. */
  abstract long expected(long iteration, int word);

  /** The bits of a word that the last step has brought. */
  long received(int word) {
    return incoming.bits(word);
  }

  final void repeat(long first, long steps) {
    for (long i = first; i < first + steps; i++) {
      step(i);
    }
  }

  /** Runs one more step, once all ranks are ready, and compares every word that it leaves. */
  final void verify(Runnable barrier) {
    reset(CHECKED_ITERATION);
    barrier.run();
    step(CHECKED_ITERATION);
    for (int word = 0; word < incoming.words; word++) {
      long expected = expected(CHECKED_ITERATION, word);
      if (received(word) != expected) {
        throw new IllegalStateException(
            "rank %d received wrong data: word %d is %x, not %x"
                .formatted(rank, word, received(word), expected));
      }
    }
  }

  private void reset(long iteration) {
    mark(0, 1, outgoing.words, iteration);
    incoming.clear();
  }

  final long stamp(int sender, long iteration) {
    return least + ((long) sender << RANK_SHIFT) + iteration;
  }

  final long sent(int sender, long iteration, int word) {
    return bitsOf(stamp(sender, iteration) + word);
  }

  /** The bits of the sum of one word over a range of ranks. */
  final long sum(int firstRank, int endRank, long i, int word) {
    long total = 0;
    for (int sender = firstRank; sender < endRank; sender++) {
      total += stamp(sender, i) + word;
    }
    return bitsOf(total);
  }

  static long bitsOf(long value) {
    return Double.doubleToRawLongBits((double) value);
  }

  /** Writes new data into {@code count} words of the send buffer. */
  final void mark(int first, int step, int count, long iteration) {
    outgoing.mark(first, step, count, stamp(rank, iteration));
  }

  /** Writes new data into each cache line of a run of words. */
  final void markLines(int first, int words, long iteration) {
    int lines = (words + Buffer.LINE_WORDS - 1) / Buffer.LINE_WORDS;
    if (lines == 1) {
      // Entering an unrolled loop costs more than the one store.
      mark(first, 1, 1, iteration);
    } else {
      outgoing.markLines(first, lines, stamp(rank, iteration));
    }
  }

  @Override
  public void close() {
    if (closesArena) {
      arena.close();
    }
  }
}
