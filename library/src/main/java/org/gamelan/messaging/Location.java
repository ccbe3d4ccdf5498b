package org.gamelan.messaging;

/** Where a peer finds a contiguous buffer, in one word: in a rank's heap, or at a plain address. */
final class Location {
  static final long NONE = 0;

  private static final long HEAP = 1;
  private static final long ADDRESS = 2;

  private Location() {}

  static long inHeap(long offset) {
    return offset << 2 | HEAP;
  }

  static long at(long address) {
    return address << 2 | ADDRESS;
  }

  static boolean isInHeap(long location) {
    return (location & HEAP) != 0;
  }

  /** The offset or the address. */
  static long value(long location) {
    return location >>> 2;
  }
}
