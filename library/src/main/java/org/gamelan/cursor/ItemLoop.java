package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;

/** Packs or unpacks items of one shape, at one stride, between two known classes of segment. */
interface ItemLoop {
  void run(MemorySegment memory, long offset, MemorySegment packed, long at, int count);
}
