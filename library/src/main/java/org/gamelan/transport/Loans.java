package org.gamelan.transport;

/**
 * A link's way to move a run of native memory straight into the other end's, beside the frames. The
 * memory must stay alive until the link shows a <i>notice</i> at that end: a frame with the label
 * that was given, whose header begins with the word. Loans of one {@link Kind} are collected in the
 * order in which they are lent. Nothing here waits.
 */
public interface Loans {
  /** Who begins. */
  enum Kind {
    /** The lender does, and the other end must collect as soon as it learns of the loan. */
    OFFERED,
    /** The collector does, and the other end must lend as soon as it learns of that. */
    ASKED
  }

  void lend(Kind kind, long address, long bytes, long word, int label);

  void collect(Kind kind, long address, long bytes, long word, int label);

  /** Collects an offered loan of at most 512 KiB as the payload of its notice. */
  void collectInNotice(int bytes, long word, int label);
}
