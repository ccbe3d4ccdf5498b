package org.gamelan.transport.shm;

/** A place in a {@linkplain RingLayout ring}, which both of its ends move in the same steps. */
abstract class RingEnd {
  final long ring;
  final int capacity;
  private final long lapEnd;
  private long frame;
  private long positionOfAddressZero;
  private int stamp = RingLayout.FIRST_STAMP;

  RingEnd(long ring, int capacity) {
    this.ring = ring;
    this.capacity = capacity;
    this.frame = ring + RingLayout.FRAMES;
    this.lapEnd = frame + capacity;
    this.positionOfAddressZero = -frame;
  }

  /** The address of the next frame. */
  final long frame() {
    return frame;
  }

  /** The bytes of all laps so far. */
  final long position() {
    return positionOfAddressZero + frame;
  }

  /** The stamp of this lap's frames. */
  final int stamp() {
    return stamp;
  }

  final void advance(int frameBytes) {
    frame += frameBytes;
    if (frame >= lapEnd) {
      frame = lapEnd - capacity;
      positionOfAddressZero += capacity;
      stamp = RingLayout.stampAfter(stamp);
    }
  }
}
