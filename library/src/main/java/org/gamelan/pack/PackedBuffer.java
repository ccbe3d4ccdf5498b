package org.gamelan.pack;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.gamelan.cursor.BigEndian;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.jspecify.annotations.Nullable;

/** Moves data to or from a position in a user's packed buffer, in either representation. */
final class PackedBuffer {
  private PackedBuffer() {}

  /** Returns the position after the data. */
  static long transfer(
      @Nullable Object data, Object packed, long position, boolean packing, boolean external) {
    var items = new Cursor();
    items.open(data, !packing);
    var bytes = new Cursor();
    bytes.open(packed instanceof Buffer b ? Data.slice(b, 0, b.capacity()) : packed, packing);
    long size = items.size();
    if (position < 0 || position > bytes.size()) {
      throw PackErrors.badPosition(position, bytes.size());
    } else if (size > bytes.size() - position) {
      throw PackErrors.noRoom(size, position, bytes.size(), packing);
    } else if (size == 0) {
      return position;
    }
    if (!external) {
      bytes.seek(position);
      Cursor.copy(packing ? items : bytes, packing ? bytes : items, size);
    } else if (packing) {
      BigEndian.pack(items, segment(bytes).asSlice(position, size));
    } else {
      BigEndian.unpack(segment(bytes).asSlice(position, size), items);
    }
    return position + size;
  }

  private static MemorySegment segment(Cursor bytes) {
    MemorySegment segment = bytes.contiguous();
    if (segment == null) {
      throw PackErrors.notBytes();
    }
    return segment;
  }
}
