package org.gamelan.transport.shm;

import org.gamelan.os.Raw;

/** The reading end of a {@linkplain RingLayout ring}. */
final class RingReader extends RingEnd {
  /** What {@link #peekAcquire} gives when no frame has arrived. */
  static final long NONE = -1;

  private long reportAt;
  private long chunksRead;

  RingReader(long ring, int capacity) {
    super(ring, capacity);
    reportAt = capacity / 4;
  }

  /** The next frame's control word, or {@link #NONE}. */
  long peekAcquire() {
    long control = Raw.getLongAcquire(frame());
    return RingLayout.stamp(control) == stamp() ? control : NONE;
  }

  /** Says that the oldest chunk has been read, and names the one that the writer gets for it. */
  void giveChunkRelease(int chunk) {
    long slot = ring + RingLayout.exchangedChunk(chunksRead++);
    Raw.setLongRelease(slot, chunksRead << 32 | chunk);
  }

  /**
   * Moves past the frame with that control word. The writer hears of it only now and then, since
   * each report costs it a cache miss.
   *
   * @return whether the writer was told
   */
  boolean consumeRelease(long control) {
    int frameBytes = RingLayout.frameBytesOf(control);

    if (frameBytes > Raw.CACHE_LINE) {
      eraseLookalikes(frameBytes);
    }
    advance(frameBytes);
    long position = position();
    if (position < reportAt) {
      return false;
    }
    Raw.setLongRelease(ring + RingLayout.READ_POSITION, position);
    reportAt = position + capacity / 4;
    return true;
  }

  /**
   * A frame of the next lap may start on any line of this payload, and must not seem to already.
   */
  private void eraseLookalikes(int frameBytes) {
    int nextStamp = RingLayout.stampAfter(stamp());
    long frame = frame();
    for (int line = Raw.CACHE_LINE; line < frameBytes; line += Raw.CACHE_LINE) {
      long word = Raw.getLong(frame + line);
      if (RingLayout.stamp(word) == nextStamp) {
        Raw.setLong(frame + line, ~word);
      }
    }
  }
}
