package mpi;

import java.lang.reflect.Array;
import java.util.function.IntFunction;
import org.gamelan.datatype.Blocks;
import org.gamelan.dialect.ObjectItems;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.dialect.RecentBuffers;
import org.jspecify.annotations.Nullable;

/** Turns an (array, offset, count, datatype) of this API into the library's buffers. */
final class Buffers {
  private static final RecentBuffers RECENT = new RecentBuffers();

  private Buffers() {}

  static boolean holdObjects(@Nullable Datatype type) {
    return Datatype.shape(type).holdsObjects();
  }

  /** A buffer of primitives. An array that is meant whole is one already. */
  static Object data(@Nullable Object buffer, int offset, long count, @Nullable Datatype type) {
    Shape shape = Datatype.shape(type);
    Object array = array(buffer, count, shape);
    boolean whole =
        array != null
            && offset == 0
            && shape.library() == shape.element().library
            && Array.getLength(array) == count;
    return array != null && whole ? array : RECENT.data(array, offset, count, shape.library());
  }

  /** The buffer, once it is known to be an array of the type's elements; null if none are meant. */
  static @Nullable Object array(@Nullable Object buffer, long count, Shape shape) {
    if (shape.holdsObjects()) {
      throw DialectErrors.objectsAndPrimitives();
    } else if (buffer != null && buffer.getClass() == shape.element().arrayClass) {
      return buffer;
    } else if (count > 0 && shape.size() > 0) {
      throw DialectErrors.wrongArray(buffer, shape.element());
    }
    return null;
  }

  /** The blocks of a "v" collective. */
  static Blocks blocks(
      @Nullable Object buffer,
      int offset,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      @Nullable Datatype type,
      int ranks) {
    Shape shape = Datatype.shape(type);
    Object array = array(buffer, buffer == null ? 0 : 1, shape);
    return RECENT.blocks(array, offset, counts, displacements, shape.library(), ranks);
  }

  static ObjectItems objects(
      @Nullable Object buffer, long offset, int count, @Nullable Datatype type) {
    if (!holdObjects(type)) {
      throw DialectErrors.objectsAndPrimitives();
    }
    return ObjectItems.of(buffer, offset, count, Datatype.shape(type).library());
  }

  /** Equal blocks of objects, back to back. Nothing is checked until a block is asked for. */
  static IntFunction<ObjectItems> objectBlocks(
      @Nullable Object buffer, int offset, int count, @Nullable Datatype type) {
    return rank ->
        objects(buffer, offset + Datatype.shape(type).extent() * rank * count, count, type);
  }

  /** The blocks of objects of a "v" collective. */
  static IntFunction<ObjectItems> objectBlocks(
      @Nullable Object buffer,
      int offset,
      int @Nullable [] counts,
      int @Nullable [] displacements,
      @Nullable Datatype type) {
    return rank ->
        objects(
            buffer,
            offset + Datatype.shape(type).extent() * entry("displacements", displacements, rank),
            entry("counts", counts, rank),
            type);
  }

  private static int entry(String what, int @Nullable [] values, int rank) {
    int[] given = values == null ? new int[0] : values;
    ParallelArrays.checkLength(what, given.length, rank + 1L);
    return given[rank];
  }
}
