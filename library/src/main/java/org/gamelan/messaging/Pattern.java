package org.gamelan.messaging;

/** The four ways to ask for a message: by source and tag, with either or both left open. */
final class Pattern {
  static final int EXACT = 0;
  static final int COUNT = 4;

  private static final int ANY_SOURCE = 1;
  private static final int ANY_TAG = 2;

  private Pattern() {}

  static int of(int source, int tag) {
    return (source == Ranks.ANY_SOURCE ? ANY_SOURCE : 0) | (tag == Ranks.ANY_TAG ? ANY_TAG : 0);
  }

  /** The key under which a receive of that pattern would ask for a message. */
  static long key(int pattern, int source, int tag) {
    return key(
        (pattern & ANY_SOURCE) != 0 ? Ranks.ANY_SOURCE : source,
        (pattern & ANY_TAG) != 0 ? Ranks.ANY_TAG : tag);
  }

  static long key(int source, int tag) {
    return Frame.pair(source, tag);
  }
}
