package org.gamelan.window.access;

import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;

/** This rank's memory as the accesses that it serves address it. Thread-safe. */
public interface Exposure {
  /** Opens some items at a byte offset in the window, or throws if they are not all in it. */
  void open(Cursor cursor, long offset, long count, Datatype type);

  /** The memory of a window that has one part, whose bounds its origins check. */
  static Exposure of(Data memory) {
    return (cursor, offset, count, type) -> cursor.openAt(memory, offset, count, type);
  }
}
