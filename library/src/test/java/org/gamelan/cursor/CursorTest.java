package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.datatype.Refusals.assertRefused;
import static org.gamelan.error.ErrorClass.BUFFER;
import static org.gamelan.error.ErrorClass.TYPE;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CursorTest {
  private record Range(int low, int high) {
    Range {
      if (low >= high) {
        throw new IllegalArgumentException("empty range");
      }
    }
  }

  private record Every(boolean z, byte b, char c, short s, int i, long l, float f, double d) {}

  private final Cursor cursor = new Cursor();
  private final MemorySegment wire = Arena.ofAuto().allocate(1 << 16, 8);

  private static <T> T transfer(Object from, T to) {
    var source = new Cursor();
    var target = new Cursor();
    source.open(from, false);
    target.open(to, true);
    assertThat(target.accepts(source.signature(), source.size())).isTrue();
    Cursor.copy(source, target, source.size());
    return to;
  }

  private static Datatype intAndDoubles(long... displacements) {
    Datatype[] types = {INT, DOUBLE, DOUBLE};
    return Datatype.struct(new long[] {1, 2, 4}, displacements, types).commit();
  }

  @Test
  void oneSignatureHasTwoLayouts() {
    var sent = new byte[2048];
    Memories.wrap(sent).putInt(0, 7).putDouble(24, 1.5).putDouble(2038, 2.5);
    var received = new byte[160];
    transfer(
        Data.of(sent, 1, intAndDoubles(0, 16, 2014)),
        Data.of(received, 1, intAndDoubles(8, 24, 128)));
    var expected = new byte[160];
    Memories.wrap(expected).putInt(8, 7).putDouble(32, 1.5).putDouble(152, 2.5);
    assertThat(received).isEqualTo(expected);
  }

  @Test
  void signaturesAreDescribed() {
    cursor.open(new byte[2000], 20, intAndDoubles(0, 8, 24), false);
    assertThat(cursor.describeSignature(52)).isEqualTo("1 INT, 6 DOUBLE");
    assertThat(cursor.describeSignature(16)).isEqualTo("1 INT, 1 DOUBLE, part of 1 DOUBLE");
    assertThat(cursor.describeSignature(cursor.size())).endsWith("... (140 elements in all)");
    assertThat(Cursor.describe(cursor.signature(), cursor.size())).isEmpty();
    cursor.open(new float[3], false);
    int floats = cursor.signature();
    assertThat(Cursor.describe(floats, 12)).contains("3 FLOAT");
    cursor.open(new int[3], true);
    assertThat(cursor.accepts(floats, 12)).isFalse();
    cursor.open(new int[3], 12, Datatype.UNSIGNED_BYTE, true);
    assertThat(cursor.accepts(floats, 12)).isTrue();
  }

  @Test
  void aTypeResizedToOneElementIsNotContiguous() {
    Datatype column = INT.vector(2, 1, 3).resized(0, 4).commit();
    int[][] matrix = {{1, 2, 3}, {4, 5, 6}};
    assertThat(transfer(Data.of(matrix, 3, column), new int[6])).containsExactly(1, 4, 2, 5, 3, 6);
    assertThat(transfer(Data.of(new int[] {1, 2, 3}, INT.resized(0, 8).commit()), new int[2]))
        .containsExactly(1, 3);
  }

  @Test
  void aSubarrayStartsAtItsStartAndAShortMessageLeavesTheRest() {
    Datatype box = INT.subarray(new long[] {3, 3}, new long[] {2, 2}, new long[] {1, 1}).commit();
    int[] grid = {9, 9, 9, 9, 9, 9, 9, 9, 9};
    transfer(new int[] {1, 2, 3}, Data.of(grid, 1, box));
    assertThat(grid).containsExactly(9, 9, 9, 9, 1, 2, 9, 3, 9);
  }

  @Test
  void aWideBoxOfRowsMovesBothWays() {
    var rows = new int[200][50];
    Datatype box =
        INT.subarray(new long[] {200, 50}, new long[] {190, 37}, new long[] {3, 5}).commit();
    int[] values = IntStream.rangeClosed(1, 190 * 37).toArray();
    MemorySegment.copy(values, 0, wire, JAVA_INT, 0, values.length);
    cursor.open(rows, 1, box, true);
    cursor.unpack(wire.address(), 4 * values.length);
    int[] flat = transfer(rows, new int[200 * 50]);
    assertThat(IntStream.of(flat).filter(value -> value != 0).toArray()).isEqualTo(values);
    assertThat(rows[192][41]).isEqualTo(values.length);
    assertThat(transfer(Data.of(rows, 1, box), new int[values.length])).isEqualTo(values);
  }

  @Test
  void singleValuesAndTextCanBeSent() {
    var every = new Every(true, (byte) -2, 'c', (short) -4, 5, -6, 7.5f, 8.5);
    assertThat(transfer(every, new Every[1])).containsExactly(every);
    assertThat(transfer(2.5, new double[1])).containsExactly(2.5);
    assertThat(transfer(CharBuffer.wrap("hi"), new char[2])).containsExactly('h', 'i');
    assertThat(transfer(new byte[] {0, 2}, new boolean[2])).containsExactly(false, true);
    assertRefused(BUFFER, "a single Double cannot change", () -> cursor.open(2.5, true));
    assertRefused(BUFFER, "a single Every cannot change", () -> cursor.open(every, true));
  }

  @Test
  void joinedPiecesTravelAsOneItem() {
    var count = new int[1];
    var values = new double[2];
    transfer(
        Data.join(Data.of(2), Data.join(Data.EMPTY, Data.of(new double[] {1, 2}))),
        Data.join(Data.of(count), Data.of(values)));
    assertThat(count).containsExactly(2);
    assertThat(values).containsExactly(1, 2);
  }

  @Test
  void dataSeesRowsThatWereExchanged() {
    int[][] rows = {{1, 2}, {3, 4}};
    int[][][] planes = {rows};
    Data flat = Data.of(rows);
    Data deep = Data.of(planes);
    rows[0] = new int[] {5, 6};
    assertThat(transfer(flat, new int[4])).containsExactly(5, 6, 3, 4);
    assertThat(transfer(deep, new int[4])).containsExactly(5, 6, 3, 4);
    rows[0] = new int[3];
    assertRefused(BUFFER, "another length", () -> transfer(flat, new int[4]));
    assertRefused(BUFFER, "another length", () -> transfer(deep, new int[4]));
  }

  @Test
  void constructorsSeeOnlyWholeRecordsAndMayRefuseThem() {
    MemorySegment.copy(new int[] {5, 6, 9, 2}, 0, wire, JAVA_INT, 0, 4);
    var ranges = new Range[2];
    cursor.open(ranges, true);
    cursor.unpack(wire.address(), 5);
    assertThat(ranges[0]).isNull();
    cursor.unpack(wire.address() + 5, 3);
    assertThat(ranges[0]).isEqualTo(new Range(5, 6));
    assertRefused(BUFFER, "empty range", () -> cursor.unpack(wire.address() + 8, 8));
    cursor.open(ranges, false);
    assertRefused(BUFFER, "element 1 of", () -> cursor.pack(wire.address(), 16));
  }

  @Test
  void unfitReceiveBuffersAreRefused() {
    DoubleBuffer readOnly = DoubleBuffer.wrap(new double[] {1}).asReadOnlyBuffer();
    assertThat(transfer(readOnly, new double[1])).containsExactly(1);
    assertRefused(BUFFER, "read-only", () -> cursor.open(readOnly, true));
    assertRefused(BUFFER, "read-only", () -> cursor.open(wire.asReadOnly(), true));
    assertRefused(BUFFER, "(int[2]) has 8 bytes", () -> cursor.open(new int[2], 3, INT, true));
    cursor.open(new int[3], 1, INT.vector(2, 2, 1).commit(), true);
    assertRefused(TYPE, "block 0 (INT) and block 1 (INT) overlap at byte 4", cursor::refuseOverlap);
    assertThatThrownBy(() -> cursor.unpack(wire.address(), 17))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void aClosedArenaIsAnError() {
    MemorySegment memory;
    try (var arena = Arena.ofShared()) {
      memory = arena.allocate(20_000);
      cursor.open(memory, false);
    }
    for (int bytes : new int[] {1, 8, 200, 10_000}) {
      assertRefused(BUFFER, "has been closed", () -> cursor.pack(wire.address(), bytes));
    }
    assertRefused(BUFFER, "has been closed", () -> cursor.open(memory, false));
  }

  @Test
  void confinedMemoryBelongsToItsThread() {
    try (var arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(8);
      for (Object buffer :
          new Object[] {memory, memory.asByteBuffer(), Data.join(Data.of(memory))}) {
        cursor.open(buffer, true);
        assertThat(cursor.owner()).isSameAs(Thread.currentThread());
        CompletableFuture.runAsync(
                () -> {
                  assertRefused(BUFFER, "confined", () -> cursor.unpack(wire.address(), 8));
                  assertRefused(BUFFER, "confined", () -> cursor.open(buffer, true));
                },
                task -> new Thread(task).start())
            .join();
      }
      cursor.open(wire, true);
      assertThat(cursor.owner()).isNull();
    }
  }

  @Test
  void positionsPassTwoGibibytesInAMappedFile(@TempDir Path folder) throws IOException {
    try (var file = FileChannel.open(folder.resolve("sparse"), CREATE, READ, WRITE);
        var arena = Arena.ofConfined()) {
      MemorySegment memory = file.map(FileChannel.MapMode.READ_WRITE, 0, 6L << 30, arena);
      cursor.open(memory, 1, DOUBLE.vector(3L << 27, 1, 2).commit(), true);
      assertThat(cursor.size()).isEqualTo(3L << 30);
      wire.setAtIndex(JAVA_DOUBLE, 1, 4.5);
      cursor.seek(cursor.size() - 16);
      cursor.unpack(wire.address(), 16);
      assertThat(memory.get(JAVA_DOUBLE, (6L << 30) - 16)).isEqualTo(4.5);
    }
  }

  @Test
  void hotTypesOfOneShapeKeepTheirOwnStrideAndByteOrder() {
    int count = 300_000;
    for (int stride = 2; stride <= 3; stride++) {
      for (var order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
        ByteBuffer memory = ByteBuffer.allocate(4 * stride * count).order(order);
        Data spread = Data.of(memory, 1, INT.vector(count, 1, stride).commit());
        int[] values = IntStream.range(0, count).toArray();
        transfer(values, spread);
        assertThat(memory.getInt(4 * stride * (count - 1))).isEqualTo(count - 1);
        assertThat(transfer(spread, new int[count])).isEqualTo(values);
      }
    }
  }

  @Test
  void flatMemoryAllocatesNothingOnceWarm() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Datatype column = DOUBLE.vector(64, 1, 2).commit();
    Object[] memories = {
      new double[128],
      new byte[1024],
      Arena.ofAuto().allocate(1024),
      ByteBuffer.allocateDirect(1024),
      DoubleBuffer.allocate(128)
    };
    long allocated = 1;
    for (int round = 0; round < 50 && allocated > 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 1000; i++) {
        for (Object memory : memories) {
          cursor.open(memory, false);
          cursor.pack(wire.address(), 8);
          cursor.pack(wire.address(), 1016);
          cursor.open(memory, 1, column, true);
          cursor.refuseOverlap();
          cursor.unpack(wire.address(), 509);
          cursor.close();
        }
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).isZero();
  }
}
