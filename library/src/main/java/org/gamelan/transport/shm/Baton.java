package org.gamelan.transport.shm;

import org.gamelan.os.Raw;

/**
 * One cache line that two ranks write in turn: whoever read it last may put a short frame in it. A
 * reply then goes out in the line that has just come in, which saves it one trip between the cores.
 *
 * <p>The frame is laid out as in a {@linkplain RingLayout ring}. Its stamp counts the turns, and
 * its mark names the position in the writer's ring that it comes just before.
 */
final class Baton {
  static final int LARGEST_PAYLOAD = Raw.CACHE_LINE - RingLayout.PAYLOAD;

  private final long line;
  private int stamp = RingLayout.FIRST_STAMP;
  private boolean held;

  Baton(long line, boolean held) {
    this.line = line;
    this.held = held;
  }

  boolean isHeld() {
    return held;
  }

  long frame() {
    return line;
  }

  /** Hands the frame, and the baton, to the other rank. */
  void publishRelease(int label, boolean inChunk, int payloadBytes, long ringPosition) {
    long control = RingLayout.control(stamp, label, inChunk, payloadBytes);
    Raw.setLongRelease(line, control | RingLayout.mark(ringPosition));

    stamp = RingLayout.stampAfter(stamp);
    held = false;
  }

  /**
   * The control word of a frame that is next in order, or {@link RingReader#NONE}. Peek at the ring
   * first: a later frame seen there then proves that this one is visible.
   */
  long peekAcquire(long ringPosition) {
    if (held) {
      return RingReader.NONE;
    }
    long control = Raw.getLongAcquire(line);
    return RingLayout.stamp(control) == stamp && RingLayout.hasMark(control, ringPosition)
        ? control
        : RingReader.NONE;
  }

  void consume() {
    stamp = RingLayout.stampAfter(stamp);
    held = true;
  }
}
