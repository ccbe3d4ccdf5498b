package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.layout.Runs;
import org.gamelan.os.Raw;

/** Moves each run that it is shown between one kind of memory and the next packed bytes. */
abstract class Mover implements Runs {
  /** Where the packed bytes are. Between transfers it refers to no user's memory. */
  MemorySegment packed = Raw.ALL;

  /** The offset of the next packed byte. */
  long at;

  /** True from memory to packed bytes, false the other way. */
  boolean packing;

  final void aim(MemorySegment packed, long at, boolean packing) {
    if (this.packed != packed) {
      this.packed = packed;
    }
    this.at = at;
    this.packing = packing;
  }

  /** Drops the user's memory, if this mover is kept for later use. */
  void close() {}
}
