package org.gamelan.pack;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.Data;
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

  /** A packed copy of the data as it is now. It can be sent in its place, and matches any type. */
  public static Data copyOf(@Nullable Object data) {
    long bytes = Data.of(data).bytes();
    var packed = MemorySegment.ofArray(new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))]);
    pack(data, packed, 0);
    return Data.of(packed, bytes, Datatype.PACKED);
  }

  /** Fills data from a position, and returns the position after it ({@code MPI_Unpack}). */
  public static long unpack(Object packed, long position, @Nullable Object data) {
    return PackedBuffer.transfer(data, packed, position, false, false);
  }
}
