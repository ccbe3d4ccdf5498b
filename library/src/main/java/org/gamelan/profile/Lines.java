package org.gamelan.profile;

import java.util.function.Supplier;
import org.gamelan.event.Event;
import org.gamelan.os.CallLine;
import org.jspecify.annotations.Nullable;

/**
 * Finds the line of each call. Reading the stack takes longer than most calls, so it is read only
 * until a <em>situation</em> is known: the call, its arguments, and the sites of the two calls
 * before it. After that it is read for every call of 4 ms, every 33 ms, and for a call that is
 * unusually long. Other calls get the line that their situation had last.
 */
final class Lines {
  private static final int SLOTS = 4096;
  private static final int READINGS_TO_TRUST = 6;
  private static final int CHECK_SHIFT = 25;
  private static final long LONG_NANOS = 4_000_000;
  private static final long UNUSUAL_NANOS = 100_000;

  /** Apart from the checks, the stack is read so many times, and then once in 4 ms. */
  private static final int FREE_READINGS = 256;

  private static final long NANOS_PER_READING = 4_000_000;

  /** What is known of a situation. */
  static final class Situation {
    final long key;
    int site = -1;
    int agreements;
    long usualNanos;

    /** Grows while unusual calls turn out to be on the usual line. */
    long unusualNanos = UNUSUAL_NANOS;

    Situation(long key) {
      this.key = key;
    }
  }

  private final RecordFile file;
  private final Sites sites;
  private final Supplier<CallLine> stack;
  private final boolean readsAll;
  private final @Nullable Situation[] exact = new Situation[SLOTS];

  /** By call and last site alone, for programs whose tags or sizes never repeat. */
  private final @Nullable Situation[] rough = new Situation[SLOTS];

  private long creditUsedUntil = -FREE_READINGS * NANOS_PER_READING;

  Lines(RecordFile file, Sites sites, Supplier<CallLine> stack, boolean readsAll) {
    this.file = file;
    this.sites = sites;
    this.stack = stack;
    this.readsAll = readsAll;
  }

  /** Gives the lane's new call a site. */
  void begin(Lane lane, Event.CallBegun call, long now) {
    Event.Traffic traffic = call.traffic();
    long key = mix(call.call().hashCode(), lane.site);
    lane.rough = find(rough, key);
    key = mix(mix(key, lane.siteBefore), traffic.communicatorId());
    key = mix(mix(mix(key, traffic.peer()), traffic.tag()), traffic.bytes());
    lane.exact = find(exact, key);
    lane.siteBefore = lane.site;
    lane.site = lane.exact.site >= 0 ? lane.exact.site : lane.rough.site;
    lane.isRead = false;
    if (readsAll
        || lane.site < 0
        || (lane.exact.agreements < READINGS_TO_TRUST && takeCredit(now))) {
      read(lane, call, stack.get());
      learn(lane);
    }
  }

  /** Checks the site of the call that ends, if it stands for enough time. */
  void end(Lane lane, Event.CallBegun call, long nanos, long now) {
    Situation situation = lane.exact;
    if (!lane.isRead) {
      if (now >> CHECK_SHIFT != lane.lastEnd >> CHECK_SHIFT) {
        read(lane, call, stack.get());
        learn(lane);
      } else if (nanos >= LONG_NANOS
          || (nanos > situation.unusualNanos + 4 * situation.usualNanos && takeCredit(now))) {
        read(lane, call, stack.get());
        boolean wasUsual = lane.site == situation.site;
        situation.unusualNanos =
            wasUsual ? Math.min(2 * situation.unusualNanos, LONG_NANOS) : UNUSUAL_NANOS;
      }
    }
    situation.usualNanos += (nanos - situation.usualNanos) / 4;
    lane.lastEnd = now;
  }

  void read(Lane lane, Event.CallBegun call, CallLine line) {
    lane.site = sites.ofCall(call.kind(), call.call(), call.traffic().communicator(), line);
    lane.isRead = true;
    file.add(RecordLayout.LINES_READ, 1);
  }

  private static void learn(Lane lane) {
    lane.exact.agreements = lane.exact.site == lane.site ? lane.exact.agreements + 1 : 0;
    lane.exact.site = lane.site;
    lane.rough.site = lane.site;
  }

  private boolean takeCredit(long now) {
    if (creditUsedUntil > now) {
      return false;
    }
    creditUsedUntil =
        Math.max(creditUsedUntil, now - FREE_READINGS * NANOS_PER_READING) + NANOS_PER_READING;
    return true;
  }

  /** Two slots may hold a key, so that two situations of one loop do not evict each other. */
  private static Situation find(@Nullable Situation[] table, long key) {
    int slot = (int) (key >>> 40) % SLOTS;
    Situation found = table[slot];
    if (found == null || found.key != key) {
      Situation other = table[slot ^ 1];
      table[slot ^ 1] = found;
      found = other != null && other.key == key ? other : new Situation(key);
      table[slot] = found;
    }
    return found;
  }

  private static long mix(long key, long more) {
    return (Long.rotateLeft(key, 29) + more) * 0x9e3779b97f4a7c15L;
  }
}
