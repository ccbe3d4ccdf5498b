package org.gamelan.transport.shm;

import org.gamelan.os.Raw;

/** The writing end of a {@linkplain RingLayout ring}. */
final class RingWriter {
  private final long ring;
  private final int capacity;
  private final int capacityShift;
  private long position;
  private long knownRead;

  RingWriter(long ring, int capacity) {
    this.ring = ring;
    this.capacity = capacity;
    this.capacityShift = Integer.numberOfTrailingZeros(capacity);
  }

  /** Whether a frame with that much payload inside it fits now. */
  boolean hasRoom(int inlineBytes) {
    long needsRead = position + RingLayout.frameBytes(inlineBytes) - capacity;
    return needsRead <= knownRead || needsRead <= readPositionAcquire();
  }

  /** The address of the next frame. */
  long frame() {
    return ring + RingLayout.FRAMES + (position & (capacity - 1));
  }

  /** Hands the next frame to the reader. Pairs with {@link RingReader#peekAcquire}. */
  void publishRelease(int label, int chunk, int payloadBytes) {
    int stamp = RingLayout.stampAt(position, capacityShift);
    Raw.setLongRelease(frame(), RingLayout.control(stamp, label, chunk, payloadBytes));
    int inlineBytes = chunk == RingLayout.NO_CHUNK ? payloadBytes : 0;
    position = RingLayout.next(position, RingLayout.frameBytes(inlineBytes), capacity);
  }

  long position() {
    return position;
  }

  /** The reader has finished with every frame before this position. */
  long readPositionAcquire() {
    knownRead = Raw.getLongAcquire(ring + RingLayout.READ_POSITION);
    return knownRead;
  }
}
