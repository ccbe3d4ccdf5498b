package org.gamelan.transport.wire;

import org.gamelan.os.Os;
import org.gamelan.os.Region;
import org.gamelan.transport.Doorbell;
import org.jspecify.annotations.Nullable;

/** Stand-ins for the doorbells of remote ranks. Its own {@link Lookout} wakes such a rank. */
public final class RemoteDoorbells {
  private @Nullable Region page;
  private long used;

  public Doorbell next() {
    if (page == null || used == page.bytes()) {
      page = Os.CURRENT.createPrivate(Region.PAGE);
      used = 0;
    }
    var doorbell = new Doorbell(page, used);
    used += Doorbell.BYTES;
    doorbell.setWaiting(true);
    return doorbell;
  }
}
