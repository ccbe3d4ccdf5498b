package org.gamelan.window.access;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Optional;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.datatype.layout.Storage;
import org.gamelan.os.Scopes;
import org.jspecify.annotations.Nullable;

/** Memory that this rank exposes: all of an ordinary window's, or a piece of a dynamic one's. */
public record Part(Data memory, Bounds bounds) {
  /** All of some memory, in units of its elements. */
  public static Part of(int rank, @Nullable Object memory) {
    Data data = Data.of(memory);
    long capacity = capacity(data);
    long unit = data.type().extent();
    if (data.type().lowerBound() != 0 || unit <= 0) {
      throw MemoryErrors.oddType(data.type());
    }
    long bytes = Math.min(capacity, data.count() * unit);
    return new Part(data, new Bounds(rank, bytes, bytes, unit, element(data)));
  }

  /** The first bytes of some memory. */
  public static Part of(int rank, @Nullable Object memory, long bytes, long unit) {
    Data data = Data.of(memory);
    long capacity = capacity(data);
    if (bytes < 0 || bytes > capacity) {
      throw MemoryErrors.badSize(bytes, capacity, element(data));
    } else if (unit <= 0) {
      throw MemoryErrors.badUnit(unit);
    }
    return new Part(data, new Bounds(rank, bytes, capacity, unit, element(data)));
  }

  private static long capacity(Data data) {
    Storage storage = data.region().storage();
    if (storage instanceof Storage.Records || storage instanceof Storage.Joined) {
      throw MemoryErrors.notAddressable();
    }
    return storage.capacity() - data.region().origin();
  }

  private static Basic element(Data data) {
    Basic own = Basic.BYTE;
    if (data.region().storage() instanceof Storage.Flat flat) {
      own = flat.element();
    } else if (data.region().storage() instanceof Storage.Matrix matrix) {
      own = matrix.rows().element();
    }
    int basics = data.type().layout().shape().basics();
    boolean typed = Integer.bitCount(basics) == 1 && (basics & Basic.UNTYPED) == 0;
    return own == Basic.BYTE && typed ? Basic.first(basics) : own;
  }

  /** The address of the first byte, if all lie as they are outside the Java heap; else 0. */
  public long nativeAddress() {
    boolean swapped = memory.memory() instanceof Buffer buffer && FlatMemory.isSwapped(buffer);
    return swapped ? 0 : open().nativeAddress();
  }

  /** Throws unless any thread can write to the memory, as the one that serves others must. */
  public void checkServable() {
    if (open().owner() != null) {
      throw MemoryErrors.confined();
    }
  }

  /** Whether the memory lives for as long as this object is reachable. */
  public boolean cannotBeClosed() {
    return segment().map(Scopes::cannotBeClosed).orElse(true);
  }

  /** Whether no access within the bounds can fail: rows may be replaced, and a file cut short. */
  public boolean cannotFail() {
    return bounds.bytes() == 0
        || (memory.region().storage() instanceof Storage.Flat
            && cannotBeClosed()
            && segment().filter(MemorySegment::isMapped).isEmpty());
  }

  /** Throws if the user has closed the memory. */
  public void checkAlive() {
    if (segment().filter(segment -> !segment.scope().isAlive()).isPresent()) {
      throw MemoryErrors.closed();
    }
  }

  private Optional<MemorySegment> segment() {
    if (memory.memory() instanceof Buffer buffer) {
      return Optional.of(FlatMemory.segment(buffer));
    }
    return memory.memory() instanceof MemorySegment segment
        ? Optional.of(segment)
        : Optional.empty();
  }

  private Cursor open() {
    var cursor = new Cursor();
    if (bounds.bytes() > 0) {
      cursor.openAt(memory, 0, bounds.bytes(), Datatype.BYTE);
    }
    return cursor;
  }
}
