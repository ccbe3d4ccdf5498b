package org.gamelan.messaging;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * What a rank knows of dead processes and revoked communicators, and what that rules out. Any
 * thread may ask; {@link Bereavement} makes the changes.
 */
public final class Faults {
  /** The dead among some processes, when so many were dead in all. */
  record Toll(int deaths, List<Long> dead) {
    static final Toll NONE = new Toll(0, List.of());
  }

  /** In the order in which they were heard of. */
  final List<Long> dead = new CopyOnWriteArrayList<>();

  /** For each revoked family, the process that is telling its members. */
  final Map<Long, Long> heralds = new ConcurrentHashMap<>();

  /** Whether anything has been ruled out. Until then, no call looks further. */
  volatile boolean any;

  private final boolean tolerated;
  private final Set<Family> families = Collections.newSetFromMap(new WeakHashMap<>());

  Faults(boolean tolerated) {
    this.tolerated = tolerated;
  }

  /** Whether the job goes on when a rank dies. Then no rank works in another's memory. */
  public boolean areTolerated() {
    return tolerated;
  }

  void enlist(Context context) {
    if (tolerated) {
      synchronized (this) {
        families.add(context.family);
      }
      if (context.reach != Context.Reach.SURVIVORS) {
        context.family.revocable.add(context.id());
      }
    }
  }

  synchronized List<Family> revokedFamilies() {
    return families.stream().filter(family -> heralds.containsKey(family.id)).toList();
  }

  /** Whether a rank has died or a communicator has been revoked. */
  public boolean haveHappened() {
    return any;
  }

  public boolean isDead(long process) {
    return dead.contains(process);
  }

  public boolean isRevoked(Context context) {
    return heralds.containsKey(context.family.id);
  }

  /** The communicator's dead members, in the order in which they were heard of. */
  public List<Long> deadOf(Context context) {
    Family family = context.family;
    Toll toll = family.toll;
    if (toll.deaths != dead.size()) {
      List<Long> all = List.copyOf(dead);
      Set<Long> members = LongStream.of(family.members).boxed().collect(Collectors.toSet());
      toll = new Toll(all.size(), all.stream().filter(members::contains).toList());
      family.toll = toll;
    }
    return toll.dead;
  }

  /** Acknowledges the first so many of {@link #deadOf}, and returns how many are acknowledged. */
  public synchronized int acknowledge(Context context, int count) {
    Family family = context.family;
    int now = Math.max(family.acknowledged, Math.min(count, deadOf(context).size()));
    family.acknowledged = now;
    return now;
  }

  /** Why no message can pass between this rank and that one, or any one; null if one can. */
  @Nullable MpiException obstacleTo(Context context, int rank) {
    MpiException general = obstacle(context, context.reach == Context.Reach.ALL);
    return general == null && rank >= 0 && isDead(context.process(rank))
        ? FaultErrors.died(context, context.process(rank))
        : general;
  }

  /** Why the context is of no use, for calls that need all members or that do not. */
  public @Nullable MpiException obstacle(Context context, boolean needsAll) {
    if (!any) {
      return null;
    } else if (context.reach != Context.Reach.SURVIVORS && isRevoked(context)) {
      return FaultErrors.revoked();
    }
    List<Long> lost = needsAll ? deadOf(context) : List.of();
    return lost.isEmpty() ? null : FaultErrors.died(context, lost.getFirst());
  }

  /** Why a receive from any rank cannot be waited for now, or null. */
  @Nullable MpiException wildcardHoldUp(Context context) {
    List<Long> lost = any ? deadOf(context) : List.of();
    int acknowledged = context.family.acknowledged;
    return lost.size() > acknowledged ? FaultErrors.pending(context, lost.get(acknowledged)) : null;
  }
}
