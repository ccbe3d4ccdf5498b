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

  private static final int FIRST_SWEEP = 1 << 10;

  private static final int RECENT = 16;

  private record Known(long id, WeakReference<@Nullable Endpoint> owner, Use use) {}

  private final Map<Endpoint, List<Space>> spaces = new WeakHashMap<>();
  private final Queue<Endpoint> freed = new ArrayDeque<>();

  /** Only tools ask by id, so this is kept from the first question on. */
  private volatile @Nullable Map<Long, Known> byId;

  /** In front of the index, by the low bits of the id. Races are harmless. */
  private final @Nullable Known[] recent = new Known[RECENT];

  private int sweepAt = FIRST_SWEEP;

  public synchronized void add(Endpoint owner, Context context, Use use) {
    var space = new Space(context, use);
    spaces.computeIfAbsent(owner, _ -> new ArrayList<>()).add(space);
    Map<Long, Known> index = byId;
    if (index != null) {
      enter(index, owner, space);
    }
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
    int slot = (int) context & (RECENT - 1);
    Known known = recent[slot];
    if (known == null || known.id != context) {
      Map<Long, Known> index = byId;
      known = (index == null ? startIndex() : index).get(context);
      recent[slot] = known;
    }
    Endpoint owner = known == null ? null : known.owner.get();
    String name = owner == null ? "" : owner.name();
    if (known == null || owner == null || name.isEmpty()) {
      return Trace.Owner.NOBODY;
    }
    CallKind kind = known.use == Use.MESSAGES ? CallKind.SEND : CallKind.COLLECTIVE;
    return new Trace.Owner(name, owner.context().id(), kind);
  }

  private synchronized Map<Long, Known> startIndex() {
    var index = new ConcurrentHashMap<Long, Known>();
    spaces.forEach((owner, list) -> list.forEach(space -> enter(index, owner, space)));
    byId = index;
    return index;
  }

  private void enter(Map<Long, Known> index, Endpoint owner, Space space) {
    if (index.size() >= sweepAt) {
      index.values().removeIf(known -> known.owner.refersTo(null));
      sweepAt = FIRST_SWEEP + 2 * index.size();
    }
    index.put(
        space.context().id(),
        new Known(space.context().id(), new WeakReference<>(owner), space.use()));
  }

  /** Makes each owner's {@linkplain Endpoint#checkAtFinalize last check}. */
  public synchronized void checkLast() {
    for (Endpoint owner : spaces.keySet()) {
      owner.checkLast();
    }
  }
}
