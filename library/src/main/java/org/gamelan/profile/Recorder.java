package org.gamelan.profile;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.gamelan.event.CallKind;
import org.gamelan.event.Event;
import org.gamelan.os.CallLine;
import org.jspecify.annotations.Nullable;

/**
 * Turns a rank's events into its record. With several threads in MPI, the rank's state is that of
 * the one that last began or ended a call.
 */
public final class Recorder implements Consumer<Event> {
  private final RecordLayout layout;
  private final long epoch;
  private final RecordFile file;
  private final Ticks ticks;
  private final Sites sites;
  private final Lines lines;
  private final Map<Long, Integer> communicators = new HashMap<>();

  @SuppressWarnings("ThreadLocalUsage") // One for each rank.
  private final ThreadLocal<@Nullable Lane> lanes = new ThreadLocal<>();

  private Lane latest = new Lane(0);
  private int laneCount = 1;
  private long calls;
  private long messages;
  private boolean isPaused;
  private boolean isFinished;

  /**
   * A recorder that writes to zeroed native memory, which nobody can close.
   *
   * @param stack says where the calling thread stands
   * @param readsAll whether to ask that for every call
   */
  public Recorder(
      MemorySegment memory,
      RecordLayout layout,
      long epoch,
      Supplier<CallLine> stack,
      boolean readsAll) {
    this.layout = layout;
    this.epoch = epoch;
    file = new RecordFile(memory);
    ticks = new Ticks(file);
    sites = new Sites(file);
    lines = new Lines(file, sites, stack, readsAll);
    lanes.set(latest);
  }

  /** Begins the record, at a time on the events' clock. */
  public synchronized void start(long time, long worldId, long clockError, int cores) {
    communicators.put(0L, State.ALL_RANKS);
    communicators.put(worldId, State.ALL_RANKS);
    file.set(RecordLayout.COMMUNICATOR_COUNT, State.ALL_RANKS + 1);
    file.set(RecordLayout.BEGAN, Math.max(0, time - epoch));
    file.set(RecordLayout.CLOCK_ERROR, clockError);
    file.set(RecordLayout.CORES, cores);
    ticks.change(time - epoch, State.OWN_CODE);
    file.set(0, RecordLayout.MARK);
  }

  /** Says that the rank has finalized. */
  public synchronized void finish(long time) {
    ticks.change(time - epoch, State.ABSENT);
    file.set(RecordLayout.FINALIZED, 1);
    isPaused = true;
    isFinished = true;
  }

  @Override
  public synchronized void accept(Event event) {
    if (event instanceof Event.ProfilingLevel wish) {
      if (!isFinished && isPaused != (wish.level() == 0)) {
        isPaused = wish.level() == 0;
        ticks.change(wish.time() - epoch, isPaused ? State.ABSENT : State.OWN_CODE);
      }
    } else if (event instanceof Event.CallEnded call) {
      ended(call);
    } else if (!isPaused && event instanceof Event.CallBegun call) {
      begun(call);
    } else if (!isPaused && event instanceof Event.MessageSent message) {
      sent(message);
    }
  }

  private void begun(Event.CallBegun call) {
    Lane lane = lane();
    long now = call.time() - epoch;
    lane.call = call;
    lane.messagesBefore = messages;
    lane.communicator = awaitedGroup(call);
    lines.begin(lane, call, now);
    ticks.change(now, State.call(lane.site, lane.communicator, call.traffic().worldPeer()));
  }

