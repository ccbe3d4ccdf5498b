package org.gamelan.launcher.profile;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gamelan.profile.State;

/**
 * The timeline's data for the page, which {@code timeline.js} reads. A rank's first and last calls
 * come singly, and its ticks stand in for those between. Times count from the run's beginning.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each is allocated here, and filled exactly.
final class Timeline {
  private static final int MOST_CALLS = 100_000;
  private static final int MOST_TICKS = 1 << 19;

  /** Beginning, length, bytes, site and peer. */
  private static final int CALL_BYTES = Double.BYTES + 2 * Float.BYTES + 2 * Short.BYTES;

  private static final int OWN_CODE = -1;
  private static final int ABSENT = -2;

  private final Run run;
  private final long began;
  private final long spacing;
  private final long firstTick;
  private final int tickCount;

  Timeline(Run run) {
    this.run = run;
    began = run.began();
    spacing = run.tickSpacing(Math.min(8192, MOST_TICKS / run.size()));
    firstTick = run.firstTick(spacing);
    tickCount = (int) Math.floorDiv(run.ended() - firstTick, spacing) + 1;
  }

  Map<String, Object> data() {
    var rows = new ArrayList<Object>();
    for (RankRecord record : run.ranks) {
      rows.add(row(record));
    }
    return Map.of(
        "length",
        run.ended() - began,
        "spacing",
        spacing,
        "firstTick",
        firstTick - began,
        "rows",
        rows);
  }

  private Map<String, Object> row(RankRecord record) {
    int kept = record.keptCalls();
    int shown = Math.min(kept, MOST_CALLS / run.size());
    ByteBuffer calls = allocate((shown + (record.openCall().isPresent() ? 1 : 0)) * CALL_BYTES);
    for (int i = 0; i < shown; i++) {
      put(calls, record.call(i < shown / 2 ? i : kept - shown + i));
    }
    record.openCall().ifPresent(call -> put(calls, call));
    List<Long> sampled = List.of(0L, 0L);
    if (shown < record.callCount()) {
      long from = record.call(shown / 2 - 1).ended();
      long to = record.call(kept - shown + shown / 2).began();
      sampled = List.of(from - began, Math.max(from, to) - began);
    }
    boolean hasPaused = record.ownNanos() + record.callNanos() < record.ended() - record.began();
    return Map.of(
        "began", Math.max(0, record.began() - began),
        "ended", Math.max(0, record.ended() - began),
        "calls", calls.array(),
        "sampled", sampled,
        "ticks", shown < record.callCount() || hasPaused ? ticks(record) : new byte[0]);
  }

  private void put(ByteBuffer calls, RankRecord.Call call) {
    calls.putDouble((double) (call.began() - began));
    calls.putFloat((float) (call.ended() - call.began())).putFloat((float) call.bytes());
    calls.putShort((short) call.site().index).putShort((short) call.peer());
  }

  private byte[] ticks(RankRecord record) {
    ByteBuffer ticks = allocate(tickCount * Short.BYTES);
    for (int i = 0; i < tickCount; i++) {
      long state = record.stateAt(firstTick + i * spacing);
      int outside = state == State.OWN_CODE ? OWN_CODE : ABSENT;
      ticks.putShort((short) (State.isCall(state) ? record.site(state).index : outside));
    }
    return ticks.array();
  }

  private static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
