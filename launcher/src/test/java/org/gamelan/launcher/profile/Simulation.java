package org.gamelan.launcher.profile;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.gamelan.event.CallKind;
import org.gamelan.event.Event;
import org.gamelan.os.CallLine;
import org.gamelan.profile.RecordLayout;
import org.gamelan.profile.Recorder;

/** A job on made-up clocks, whose ranks have real recorders. A call itself takes a microsecond. */
final class Simulation {
  static final long MILLISECOND = 1_000_000;
  static final long CALL = 1000;
  static final long WORLD = 77;

  final long[] clocks;
  final Recorder[] recorders;
  private final MemorySegment[] files;
  private int line;
  int readings;

  Simulation(int ranks) {
    var layout = new RecordLayout(ranks);
    clocks = new long[ranks];
    recorders = new Recorder[ranks];
    files = new MemorySegment[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      files[rank] = Arena.ofAuto().allocate(layout.bytes(), Long.BYTES);
      recorders[rank] = new Recorder(files[rank], layout, 0, this::stack, false);
      recorders[rank].start(0, WORLD, 0, ranks);
    }
  }

  private CallLine stack() {
    readings++;
    return new CallLine("", false, new StackTraceElement("Solver", "solve", "Solver.java", line));
  }

  void work(int rank, long nanos) {
    clocks[rank] += nanos;
  }

  void allreduce(int at) {
    allreduce(at, WORLD, IntStream.range(0, clocks.length).toArray());
  }

  void allreduce(int at, long communicator, int... members) {
    long end = Arrays.stream(members).mapToLong(rank -> clocks[rank]).max().orElseThrow() + CALL;
    for (int rank : members) {
      call(rank, at, CallKind.COLLECTIVE, "allreduce", traffic(communicator, -1, -1), end);
    }
  }

  /** The send does not block. */
  void message(int from, int to, int tag, int at) {
    recorders[from].accept(
        new Event.MessageSent(clocks[from], CallKind.SEND, traffic(WORLD, to, tag)));
    long end = Math.max(clocks[from], clocks[to]) + CALL;
    call(to, at, CallKind.RECEIVE, "receive", traffic(WORLD, from, tag), end);
  }

  static Event.Traffic traffic(long communicator, int peer, int tag) {
    return new Event.Traffic("world", communicator, peer, peer, tag, 8);
  }

  void call(int rank, int at, CallKind kind, String call, Event.Traffic traffic, long end) {
    line = at;
    recorders[rank].accept(new Event.CallBegun(clocks[rank], kind, call, traffic));
    recorders[rank].accept(new Event.CallEnded(end, kind, call, traffic, end - clocks[rank]));
    clocks[rank] = end;
  }

  Run finish() {
    var run = new Run("Solver", Collections.nCopies(clocks.length, "host"));
    for (int rank = clocks.length - 1; rank >= 0; rank--) {
      recorders[rank].finish(clocks[rank]);
      run.add(rank, files[rank].toArray(ValueLayout.JAVA_BYTE));
    }
    return run.end("");
  }

  List<String> headlines() {
    Run run = finish();
    return Findings.of(run, new Waits(run)).stream().map(Finding::headline).toList();
  }
}
