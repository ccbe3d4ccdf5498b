package org.gamelan.launcher.output;

import java.util.Arrays;

/** What one stream of one rank has written that is not shown yet. */
final class Source {
  private static final byte[] EMPTY = {};

  final byte[] tag;

  /** Whether its unfinished line may be a question that the user has to see. */
  final boolean prompts;

  byte[] bytes = EMPTY;
  int length;

  /** How many of the bytes are whole lines. */
  int wholeLength;

  long lastArrival;
  long waitingSince;
  boolean ended;

  Source(byte[] tag, boolean prompts) {
    this.tag = tag;
    this.prompts = prompts;
  }

  void append(byte[] data, int count, long now) {
    if (length == 0) {
      waitingSince = now;
    }
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * length));
    }
    System.arraycopy(data, 0, bytes, length, count);
    for (int i = count; i > 0; i--) {
      if (data[i - 1] == '\n') {
        waitingSince = wholeLength == 0 ? now : waitingSince;
        wholeLength = length + i;
        break;
      }
    }
    length += count;
    lastArrival = now;
  }

  /** Forgets the first bytes, which must include all whole lines. */
  void drop(int count) {
    length -= count;
    wholeLength = 0;
    System.arraycopy(bytes, count, bytes, 0, length);
    waitingSince = lastArrival;
  }
}
