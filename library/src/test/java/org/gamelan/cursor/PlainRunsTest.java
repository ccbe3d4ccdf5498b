package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Random;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.junit.jupiter.api.Test;

/** A cursor is the model: the short way moves the same bytes, or declines. */
class PlainRunsTest {
  private static final int BYTES = 512;
  private static final ByteOrder SWAPPED =
      ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
          ? ByteOrder.LITTLE_ENDIAN
          : ByteOrder.BIG_ENDIAN;

  private final PlainRuns runs = new PlainRuns();
  private final MemorySegment wire = Arena.ofAuto().allocate(BYTES);
  private final Random random = new Random(1);

  private static ByteBuffer direct() {
    return ByteBuffer.allocateDirect(BYTES).order(ByteOrder.nativeOrder());
  }

  @Test
  void everyPlainKindMovesWhatACursorDoes() {
    List<Data> wholes =
        List.of(
            Data.of(new double[64]),
            Data.of(new double[64], Datatype.DOUBLE_COMPLEX),
            Data.of(new float[128]),
            Data.of(new long[64]),
            Data.of(new int[128], Datatype.UNSIGNED_INT),
            Data.of(new short[256]),
            Data.of(new char[256]),
            Data.of(new byte[BYTES]),
            Data.of(new byte[BYTES], Datatype.LONG),
            Data.of(Arena.ofAuto().allocate(BYTES), Datatype.FLOAT),
            Data.of(direct().order(SWAPPED)),
            Data.of(direct().position(24), Datatype.DOUBLE),
            Data.of(direct().asIntBuffer().position(100).limit(101), 128, Datatype.INT),
            Data.of(DoubleBuffer.wrap(new double[70]).position(6).slice()),
            Data.of(ByteBuffer.allocate(BYTES + 3).position(3).slice()));
    for (Data whole : wholes) {
      for (int count : new int[] {0, 1, 3, 9, 29}) {
        Data part = whole.items(3, count);
        Object memory = part.memory();
        int bytes = (int) part.bytes();
        assertThat(PlainRuns.typeOf(memory, part.type())).isSameAs(part.type());
        assertThat(PlainRuns.bytes(memory, true, count, part.type())).isEqualTo(bytes);
        assertThat(PlainRuns.bytes(memory, true, whole.count() + 1, part.type())).isEqualTo(-1);

        byte[] expected = packed(whole);
        byte[] sent = new byte[bytes];
        random.nextBytes(sent);
        System.arraycopy(sent, 0, expected, 3 * (int) part.type().size(), bytes);
        wire.copyFrom(MemorySegment.ofArray(sent));
        assertThat(copy(part, false)).isTrue();
        assertThat(packed(whole)).as("%s in %s", part, memory).isEqualTo(expected);

        wire.fill((byte) 0);
        assertThat(copy(part, true)).isTrue();
        assertThat(wire.asSlice(0, bytes).toArray(JAVA_BYTE)).isEqualTo(sent);
      }
    }
  }

  @Test
  void whatIsNotPlainIsDeclined() {
    assertThat(PlainRuns.typeOf(direct().order(SWAPPED), Datatype.INT)).isNull();
    assertThat(PlainRuns.typeOf(direct().order(SWAPPED).asDoubleBuffer(), null)).isNull();
    assertThat(PlainRuns.typeOf(new boolean[1], null)).isNull();
    assertThat(PlainRuns.typeOf(new int[2], Datatype.DOUBLE)).isNull();
    assertThat(PlainRuns.typeOf(new int[2], Datatype.INT.contiguous(2).commit())).isNull();
    assertThat(PlainRuns.typeOf(MemorySegment.ofArray(new int[2]), null)).isNull();
  }

  @Test
  void memoryThatCannotBeUsedIsLeftToACursor() {
    Data closed;
    try (var arena = Arena.ofConfined()) {
      closed = Data.of(arena.allocate(8).asByteBuffer());
    }
    assertThat(copy(closed, true)).isFalse();
    assertThat(copy(Data.of(direct().asReadOnlyBuffer()), false)).isFalse();
    assertThat(copy(Data.of(IntBuffer.allocate(2).asReadOnlyBuffer()), false)).isFalse();
    assertThat(copy(Data.of(CharBuffer.wrap("text")), false)).isFalse();
    assertThat(copy(Data.of(Arena.ofAuto().allocate(8).asReadOnly()), false)).isFalse();
  }

  private boolean copy(Data data, boolean packing) {
    return runs.copy(
        data.memory(), PlainRuns.offsetOf(data), wire.address(), (int) data.bytes(), packing);
  }

  private static byte[] packed(Data data) {
    var cursor = new Cursor();
    cursor.open(data, false);
    byte[] bytes = new byte[(int) data.bytes()];
    cursor.pack(MemorySegment.ofArray(bytes), 0, bytes.length);
    return bytes;
  }
}
