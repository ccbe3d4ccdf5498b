package org.gamelan.pack;

import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.jspecify.annotations.Nullable;

/**
 * Gathers several pieces of data into one buffer of bytes, to be sent as {@link Datatype#PACKED}.
 * Packed data has no header and no padding, and is the same for every communicator.
 *
 * <pre>{@code
 * var packed = new byte[4 + 8 * values.length];
 * long position = Packing.pack(values.length, packed, 0);
 * position = Packing.pack(values, packed, position);
 * }</pre>
 */
public final class Packing {
  private Packing() {}

  /** The exact number of bytes that so many items take ({@code MPI_Pack_size}). */
  public static long size(long count, Datatype type) {
    long size = Datatype.committedLayout(type).size();
    if (count < 0) {
      throw DatatypeErrors.negative("the count", count);
    } else if (size > 0 && count > Long.MAX_VALUE / size) {
      throw BufferErrors.overflow(count, type);
    }
    return count * size;
  }

  /**
   * Writes data at a position, in bytes, and returns the position after it ({@code MPI_Pack}).
   *
   * @param data a {@code Data}, or any memory
   * @param packed a byte[], ByteBuffer or MemorySegment, or a {@code Data} over one
   */
  public static long pack(@Nullable Object data, Object packed, long position) {
    return PackedBuffer.transfer(data, packed, position, true, false);
  }

  /** Fills data from a position, and returns the position after it ({@code MPI_Unpack}). */
  public static long unpack(Object packed, long position, @Nullable Object data) {
    return PackedBuffer.transfer(data, packed, position, false, false);
  }
}
