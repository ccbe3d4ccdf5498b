package org.gamelan.transport.wire;

import org.gamelan.os.Raw;
import org.gamelan.transport.Link;

/** A frame on a network: its payload's length, its label, the header, and the padded payload. */
public final class WireFrame {
  public static final int LENGTH = 0;
  public static final int LABEL = 4;
  public static final int HEADER = 8;
  public static final int PAYLOAD = HEADER + Link.HEADER;

  /** Labels from this one on are a network's own. */
  public static final int OWN_LABELS = 256;

  private WireFrame() {}

  public static int bytes(int payload) {
    return PAYLOAD + ((payload + Long.BYTES - 1) & -Long.BYTES);
  }

  public static void stamp(long frame, int label, int payload) {
    Raw.setInt(frame + LENGTH, payload);
    Raw.setInt(frame + LABEL, label);
  }

  /** Like {@link #stamp}, with the header's first word. */
  public static void describe(long frame, long word, int label, int payload) {
    Raw.setLong(frame + HEADER, word);
    stamp(frame, label, payload);
  }
}
