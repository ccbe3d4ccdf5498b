package org.gamelan.launcher.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.gamelan.profile.RecordLayout.CALL_WORDS;
import static org.gamelan.profile.RecordLayout.PEER_WORDS;
import static org.gamelan.profile.RecordLayout.TICK_WORDS;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.Ranks;
import org.gamelan.profile.RecordLayout;
import org.gamelan.profile.State;

/** What one rank has recorded. The state of a rank that never finalized lasts until its death. */
final class RankRecord {
  /** One of the calls that are kept singly. The peer is a rank of the job, or -1. */
  record Call(long began, long ended, Site site, int peer, long bytes, int tag, int thread) {}

  /** Stands for the end of a state that never ended. */
  static final long NEVER = Long.MAX_VALUE / 2;

  private static final CallKind[] KINDS = CallKind.values();

  final int rank;
  private final long[] head;
  private final Site[] sites;
  private final long[] communicators;
  private final long[] ticks;
  private final long[] peers;
  private final long[] calls;
  private final RecordLayout layout;

  /** Reads a record, and adds its totals to the sites. One that never began is empty. */
  RankRecord(int rank, byte[] file, RecordLayout layout, SiteTable table) {
    this.rank = rank;
    this.layout = layout;
    LongBuffer words = ByteBuffer.wrap(file).order(RecordLayout.ORDER).asLongBuffer();
    boolean hasBegun =
        file.length >= layout.bytes(0)
            && words.get(0) == RecordLayout.MARK
            && file.length >= layout.bytes(words.get(RecordLayout.CALL_COUNT));
    if (!hasBegun) {
      words = LongBuffer.allocate(layout.call(0));
    }
    head = copy(words, 0, RecordLayout.COMMUNICATORS);
    communicators = copy(words, RecordLayout.COMMUNICATORS, head[RecordLayout.COMMUNICATOR_COUNT]);
    ticks = copy(words, RecordLayout.TICKS, head[RecordLayout.TICK_COUNT] * TICK_WORDS);
    peers = copy(words, RecordLayout.PEERS, (long) layout.ranks() * PEER_WORDS);
    long kept = Math.min(head[RecordLayout.CALL_COUNT], 2L * layout.half());
    calls = copy(words, layout.call(0), kept * CALL_WORDS);
    sites = new Site[(int) head[RecordLayout.SITE_COUNT]];
    for (int i = 0; i < sites.length; i++) {
      int row = RecordLayout.SITES + i * RecordLayout.SITE_WORDS;
      sites[i] = readSite(copy(words, row, RecordLayout.SITE_WORDS), file, table);
    }
    if (State.isCall(lastState())) {
      site(lastState()).add(rank, 1, lastNanos(), lastNanos(), 0);
    }
  }

  private static long[] copy(LongBuffer words, int from, long count) {
    var copy = new long[(int) count];
    words.get(from, copy);
    return copy;
  }

  private Site readSite(long[] row, byte[] file, SiteTable table) {
    int kind = (int) row[RecordLayout.SITE_KIND];
    int start = RecordLayout.TEXTS * Long.BYTES + (int) row[RecordLayout.SITE_TEXT];
    String text = new String(file, start, (int) row[RecordLayout.SITE_TEXT_BYTES], UTF_8);
    Site site = table.find(kind == RecordLayout.SAMPLED ? null : KINDS[kind], text);
    site.add(
        rank,
        row[RecordLayout.SITE_CALLS],
        row[RecordLayout.SITE_NANOS],
        row[RecordLayout.SITE_LONGEST],
        row[RecordLayout.SITE_BYTES]);
    return site;
  }

  boolean exists() {
    return head[0] == RecordLayout.MARK;
  }

  /** A word of the record's head, by its place in {@link RecordLayout}. */
  long word(int place) {
    return head[place];
  }

  long began() {
    return head[RecordLayout.BEGAN];
  }

  long ended() {
    return head[RecordLayout.SINCE] + lastNanos();
  }

  boolean hasFinalized() {
    return head[RecordLayout.FINALIZED] != 0;
  }

  long lastState() {
    return head[RecordLayout.STATE];
  }

  private long lastNanos() {
    return hasFinalized() ? 0 : Math.max(0, head[RecordLayout.ALIVE] - head[RecordLayout.SINCE]);
  }

  long ownNanos() {
    return head[RecordLayout.OWN_NANOS] + (lastState() == State.OWN_CODE ? lastNanos() : 0);
  }

  long callNanos() {
    return head[RecordLayout.CALL_NANOS] + (State.isCall(lastState()) ? lastNanos() : 0);
  }

  /** The site of a state that is a call. */
  Site site(long state) {
    return sites[Math.min(State.site(state), sites.length - 1)];
  }

  /** The id of the communicator of a state that has one of its own. */
  long communicator(long state) {
    return communicators[Math.min(State.communicator(state), communicators.length - 1)];
  }

  /** The ids of the communicators on which the rank has made collective calls. */
  long[] communicators() {
    return Arrays.copyOf(communicators, communicators.length);
  }

  /** The state at a time, which is a multiple of the spacing of the ticks. */
  long stateAt(long time) {
    long place = tick(time);
    if (place < ticks.length) {
      return ticks[(int) place];
    }
    return time <= ended() ? lastState() : State.ABSENT;
  }

  /** When the state at that time ended. */
  long endOfStateAt(long time) {
    long place = tick(time);
    return place < ticks.length ? ticks[(int) place + 1] : NEVER;
  }

  private long tick(long time) {
    return (time >> head[RecordLayout.TICK_SHIFT]) * TICK_WORDS;
  }

  /** A word of the row for a peer, by its place in {@link RecordLayout}. */
  long sentTo(int peer, int place) {
    return peers[peer * PEER_WORDS + place];
  }

  long callCount() {
    return head[RecordLayout.CALL_COUNT];
  }

  /** How many calls are kept: the first half of them, and then the last half. */
  int keptCalls() {
    return calls.length / CALL_WORDS;
  }

  /** A kept call, in the order of their ends. */
  Call call(int index) {
    long number = index < layout.half() ? index : callCount() - keptCalls() + index;
    int row = layout.row(number) * CALL_WORDS;
    long state = calls[row + RecordLayout.CALL_STATE];
    long tagAndThread = calls[row + RecordLayout.CALL_TAG_AND_THREAD];
    return new Call(
        calls[row + RecordLayout.CALL_BEGAN],
        calls[row + RecordLayout.CALL_ENDED],
        site(state),
        State.peer(state),
        calls[row + RecordLayout.CALL_BYTES],
        (int) (tagAndThread >> 32),
        (int) tagAndThread);
  }

  /** The call that the rank died in. Its thread is not known, and is given as -1. */
  Optional<Call> openCall() {
    long state = lastState();
    long since = head[RecordLayout.SINCE];
    return State.isCall(state)
        ? Optional.of(
            new Call(since, ended(), site(state), State.peer(state), 0, Ranks.UNDEFINED, -1))
        : Optional.empty();
  }
}
