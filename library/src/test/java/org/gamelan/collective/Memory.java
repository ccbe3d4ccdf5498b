package org.gamelan.collective;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import org.gamelan.communicator.Communicator;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;

/** The kinds of buffer that a rank may keep a run of longs in. */
enum Memory {
  ARRAY,
  SHARED_HEAP,
  CONFINED,
  BIG_ENDIAN,
  /** Every other element of an array, by a resized type. */
  RESIZED,
  /** An array from an offset, by a type that wraps a vector. */
  DERIVED;

  /** Longs in one of these kinds of memory. */
  record Longs(Data data) {
    long[] values() {
      var values = new long[(int) data.count()];
      copy(data, values);
      return values;
    }

    void set(long[] values) {
      copy(values, data);
    }

    private static void copy(Object from, Object to) {
      var source = new Cursor();
      var target = new Cursor();
      source.open(from, false);
      target.open(to, true);
      Cursor.copy(source, target, source.size());
    }
  }

  Longs holding(long[] values, Communicator world, Arena arena) {
    int n = values.length;
    Data data =
        switch (this) {
          case ARRAY -> Data.of(new long[n]);
          case SHARED_HEAP ->
              Data.of(world.endpoint().engine().heap().allocate(8L * n, arena), n, Datatype.LONG);
          case CONFINED -> Data.of(arena.allocate(8L * n), n, Datatype.LONG);
          case BIG_ENDIAN -> Data.of(ByteBuffer.allocate(8 * n), n, Datatype.LONG);
          case RESIZED -> Data.of(new long[2 * n], n, Datatype.LONG.resized(0, 16).commit());
          case DERIVED -> Data.of(new long[n + 3], 3, n, Datatype.LONG.vector(1, 1, 5).commit());
        };
    var longs = new Longs(data);
    longs.set(values);
    return longs;
  }
}
