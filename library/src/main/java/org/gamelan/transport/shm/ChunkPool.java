package org.gamelan.transport.shm;

import java.util.ArrayList;
import java.util.List;

/**
 * The chunks that a rank holds, which carry its long payloads to every peer.
 *
 * <p>Writing to memory that another core has read costs as much again as reading it. So a reader
 * keeps the chunk that it has just read, which is in its own cache, for its next message, and gives
 * the writer its coldest in exchange. Chunks thus wander among the ranks of a host, all of which
 * map them all, and each rank always has the same number.
 */
final class ChunkPool {
  static final int NONE = -1;

  /** One slow reader holds at most this many. */
  static final int MOST_PER_READER = Mailbox.CHUNKS / 4;

  /** The chunks that one reader has yet to exchange, oldest first. */
  final class Loans {
    private final RingWriter ring;
    private long first;
    private long end;

    private Loans(RingWriter ring) {
      this.ring = ring;
    }

    /** The chunk that {@link #lend} would take, or {@link #NONE}. */
    int available() {
      if (isAtLimit()) {
        recall();
      }
      if (hotEnd == coldEnd) {
        for (int i = 0; i < borrowers.size(); i++) {
          borrowers.get(i).recall();
        }
      }
      return hotEnd == coldEnd || isAtLimit() ? NONE : free[slot(hotEnd - 1)];
    }

    boolean isAtLimit() {
      return end - first == MOST_PER_READER;
    }

    /** Lends the available chunk for the frame that is about to be published. */
    void lend() {
      end++;
      hotEnd--;
      hot = Math.max(0, hot - 1);
    }

    private void recall() {
      for (; first < end; first++) {
        int chunk = ring.exchangedChunkAcquire(first);
        if (chunk == NONE) {
          return;
        }
        free[slot(--coldEnd)] = chunk;
      }
    }
  }

  private final Host host;
  private final List<Loans> borrowers = new ArrayList<>();

  /** A double-ended queue, from the coldest to the hottest. */
  private final int[] free = new int[Mailbox.CHUNKS];

  private long coldEnd;
  private long hotEnd;
  private int hot;

  ChunkPool(Host host, int rank) {
    this.host = host;
    for (int i = Mailbox.CHUNKS - 1; i >= 0; i--) {
      free[slot(hotEnd++)] = rank * Mailbox.CHUNKS + i;
    }
  }

  Loans loansTo(RingWriter ring) {
    var loans = new Loans(ring);
    borrowers.add(loans);
    return loans;
  }

  /** Whether the next chunk to be lent is one that this rank has read. */
  boolean hasHot() {
    return hot > 0;
  }

  /** Takes a chunk that has just been read, and returns the one to give for it. */
  int exchange(int read, Loans toWriter) {
    if (hotEnd - coldEnd == hot) {
      toWriter.recall();
    }
    if (hotEnd == coldEnd) {
      return read;
    }
    int coldest = free[slot(coldEnd++)];
    free[slot(hotEnd++)] = read;
    hot = (int) Math.min(hot + 1, hotEnd - coldEnd);
    return coldest;
  }

  long address(int chunk) {
    return host.mailbox(chunk / Mailbox.CHUNKS).chunk(chunk % Mailbox.CHUNKS);
  }

  private static int slot(long index) {
    return (int) index & (Mailbox.CHUNKS - 1);
  }
}
