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
  void publishRelease(int label, boolean inChunk, int payloadBytes) {
    long control = RingLayout.control(stamp(), label, inChunk, payloadBytes);
    Raw.setLongRelease(frame(), control);
    advance(RingLayout.frameBytesOf(control));
  }

  /** Takes the next lines back from the reader's cache, with stores that it ignores. */
  void fetchLines(int lines) {
    for (int at = 0; at < lines * Raw.CACHE_LINE && hasRoom(at); at += Raw.CACHE_LINE) {
      Raw.setLongRelease(frame() + at + RingLayout.HEADER, 0);
    }
  }

  /** What the reader gave for the nth chunk, or {@link ChunkPool#NONE} if it still has that. */
  int exchangedChunkAcquire(long nth) {
    long answer = Raw.getLongAcquire(ring + RingLayout.exchangedChunk(nth));
    return (int) (answer >>> 32) == (int) (nth + 1) ? (int) answer : ChunkPool.NONE;
  }

  /** The reader has finished with every frame before this position. */
  private long readPositionAcquire() {
    long read = Raw.getLongAcquire(ring + RingLayout.READ_POSITION);
    roomUpTo = read + capacity;
    return read;
  }
}
