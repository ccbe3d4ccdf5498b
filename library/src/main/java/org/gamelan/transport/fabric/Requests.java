package org.gamelan.transport.fabric;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gamelan.os.Raw;

/** Packets whose requests may end in any order, tested in one call. Under the carrier's monitor. */
final class Requests {
  private final Carrier carrier;
  private final Consumer<Packet> whenDone;
  private final List<Packet> pending = new ArrayList<>();
  private MemorySegment handles = MemorySegment.NULL;
  private MemorySegment indices = MemorySegment.NULL;

  /** The action must not add a request. */
  Requests(Carrier carrier, Consumer<Packet> whenDone) {
    this.carrier = carrier;
    this.whenDone = whenDone;
  }

  void add(Packet packet, Packet.Errand errand, long request) {
    packet.errand = errand;
    packet.request = request;
    long count = pending.size();
    if (handles.byteSize() == count * Long.BYTES) {
      Arena arena = Arena.ofAuto();
      handles = arena.allocate(ValueLayout.JAVA_LONG, 2 * count + 64).copyFrom(handles);
      indices = arena.allocate(ValueLayout.JAVA_INT, 2 * count + 64);
    }
    Raw.setLong(handles.address() + count * Long.BYTES, request);
    pending.add(packet);
  }

  List<Packet> all() {
    return pending;
  }

  void test() {
    int count = pending.size();
    int done = count == 0 ? 0 : carrier.testSome(count, handles.address(), indices.address());
    if (done <= 0) {
      return;
    }
    for (long i = 0; i < done; i++) {
      Packet packet = pending.get(Raw.getInt(indices.address() + i * Integer.BYTES));
      packet.request = 0;
      whenDone.accept(packet);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      Packet packet = pending.get(i);
      if (packet.request != 0) {
        Raw.setLong(handles.address() + (long) kept * Long.BYTES, packet.request);
        pending.set(kept++, packet);
      }
    }
    while (pending.size() > kept) {
      pending.removeLast();
    }
  }
}
