package org.gamelan.transport;

import org.gamelan.os.Os;
import org.gamelan.os.Region;
import org.jspecify.annotations.Nullable;

/** Doorbells in private memory, for peers whose own cannot be reached. Not thread-safe. */
public final class StandInDoorbells {
  private @Nullable Region page;
  private long used;
  private @Nullable Doorbell closed;

  /** For a rank on another host. It needs no ringing, since its own lookout wakes it. */
  public Doorbell remote() {
    Doorbell doorbell = next();
    doorbell.setWaiting(true);
    return doorbell;
  }

  /** For a dead rank, which so looks finalized to whatever would else wait for it. */
  public Doorbell dead() {
    if (closed == null) {
      closed = next();
      closed.setClosed();
    }
    return closed;
  }

  private Doorbell next() {
    if (page == null || used == page.bytes()) {
      page = Os.CURRENT.createPrivate(Region.PAGE);
      used = 0;
    }
    var doorbell = new Doorbell(page, used);
    used += Doorbell.BYTES;
    return doorbell;
  }
}
