package org.gamelan.endpoint;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.error.MpiException;

/** What the communicators of one session share. */
public final class Realm {
  private final LocalRank local;
  private final SendBuffer buffer;
  private final Map<Endpoint, Runnable> open = new LinkedHashMap<>();

  public Realm(LocalRank local) {
    this.local = local;
    this.buffer = new SendBuffer(local.engine());
  }

  public LocalRank local() {
    return local;
  }

  /** If attached, it serves the communicators that have no buffer of their own. */
  public SendBuffer buffer() {
    return buffer;
  }

  synchronized void add(Endpoint member, Runnable close) {
    open.put(member, close);
  }

  synchronized void remove(Endpoint member) {
    open.remove(member);
  }

  /** Closes the communicators that are still open, newest first. Throws the first failure. */
  public void close() {
    List<Runnable> closers;
    synchronized (this) {
      closers = List.copyOf(open.values());
    }
    MpiException first = null;
    for (Runnable closer : closers.reversed()) {
      try {
        closer.run();
      } catch (MpiException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
