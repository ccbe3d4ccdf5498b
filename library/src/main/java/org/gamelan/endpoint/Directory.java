package org.gamelan.endpoint;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Trace;
import org.jspecify.annotations.Nullable;

/** Which communicator each of a rank's contexts belongs to, so that reports can name it. */
public final class Directory {
  /** What a context carries. */
  public enum Use {
    MESSAGES,
    COLLECTIVES
  }

  /** A context and its use. */
  public record Space(Context context, Use use) {}

  /**
   * A context, and whose it is.
   *
   * @param owner the id of the owner's own context, the same at all its ranks
   */
  public record Entry(Space space, long owner, String name, boolean hasFailed) {}

  /**
   * What is under way on a communicator outlives it, so the last few that were freed stay known.
   */
  private static final int FREED_KEPT = 16;

  private static final int MOST_LOOKED_UP = 1 << 16;

  private record Known(WeakReference<@Nullable Endpoint> owner, Use use) {}

  private final Map<Long, Known> lookedUp = new ConcurrentHashMap<>();
  private final Map<Endpoint, List<Space>> spaces = new WeakHashMap<>();
  private final Queue<Endpoint> freed = new ArrayDeque<>();

  public synchronized void add(Endpoint owner, Context context, Use use) {
    spaces.computeIfAbsent(owner, _ -> new ArrayList<>()).add(new Space(context, use));
  }

  synchronized void retire(Endpoint owner) {
    freed.add(owner);
    if (freed.size() > FREED_KEPT) {
      spaces.remove(freed.remove());
    }
  }

  /** By context id. The library's private channels, and communicators long gone, are not there. */
  public synchronized Map<Long, Entry> entries() {
    var entries = new HashMap<Long, Entry>();
    spaces.forEach(
        (owner, list) -> {
          for (Space space : list) {
            entries.put(
                space.context().id(),
                new Entry(space, owner.context().id(), owner.name(), owner.hasFailed()));
          }
        });
    return entries;
  }

  /** Whose a context is, if it is known. */
  public Trace.Owner ownerOf(long context) {
    Known known = lookedUp.get(context);
    if (known == null) {
      known = lookUp(context);
    }
    Endpoint owner = known.owner.get();
    if (owner == null || owner.name().isEmpty()) {
      return Trace.Owner.NOBODY;
    }
    CallKind kind = known.use == Use.MESSAGES ? CallKind.SEND : CallKind.COLLECTIVE;
    return new Trace.Owner(owner.name(), owner.context().id(), kind);
  }

  private synchronized Known lookUp(long context) {
    var known = new Known(new WeakReference<>(null), Use.MESSAGES);
    for (Map.Entry<Endpoint, List<Space>> owned : spaces.entrySet()) {
      for (Space space : owned.getValue()) {
        if (space.context().id() == context) {
          known = new Known(new WeakReference<>(owned.getKey()), space.use());
        }
      }
    }
    if (lookedUp.size() == MOST_LOOKED_UP) {
      lookedUp.clear();
    }
    lookedUp.put(context, known);
    return known;
  }

  /** Makes each owner's {@linkplain Endpoint#checkAtFinalize last check}. */
  public synchronized void checkLast() {
    for (Endpoint owner : spaces.keySet()) {
      owner.checkLast();
    }
  }
}
