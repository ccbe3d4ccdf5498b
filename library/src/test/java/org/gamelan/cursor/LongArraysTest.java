package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Random;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.os.Copy;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays, once a process has copied enough of them to leave long runs to the system. */
class LongArraysTest {
  private static final int BYTES = 80_000;

  private final Random random = new Random(1);
  private final MemorySegment wire = Arena.ofAuto().allocate(BYTES + 64);

  @BeforeAll
  static void changeOver() {
    for (int mebibytes = 0; mebibytes < 1024; mebibytes++) {
      var _ = Copy.leavesToSystem(Raw.ALL, 1 << 20);
    }
    assertThat(Copy.leavesToSystem(Raw.ALL, BYTES)).isEqualTo(Os.CURRENT.copiesFaster());
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        byte.class,
        short.class,
        char.class,
        int.class,
        long.class,
        float.class,
        double.class
      })
  void anyRunMovesAndNothingBesideIt(Class<?> element) {
    int size = (int) FlatMemory.segment(Array.newInstance(element, 1)).byteSize();
    var cursor = new Cursor();
    for (int round = 0; round < 40; round++) {
      Object array = Array.newInstance(element, BYTES / size);
      MemorySegment elements = scrambled(FlatMemory.segment(array));
      // Half of the runs cut an element in two.
      int mask = round % 2 == 0 ? -size : -1;
      int start = random.nextInt(BYTES / 2) & mask;
      int bytes = random.nextInt(8000, BYTES / 2) & mask;
      int at = random.nextInt(64);
      cursor.open(round % 8 < 6 ? array : elements, true);

      byte[] expected = scrambled(wire).toArray(JAVA_BYTE);
      System.arraycopy(elements.toArray(JAVA_BYTE), start, expected, at, bytes);
      cursor.seek(start);
      cursor.pack(wire.address() + at, bytes);
      assertThat(wire.toArray(JAVA_BYTE)).isEqualTo(expected);

      expected = elements.toArray(JAVA_BYTE);
      System.arraycopy(scrambled(wire).toArray(JAVA_BYTE), at, expected, start, bytes);
      cursor.seek(start);
      cursor.unpack(wire.address() + at, bytes);
      assertThat(elements.toArray(JAVA_BYTE)).isEqualTo(expected);
    }
  }

  @Test
  void boundsAndWritabilityAreStillChecked() {
    var array = MemorySegment.ofArray(new byte[BYTES]);
    assertThatThrownBy(() -> Copy.bulk(array, 1, Raw.ALL, wire.address(), BYTES))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Copy.bulk(Raw.ALL, wire.address(), array, 1, BYTES))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Copy.bulk(Raw.ALL, wire.address(), array.asReadOnly(), 0, BYTES))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private MemorySegment scrambled(MemorySegment memory) {
    var bytes = new byte[(int) memory.byteSize()];
    random.nextBytes(bytes);
    return memory.copyFrom(MemorySegment.ofArray(bytes));
  }
}
