package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.dialect.RecentBuffers;
import org.jspecify.annotations.Nullable;

/** Turns a (buffer, count, datatype) of this API into the library's. */
final class Buffers {
  private static final RecentBuffers RECENT = new RecentBuffers();

  private Buffers() {}

  /** Memory that says by itself what is meant is passed as it is, which allocates nothing. */
  static Object data(@Nullable Object buffer, long count, @Nullable Datatype type) {
    return buffer != null && type != null && type.isNatural && type.element.fills(buffer, count)
        ? buffer
        : described(buffer, count, type);
  }

  private static Data described(@Nullable Object buffer, long count, @Nullable Datatype type) {
    if (count == 0 && (type == null || type.isNull())) {
      return Data.EMPTY;
    }
    Datatype given = Datatype.given(type);
    return RECENT.data(memory(buffer, given), 0, count, Datatype.library(given));
  }

  /** The buffer of a message to or from a rank. With {@code PROC_NULL} it does not count. */
  static Object data(@Nullable Object buffer, int count, @Nullable Datatype type, int peer) {
    return peer == MPI.PROC_NULL ? Data.EMPTY : data(buffer, count, type);
  }

  /** The blocks of a "v" collective, whose displacements count extents. */
  static Blocks blocks(
      @Nullable Object buffer,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      @Nullable Datatype type,
      long ranks) {
    Datatype given = type == null || type.isNull() ? MPI.BYTE : type;
    Object memory = given == type ? memory(buffer, given) : null;
    return RECENT.blocks(memory, 0, counts, displacements, Datatype.library(given), ranks);
  }

  /** The blocks of a "w" collective, whose displacements count bytes. */
  static Blocks blocks(
      @Nullable Object buffer,
      int[] counts,
      int[] displacements,
      @Nullable Datatype[] types,
      long ranks) {
    int[] lengths = ParallelArrays.firstOf("counts", counts, ranks);
    int[] offsets = ParallelArrays.firstOf("displacements", displacements, ranks);
    ParallelArrays.checkLength("datatypes", types.length, ranks);
    var pieces = new Data[lengths.length];
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] =
          lengths[i] == 0
              ? Data.EMPTY
              : described(buffer, 0, types[i])
                  .at(offsets[i], lengths[i], Datatype.library(types[i]));
    }
    return Blocks.of(pieces);
  }

  /**
   * The buffer, in a form that the library lays this type over. Open MPI takes any memory as bytes,
   * so programs send an int[] as CHAR; and it lets a type reach before the start of a slice.
   */
  static @Nullable Object memory(@Nullable Object buffer, Datatype type) {
    if (buffer != null && type.isNatural && buffer.getClass() == type.element.arrayClass) {
      return buffer;
    } else if (type.reachesBack && buffer instanceof Buffer slice) {
      return withinWhole(slice);
    }
    Object memory = Data.reinterpret(buffer, Datatype.library(type));
    if (buffer != null && memory != buffer) {
      type.warnOfCast(buffer);
    }
    return memory;
  }

  private static Object withinWhole(Buffer slice) {
    if (slice.hasArray() && !(slice instanceof ByteBuffer)) {
      return Data.slice(slice.array(), slice.arrayOffset(), 0);
    } else if (slice instanceof ByteBuffer bytes && bytes.hasArray()) {
      return Data.slice(
          ByteBuffer.wrap(bytes.array()).order(bytes.order()), bytes.arrayOffset(), 0);
    }
    MemorySegment part = MemorySegment.ofBuffer(slice.duplicate().clear());
    MemorySegment whole = Allocations.around(part);
    if (whole.byteSize() == part.byteSize() || slice.isReadOnly()) {
      return slice;
    }
    ByteOrder order = slice instanceof ByteBuffer bytes ? bytes.order() : ByteOrder.nativeOrder();
    return Data.slice(whole.asByteBuffer().order(order), part.address() - whole.address(), 0);
  }

  /** A view from an offset to the capacity, in the same byte order. The buffer is not changed. */
  static ByteBuffer from(ByteBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice().order(buffer.order());
  }
}
