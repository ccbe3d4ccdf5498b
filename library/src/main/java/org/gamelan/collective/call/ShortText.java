package org.gamelan.collective.call;

import java.util.concurrent.atomic.AtomicBoolean;
import org.gamelan.datatype.Datatype;
import org.gamelan.endpoint.LocalRank;

/**
 * An erroneous habit that works under Open MPI, and so has to under its dialect: the root
 * broadcasts a string with its true length, and the others give the length of their buffers.
 */
public final class ShortText {
  /** Up to here, every algorithm moves a broadcast in one piece, whatever its length. */
  private static final int LONGEST_BUFFER = 1024;

  private final int worldRank;
  private final AtomicBoolean warned = new AtomicBoolean();
  private volatile boolean allowed;

  private ShortText(int worldRank) {
    this.worldRank = worldRank;
  }

  public static ShortText of(LocalRank local) {
    return local.shared(ShortText.class, () -> new ShortText(local.engine().worldRank()));
  }

  public void allow() {
    allowed = true;
  }

  /** Whether the call may go on although that many bytes came. The first time, it warns. */
  public boolean excuses(Call call, Datatype type, long arrived) {
    boolean excused =
        allowed
            && call.kind() == Kind.BROADCAST
            && (type == Datatype.UNSIGNED_BYTE || type == Datatype.CHAR)
            && arrived < call.bytes()
            && call.bytes() <= LONGEST_BUFFER;
    if (excused && !warned.getAndSet(true)) {
      System.err.printf(
          "Warning from rank %d: in a broadcast, the root sent %d bytes where this rank expects %d."
              + " The rest of the buffer is undefined. Broadcast the length first.%n",
          worldRank, arrived, call.bytes());
    }
    return excused;
  }
}
