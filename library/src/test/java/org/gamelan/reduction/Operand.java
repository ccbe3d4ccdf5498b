package org.gamelan.reduction;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Random;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;

/** Packed data put into raw memory, or behind a cursor on some kind of a user's memory. */
record Operand(MemorySegment raw, Cursor cursor) {
  private static final int SPARE_ITEMS = 3;

  static Operand raw(byte[] packed, Arena arena, Random random) {
    int misalignment = random.nextInt(9);
    MemorySegment memory = arena.allocate(packed.length + misalignment, 8).asSlice(misalignment);
    return new Operand(memory.copyFrom(MemorySegment.ofArray(packed)), null);
  }

  static Operand cursor(Datatype type, byte[] packed, Arena shared, Random random) {
    long count = packed.length / type.size();
    Datatype item = random.nextInt(5) == 0 ? type.resized(0, 2 * type.extent()).commit() : type;
    int bytes = (int) ((count + SPARE_ITEMS) * item.extent());
    Class<?> element =
        type.basicType()
            .map(one -> Basic.first(one.layout().shape().basics()))
            .orElse(Basic.BYTE)
            .carrier();
    Object memory =
        switch (random.nextInt(7)) {
          case 0 -> shared.allocate(bytes);
          case 1 -> Arena.ofAuto().allocate(bytes);
          case 2 -> ByteBuffer.allocateDirect(bytes);
          default -> Array.newInstance(element, bytes / Basic.of(element).size());
        };
    var cursor = new Cursor();
    cursor.open(Data.of(memory, 1, item), random.nextInt(SPARE_ITEMS), count, true);
    cursor.unpack(MemorySegment.ofArray(packed), 0, packed.length);
    cursor.seek(0);
    return new Operand(null, cursor);
  }

  byte[] packed() {
    if (cursor == null) {
      return raw.toArray(JAVA_BYTE);
    }
    var packed = new byte[(int) cursor.size()];
    cursor.seek(0);
    cursor.pack(MemorySegment.ofArray(packed), 0, packed.length);
    return packed;
  }
}
