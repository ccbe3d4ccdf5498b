package org.gamelan.launcher.profile;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.gamelan.event.CallKind;
import org.gamelan.profile.RecordLayout;
import org.gamelan.profile.State;

/**
 * Finds who waits for whom, from the ranks' states at the same instants. A rank in a call depends
 * on its peer, on its communicator's members, or else on the ranks that it exchanges messages with.
 * Following those, also through other ranks that wait, leads to ranks that are at work. The blame
 * goes to the one that is the last to stop working before the call ends.
 */
final class Waits {
  private static final int MOST_TICKS = 2048;
  private static final int FEWEST_TICKS = 256;

  /** An instant costs up to the square of the ranks. */
  private static final int MOST_STEPS = 1 << 24;

  /** The instants at which ranks were in one site, and how many of those each rank caused. */
  static final class Tally {
    final long[] caused;
    long seen;
    long blamed;

    private Tally(int ranks) {
      caused = new long[ranks];
    }

    private void blame(int rank) {
      caused[rank]++;
      blamed++;
    }
  }

  /** The time that one instant stands for. */
  final long spacing;

  /** Over all sites. */
  final Tally overall;

  private final Run run;
  private final long clockError;
  private final Map<Site, Tally> tallies = new HashMap<>();
  private final Map<Long, BitSet> members = new HashMap<>();
  private final BitSet everyone = new BitSet();
  private final BitSet[] partners;

  // The present instant.
  private final long[] states;
  private final long[] ends;
  private final BitSet[] groups;
  private final int[] waiting;
  private final int[] reached;
  private int waitingCount;

  Waits(Run run) {
    this.run = run;
    int size = run.size();
    overall = new Tally(size);
    clockError = 2 * run.most(RecordLayout.CLOCK_ERROR);
    partners = new BitSet[size];
    states = new long[size];
    ends = new long[size];
    groups = new BitSet[size];
    waiting = new int[size];
    reached = new int[size];
    learnNeighbours();
    spacing = run.tickSpacing(Math.clamp(MOST_STEPS / size / size, FEWEST_TICKS, MOST_TICKS));
    for (long time = run.firstTick(spacing), end = run.ended(); time < end; time += spacing) {
      judge(time);
    }
  }

  Tally of(Site site) {
    Tally tally = tallies.get(site);
    if (tally == null) {
      tally = new Tally(run.size());
      tallies.put(site, tally);
    }
    return tally;
  }

  private void learnNeighbours() {
    everyone.set(0, run.size());
    Arrays.setAll(partners, _ -> new BitSet());
    for (RankRecord record : run.recorded()) {
      for (long id : record.communicators()) {
        members.computeIfAbsent(id, _ -> new BitSet()).set(record.rank);
      }
      for (int peer = 0; peer < run.size(); peer++) {
        if (record.sentTo(peer, 0) + record.sentTo(peer, RecordLayout.PEER_LIBRARY) > 0) {
          partners[record.rank].set(peer);
          partners[peer].set(record.rank);
        }
      }
    }
  }

  private void judge(long time) {
    var working = new Integer[run.size()];
    int workingCount = 0;
    waitingCount = 0;
    for (RankRecord record : run.ranks) {
      int rank = record.rank;
      long state = record.stateAt(time);
      states[rank] = state;
      ends[rank] = record.endOfStateAt(time);
      if (State.isCall(state) && record.site(state).kind != CallKind.FILE) {
        waiting[waitingCount++] = rank;
        groups[rank] = groupOf(record, state);
        of(record.site(state)).seen++;
        overall.seen++;
      } else if (state != State.ABSENT) {
        working[workingCount++] = rank;
      }
    }
    Arrays.sort(working, 0, workingCount, (one, other) -> Long.compare(ends[other], ends[one]));
    for (int i = 0; i < workingCount && waitingCount > 0; i++) {
      blame(working[i]);
    }
  }

  private BitSet groupOf(RankRecord record, long state) {
    return switch (State.communicator(state)) {
      case State.NO_COMMUNICATOR -> partners[record.rank];
      case State.ALL_RANKS -> everyone;
      default -> members.getOrDefault(record.communicator(state), everyone);
    };
  }

  /** Takes from the waiting ranks all that this one holds up. */
  private void blame(int culprit) {
    int count = 0;
    reached[count++] = culprit;
    for (int next = 0; next < count; next++) {
      for (int i = waitingCount - 1; i >= 0; i--) {
        int rank = waiting[i];
        if (ends[culprit] <= ends[rank] + clockError && dependsOn(rank, reached[next])) {
          waiting[i] = waiting[--waitingCount];
          reached[count++] = rank;
          of(run.ranks.get(rank).site(states[rank])).blame(culprit);
          overall.blame(culprit);
        }
      }
    }
  }

  private boolean dependsOn(int rank, int other) {
    int peer = State.peer(states[rank]);
    boolean hasOnePeer = peer >= 0 && State.communicator(states[rank]) == State.NO_COMMUNICATOR;
    return hasOnePeer ? peer == other : groups[rank].get(other);
  }
}
