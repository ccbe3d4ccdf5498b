package org.gamelan.messaging;

import org.gamelan.os.CallLine;

/**
 * A message in outline, for reports: one that an operation waits for, or one that nobody took.
 *
 * @param rank the other side's rank in the context; for a receive, it and the tag may be wildcards
 * @param detail see {@link Send#detail}
 */
public record Envelope(boolean outgoing, long context, int rank, int tag, int detail, long bytes) {
  /** The detail of a program's own message that says which line sent it. It is below -1. */
  public static int detailOf(CallLine sender) {
    StackTraceElement frame = sender.frame();
    return frame == null || frame.getLineNumber() < 1 ? 0 : ~frame.getLineNumber();
  }

  /** The line that sent a program's own message, or 0 if it was not recorded. */
  public int line() {
    return Math.max(0, ~detail);
  }
}
