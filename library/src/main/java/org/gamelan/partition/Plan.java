package org.gamelan.partition;

/**
 * How a sender cuts its buffer into <em>pieces</em>, each one message of whole partitions. Short
 * partitions share a piece, since a message costs as much as copying some kilobytes.
 */
record Plan(long bytes, int signature, long pieceBytes, int pieces) {
  static final int TAG = Integer.MAX_VALUE;
  static final int WORDS = 4;

  /** What one frame carries. */
  private static final long SHARED_PIECE_BYTES = 32 * 1024;

  private static final int MOST_PIECES = 1024;

  /** A power of two. */
  static int partitionsPerPiece(Pairing sender) {
    long fitting = SHARED_PIECE_BYTES / Math.max(1, sender.partitionBytes());
    int each = (int) Long.highestOneBit(Math.max(1, fitting));
    while (Math.ceilDiv(sender.partitions, each) > MOST_PIECES) {
      each *= 2;
    }
    return each;
  }

  static Plan of(Pairing sender) {
    int each = partitionsPerPiece(sender);
    return new Plan(
        sender.data.bytes(),
        sender.whole.signature(),
        each * sender.partitionBytes(),
        Math.ceilDiv(sender.partitions, each));
  }

  static Plan read(long[] words) {
    return new Plan(words[0], (int) words[1], words[2], (int) words[3]);
  }

  long[] words() {
    return new long[] {bytes, signature, pieceBytes, pieces};
  }
}
