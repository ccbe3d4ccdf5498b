package org.gamelan.transport.shm;

import java.util.ArrayList;
import java.util.List;

/**
 * A rank's chunks, which carry its long payloads to every peer. A chunk is free again once its
 * reader has moved past the frame that names it, so chunks need no shared state of their own.
 */
final class ChunkPool {
  /** One slow reader holds at most this many. */
  private static final int MOST_PER_READER = 32;

  /** The chunks that one reader holds, oldest first. */
  final class Loans {
    private final RingWriter ring;
    private final int[] chunks = new int[MOST_PER_READER];
    private final long[] framePositions = new long[MOST_PER_READER];
    private long first;
    private long end;

    private Loans(RingWriter ring) {
      this.ring = ring;
    }

    /** The chunk that {@link #lend} would take, or {@link RingLayout#NO_CHUNK}. */
    int available() {
      if (end - first == MOST_PER_READER) {
        recall();
      }
      if (freeCount == 0) {
        for (int i = 0; i < borrowers.size(); i++) {
          borrowers.get(i).recall();
        }
      }
      return freeCount == 0 || isAtLimit() ? RingLayout.NO_CHUNK : free[freeCount - 1];
    }

    boolean isAtLimit() {
      return end - first == MOST_PER_READER;
    }

    /** Lends the available chunk for the frame that is about to be published. */
    void lend() {
      int slot = (int) (end++ % MOST_PER_READER);
      chunks[slot] = free[--freeCount];
      framePositions[slot] = ring.position();
    }

    private void recall() {
      long read = first == end ? 0 : ring.readPositionAcquire();
      while (first < end && framePositions[(int) (first % MOST_PER_READER)] < read) {
        free[freeCount++] = chunks[(int) (first++ % MOST_PER_READER)];
      }
    }
  }

  private final long address;
  private final int[] free = new int[Mailbox.CHUNKS];
  private final List<Loans> borrowers = new ArrayList<>();
  private int freeCount;

  ChunkPool(long address) {
    this.address = address;
    while (freeCount < Mailbox.CHUNKS) {
      free[freeCount] = Mailbox.CHUNKS - 1 - freeCount;
      freeCount++;
    }
  }

  Loans loansTo(RingWriter ring) {
    var loans = new Loans(ring);
    borrowers.add(loans);
    return loans;
  }

  long address(int chunk) {
    return address + (long) chunk * Mailbox.CHUNK_BYTES;
  }
}
