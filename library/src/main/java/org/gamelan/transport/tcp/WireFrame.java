package org.gamelan.transport.tcp;

import org.gamelan.transport.Link;

/** A frame on a connection: its payload's length, its label, the header, and the padded payload. */
final class WireFrame {
  static final int LENGTH = 0;
  static final int LABEL = 4;
  static final int HEADER = 8;
  static final int PAYLOAD = HEADER + Link.HEADER;

  // Labels of the transport's own, above those of its user.

  /** The sender is finalizing: from now on, the end of the connection means just that. */
  static final int LEAVING = 256;

  /** Everything up to the {@link #LEAVING} has been read. */
  static final int NOTED = 257;

  /** The sender writes no more on this connection. The other end answers in kind. */
  static final int HANG_UP = 258;

  private WireFrame() {}

  static int bytes(int payload) {
    return PAYLOAD + ((payload + Long.BYTES - 1) & -Long.BYTES);
  }
}
