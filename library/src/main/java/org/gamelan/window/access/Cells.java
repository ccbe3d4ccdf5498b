package org.gamelan.window.access;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Datatype;
import org.gamelan.os.Raw;

/** One thread's room for the operands of short accesses, valid while this object is reachable. */
public final class Cells {
  private final MemorySegment room =
      Arena.ofAuto().allocate(PlainRuns.MOST_BYTES + Long.BYTES, Raw.CACHE_LINE);

  /** Where up to {@link PlainRuns#MOST_BYTES} of an origin's data may be put. */
  public final long operand = room.address();

  /** A word that no operand of a single element overlaps. */
  public final long scratch = operand + Long.BYTES;

  private final MemorySegment intOperand = room.asSlice(0, Integer.BYTES);
  private final MemorySegment longOperand = room.asSlice(0, Long.BYTES);
  private final MemorySegment intResult = room.asSlice(PlainRuns.MOST_BYTES, Integer.BYTES);
  private final MemorySegment longResult = room.asSlice(PlainRuns.MOST_BYTES, Long.BYTES);

  /** A buffer of plain bytes that holds one int, long or double. */
  public MemorySegment operand(Datatype type, long bits) {
    store(operand, type, bits);
    return type == Datatype.INT ? intOperand : longOperand;
  }

  /** A buffer of plain bytes for one such element. */
  public MemorySegment result(Datatype type) {
    return type == Datatype.INT ? intResult : longResult;
  }

  /** The bits of an int, a long or a double. */
  public static long load(long address, Datatype type) {
    return type == Datatype.INT ? Raw.getInt(address) : Raw.getLong(address);
  }

  public static void store(long address, Datatype type, long bits) {
    if (type == Datatype.INT) {
      Raw.setInt(address, (int) bits);
    } else {
      Raw.setLong(address, bits);
    }
  }
}
