package org.gamelan.window.access;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;

/** The memory of a dynamic window. Each piece gets the next free addresses, which never return. */
public final class Attachments implements Exposure {
  private final int rank;
  private final NavigableMap<Long, Part> byAddress = new TreeMap<>();
  private final IdentityHashMap<Object, Long> addresses = new IdentityHashMap<>();
  private long next;

  public Attachments(int rank) {
    this.rank = rank;
  }

  /** Returns the address of the memory's first byte. */
  public synchronized long attach(Object memory) {
    Part part = Part.of(rank, memory, Part.of(rank, memory).bounds().bytes(), 1);
    part.checkServable();
    long address = next;
    if (addresses.putIfAbsent(memory, address) != null) {
      throw MemoryErrors.attachedAlready();
    }
    byAddress.put(address, part);
    next += Math.ceilDiv(Math.max(1, part.bounds().bytes()), Long.BYTES) * Long.BYTES;
    return address;
  }

  public synchronized void detach(Object memory) {
    Long address = addresses.remove(memory);
    if (address == null) {
      throw MemoryErrors.notAttached();
    }
    byAddress.remove(address);
  }

  @Override
  public synchronized void open(Cursor cursor, long offset, long count, Datatype type) {
    long low = offset + Bounds.lowest(count, type.layout());
    long high = offset + Bounds.highest(count, type.layout());
    Map.Entry<Long, Part> piece = byAddress.floorEntry(low);
    long start = piece == null ? 0 : piece.getKey();
    long end = piece == null ? 0 : start + piece.getValue().bounds().bytes();
    if (piece == null || high > end) {
      throw AccessErrors.unattached(rank, count, type, low, high, start, end);
    }
    Part part = piece.getValue();
    cursor.openAt(part.memory(), part.bounds().offsetOf(offset - start, count, type), count, type);
  }
}
