package org.gamelan.pack;

import org.gamelan.datatype.Datatype;
import org.jspecify.annotations.Nullable;

/**
 * Like {@link Packing}, in the standard's portable representation: big-endian, with no padding. A
 * Java long is {@code MPI_INT64_T}, a char {@code MPI_UINT16_T} and a boolean {@code MPI_C_BOOL}.
 */
public final class External32 {
  private External32() {}

  /** The exact number of bytes that so many items take ({@code MPI_Pack_external_size}). */
  public static long size(long count, Datatype type) {
    return Packing.size(count, type);
  }

  /** Writes data at a position, and returns the position after it ({@code MPI_Pack_external}). */
  public static long pack(@Nullable Object data, Object packed, long position) {
    return PackedBuffer.transfer(data, packed, position, true, true);
  }

  /** Fills data from a position, and returns the next position ({@code MPI_Unpack_external}). */
  public static long unpack(Object packed, long position, @Nullable Object data) {
    return PackedBuffer.transfer(data, packed, position, false, true);
  }
}
