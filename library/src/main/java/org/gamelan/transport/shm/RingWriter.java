package org.gamelan.transport.shm;

import org.gamelan.os.Raw;

/** The writing end of a {@linkplain RingLayout ring}. */
final class RingWriter extends RingEnd {
  private long roomUpTo;

  RingWriter(long ring, int capacity) {
    super(ring, capacity);
    roomUpTo = capacity;
  }

  /** Whether a frame with that much payload inside it fits now. */
  boolean hasRoom(int inlineBytes) {
    long end = position() + RingLayout.frameBytes(inlineBytes);
    return end <= roomUpTo || end <= readPositionAcquire() + capacity;
  }

  /** Hands the next frame to the reader. Pairs with {@link RingReader#peekAcquire}. */
  void publishRelease(int label, int chunk, int payloadBytes) {
    Raw.setLongRelease(frame(), RingLayout.control(stamp(), label, chunk, payloadBytes));
    advance(RingLayout.frameBytes(chunk == RingLayout.NO_CHUNK ? payloadBytes : 0));
    }

  /** The reader has finished with every frame before this position. */
  long readPositionAcquire() {
    long read = Raw.getLongAcquire(ring + RingLayout.READ_POSITION);
    roomUpTo = read + capacity;
    return read;
  }
}