  private void ended(Event.CallEnded call) {
    Lane lane = lane();
    Event.CallBegun begun = lane.call;
    lane.call = null;
    if (begun == null || isPaused) {
      return;
    }
    long now = call.time() - epoch;
    long bytes = call.traffic().bytes();
    lines.end(lane, begun, call.nanos(), now);
    long state = State.call(lane.site, lane.communicator, call.traffic().worldPeer());
    ticks.correct(state);
    ticks.change(now, State.OWN_CODE);
    sites.called(lane.site, call.nanos(), bytes);
    if (call.kind() == CallKind.COLLECTIVE) {
      countSize(RecordLayout.COLLECTIVE_SIZES, bytes);
      if (messages == lane.messagesBefore) {
        file.add(RecordLayout.UNSENT_BYTES, bytes);
      }
    }
    int row = layout.call(calls++);
    file.set(row + RecordLayout.CALL_BEGAN, now - call.nanos());
    file.set(row + RecordLayout.CALL_ENDED, now);
    file.set(row + RecordLayout.CALL_STATE, state);
    file.set(row + RecordLayout.CALL_BYTES, bytes);
    file.set(
        row + RecordLayout.CALL_TAG_AND_THREAD, (long) call.traffic().tag() << 32 | lane.number);
    file.set(RecordLayout.CALL_COUNT, calls);
  }

  private void sent(Event.MessageSent message) {
    messages++;
    boolean isPrograms = message.kind() == CallKind.SEND;
    long bytes = message.traffic().bytes();
    int peer = message.traffic().worldPeer();
    countSize(isPrograms ? RecordLayout.PROGRAM_SIZES : RecordLayout.LIBRARY_SIZES, bytes);
    if (peer >= 0 && peer < layout.ranks()) {
      int row = RecordLayout.PEERS + peer * RecordLayout.PEER_WORDS;
      row += isPrograms ? 0 : RecordLayout.PEER_LIBRARY;
      file.add(row, 1);
      file.add(row + RecordLayout.PEER_BYTES, bytes);
    }
    // A send that does not block may still be what another rank waits for.
    if (ticks.state() == State.OWN_CODE) {
      ticks.change(message.time() - epoch, State.OWN_CODE);
    }
  }

  private void countSize(int row, long bytes) {
    file.add(row + Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, bytes)), 1);
  }

  /** The index of the communicator whose members the call may wait for. */
  private int awaitedGroup(Event.CallBegun call) {
    Event.Traffic traffic = call.traffic();
    if (call.kind() == CallKind.WINDOW && traffic.worldPeer() < 0) {
      return State.ALL_RANKS;
    } else if (call.kind() != CallKind.COLLECTIVE || call.call().startsWith("neighbor")) {
      return State.NO_COMMUNICATOR;
    }
    Integer known = communicators.get(traffic.communicatorId());
    if (known != null) {
      return known;
    }
    int index = (int) file.get(RecordLayout.COMMUNICATOR_COUNT);
    if (index == RecordLayout.MOST_COMMUNICATORS) {
      return State.ALL_RANKS;
    }
    file.set(RecordLayout.COMMUNICATORS + index, traffic.communicatorId());
    file.set(RecordLayout.COMMUNICATOR_COUNT, index + 1L);
    communicators.put(traffic.communicatorId(), index);
    return index;
  }

  private boolean isStillIn(Lane lane, Event.CallBegun call) {
    return lane == latest && lane.call != null && lane.call.time() == call.time();
  }

  private Lane lane() {
    if (latest.thread != Thread.currentThread()) {
      Lane own = lanes.get();
      if (own == null) {
        own = new Lane(laneCount++);
        lanes.set(own);
      }
      latest = own;
    }
    return latest;
  }

  /**
   * Looks at the thread that last used MPI. A call that it is stuck in gets its true line, in case
   * the call never ends; any other line is credited with so much time.
   */
  void sample(long time, long nanos) {
    Lane lane;
    Event.CallBegun call;
    synchronized (this) {
      file.set(RecordLayout.ALIVE, time - epoch);
      lane = latest;
      call = lane.call;
      if (isPaused || (call != null && (lane.isRead || time - call.time() < nanos))) {
        return;
      }
    }
    CallLine line = CallLine.of(lane.thread);
    synchronized (this) {
      if (call == null) {
        if (line.frame() != null && (lane.call == null || line.call().isEmpty())) {
          sites.sampled(line, nanos);
        }
      } else if (isStillIn(lane, call) && State.isCall(ticks.state())) {
        lines.read(lane, call, line);
        ticks.correct(State.withSite(ticks.state(), lane.site));
      }
    }
  }
}
