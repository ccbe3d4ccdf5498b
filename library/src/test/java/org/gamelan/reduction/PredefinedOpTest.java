package org.gamelan.reduction;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.kernel.Reducer;
import org.junit.jupiter.api.Test;

final class PredefinedOpTest {
  record Point(double x, double y, double z) {}

  record Best(float value, long index) {}

  @Test
  void everyOperationAgreesWithTheModelOnEveryTypeAndMemory() {
    var random = new Random(1);
    try (var arena = Arena.ofShared()) {
      for (Op op : Model.OPS) {
        for (Datatype type : Model.TYPES) {
          if (Model.allows(op, type)) {
            IntStream.range(0, 60).forEach(_ -> compare(op, type, arena, random));
          } else {
            assertThatThrownBy(() -> op.reducer(type))
                .hasMessageContainingAll("MPI_ERR_OP", op + " is not defined on " + type);
          }
        }
      }
    }
  }

  private static void compare(Op op, Datatype type, Arena arena, Random random) {
    int count = random.nextInt(random.nextInt(30) == 0 ? 20_000 / (int) type.size() : 70);
    byte[] a = Model.random(type, count, random);
    byte[] b = Model.random(type, count, random);
    // One bit for each of left, right and out that is a cursor.
    int form = new int[] {0b000, 0b100, 0b010, 0b001, 0b101, 0b011, 0b111}[random.nextInt(7)];
    Operand left = operand((form & 4) != 0, type, a, arena, random);
    Operand right = operand((form & 2) != 0, type, b, arena, random);
    Operand out = operand((form & 1) != 0, type, new byte[a.length], arena, random);
    Operand reused = random.nextBoolean() ? left : right;
    if (random.nextBoolean() && (reused.cursor() == null) == (out.cursor() == null)) {
      out = reused;
    }
    Reducer reducer = op.reducer(type);
    long split = (long) random.nextInt(count + 1) * reducer.unit();
    combine(reducer, form, left, right, out, 0, split);
    combine(reducer, form, left, right, out, split, a.length - split);
    assertThat(Model.numbers(type, out.packed()))
        .as("%s on %d %s in form %d", op, count, type, form)
        .isEqualTo(Model.numbers(type, Model.combine(op, type, a, b)));
    assertThat(left.equals(out) || Arrays.equals(left.packed(), a)).as("left is kept").isTrue();
    assertThat(right.equals(out) || Arrays.equals(right.packed(), b)).as("right is kept").isTrue();
  }

  private static Operand operand(
      boolean cursor, Datatype type, byte[] packed, Arena arena, Random random) {
    return cursor
        ? Operand.cursor(type, packed, arena, random)
        : Operand.raw(packed, arena, random);
  }

  private static void combine(
      Reducer reducer, int form, Operand left, Operand right, Operand out, long from, long bytes) {
    long l = left.cursor() == null ? left.raw().address() + from : 0;
    long r = right.cursor() == null ? right.raw().address() + from : 0;
    long o = out.cursor() == null ? out.raw().address() + from : 0;
    switch (form) {
      case 0b000 -> reducer.combine(l, r, o, bytes);
      case 0b100 -> reducer.combine(left.cursor(), r, o, bytes);
      case 0b010 -> reducer.combine(l, right.cursor(), o, bytes);
      case 0b001 -> reducer.combine(l, r, out.cursor(), bytes);
      case 0b101 -> reducer.combine(left.cursor(), r, out.cursor(), bytes);
      case 0b011 -> reducer.combine(l, right.cursor(), out.cursor(), bytes);
      default -> reducer.combine(left.cursor(), right.cursor(), out.cursor(), bytes);
    }
  }

  @Test
  void specialValuesSurviveTheCompiledLoops() {
    var random = new Random(2);
    try (var arena = Arena.ofConfined()) {
      for (Datatype type : new Datatype[] {Datatype.FLOAT, Datatype.DOUBLE}) {
        for (Op op : new Op[] {Op.SUM, Op.MIN, Op.MAX}) {
          byte[] a = Model.random(type, 1003, random);
          byte[] b = Model.random(type, 1003, random);
          long left = Operand.raw(a, arena, random).raw().address();
          long right = Operand.raw(b, arena, random).raw().address();
          Operand out = Operand.raw(new byte[a.length], arena, random);
          for (int i = 0; i < 50_000; i++) {
            op.reducer(type).combine(left, right, out.raw().address(), a.length);
          }
          assertThat(Model.numbers(type, out.packed()))
              .isEqualTo(Model.numbers(type, Model.combine(op, type, a, b)));
        }
      }
    }
  }

  @Test
  void longDataIsReducedAcrossSlicesAndViews() {
    try (var arena = Arena.ofConfined()) {
      // Longer than the step from one view to the next.
      int count = 36_000_001;
      MemorySegment data = arena.allocate(JAVA_DOUBLE, count);
      IntStream.range(0, count).forEach(i -> data.setAtIndex(JAVA_DOUBLE, i, i));
      long at = data.address();
      Op.SUM.reducer(Datatype.DOUBLE).combine(at, at, at, data.byteSize());
      Op.SUM.reduceLocal(Data.of(data, Datatype.DOUBLE), data);
      assertThat(
              IntStream.range(0, count)
                  .filter(i -> data.getAtIndex(JAVA_DOUBLE, i) != 4.0 * i)
                  .findFirst())
          .isEmpty();
    }
  }

  @Test
  void recordsAndDerivedTypesGoElementByElement() {
    Point[] points = {new Point(1, 2, 3)};
    Op.SUM.reduceLocal(new Point(10, 20, 30), points);
    assertThat(points).containsExactly(new Point(11, 22, 33));

    int[][] matrix = {{1, 2}, {3, 4}};
    Op.PROD.reduceLocal(
        new int[] {5, 7}, Data.of(matrix, 1, 1, Datatype.INT.vector(2, 1, 2).commit()));
    assertThat(matrix).isDeepEqualTo(new int[][] {{1, 10}, {3, 28}});

    assertThatThrownBy(() -> Op.SUM.reducer(Datatype.of(Best.class)))
        .hasMessageContainingAll("SUM is not defined on Best", "Op.of");
    assertThat(Op.SUM.reducer(Datatype.FLOAT_COMPLEX.contiguous(5)).unit()).isEqualTo(8);
    assertThat(Op.MINLOC.reducer(Datatype.DOUBLE_INT.contiguous(5)).unit()).isEqualTo(12);
    assertThat(Op.SUM.reducer(Datatype.INT.contiguous(0)).commutative()).isTrue();
  }

  @Test
  void tiesGoToTheLowerIndex() {
    Best[] in = {new Best(1, 7), new Best(1, 2), new Best(0f, 1), new Best(Float.NaN, 9)};
    Best[] other = {new Best(1, 3), new Best(1, 3), new Best(-0f, 3), new Best(5, 3)};
    for (Op op : new Op[] {Op.MINLOC, Op.MAXLOC}) {
      Best[] inout = other.clone();
      op.reduceLocal(in, inout);
      assertThat(inout).containsExactly(other[0], in[1], in[2], in[3]);
    }
  }

  @Test
  void codesIdentifyOperations() {
    for (Op op : Model.OPS) {
      Datatype type =
          Model.TYPES.stream().filter(t -> Model.allows(op, t)).findFirst().orElseThrow();
      assertThat(Op.ofCode(op.reducer(type).code())).isSameAs(op);
    }
    assertThatThrownBy(() -> Op.REPLACE.collectiveReducer(Datatype.INT))
        .hasMessageContaining("window");
  }

  @Test
  void operandsThatDifferAreDescribed() {
    assertThatThrownBy(() -> Op.SUM.reduceLocal(new int[3], new int[4]))
        .hasMessageContainingAll("MPI_ERR_COUNT", "3 INT", "4 INT");
    assertThatThrownBy(() -> Op.SUM.reduceLocal(new long[3], new double[3]))
        .hasMessageContainingAll("MPI_ERR_TYPE", "3 LONG", "3 DOUBLE");
  }

  @Test
  void longRowsAreCombinedWhereTheyLieHoweverTheyAreCut() {
    var random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      int count = 3000 + random.nextInt(3000);
      int skipped = random.nextInt(700);
      long[][][] operands = new long[3][][];
      long[][] flat = new long[3][];
      var cursors = new Cursor[3];
      for (int i = 0; i < 3; i++) {
        flat[i] = random.longs(count).toArray();
        operands[i] = cutIntoRows(flat[i], random);
        cursors[i] = new Cursor();
        cursors[i].open(operands[i], true);
        cursors[i].narrow(8L * skipped, 8L * (count - skipped));
      }
      int out = trial % 3;
      Op.SUM
          .reducer(Datatype.LONG)
          .combine(cursors[0], cursors[1], cursors[out], cursors[0].size());
      for (int at = skipped; at < count; at++) {
        flat[out][at] = flat[0][at] + flat[1][at];
      }
      for (int i = 0; i < 3; i++) {
        long[] now = Arrays.stream(operands[i]).flatMapToLong(Arrays::stream).toArray();
        assertThat(now).isEqualTo(flat[i]);
      }
    }
  }

  /** Rows of any length, some of them empty. */
  private static long[][] cutIntoRows(long[] values, Random random) {
    var rows = new ArrayList<long[]>();
    for (int from = 0, to; from < values.length; from = to) {
      to = Math.min(values.length, from + Math.max(0, random.nextInt(-300, 1500)));
      rows.add(Arrays.copyOfRange(values, from, to));
    }
    return rows.toArray(new long[0][]);
  }

  @Test
  void memoryThatIsClosedOrAnotherThreadsThrows() {
    Reducer sum = Op.SUM.reducer(Datatype.DOUBLE);
    for (Arena arena : new Arena[] {Arena.ofConfined(), Arena.ofShared()}) {
      var cursor = new Cursor();
      cursor.open(arena.allocate(1 << 20), true);
      if (cursor.owner() != null) {
        var elsewhere = CompletableFuture.runAsync(() -> sum.combine(cursor, cursor, cursor, 64));
        assertThatThrownBy(elsewhere::join).hasCauseInstanceOf(MpiException.class);
      }
      arena.close();
      assertThatThrownBy(() -> sum.combine(cursor, cursor, cursor, 1 << 19))
          .isInstanceOf(MpiException.class);
    }
  }

  @Test
  void reducingAllocatesNothingOnceWarm() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (var arena = Arena.ofConfined()) {
      long raw = arena.allocate(1024).address();
      var array = new Cursor();
      array.open(new double[128], true);
      long least = Long.MAX_VALUE;
      for (int round = 0; round < 1000 && least > 0; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 1000; i++) {
          array.seek(0);
          Op.SUM.reducer(Datatype.DOUBLE).combine(raw, array, array, 1024);
          Op.MAX.reducer(Datatype.INT).combine(raw, raw, raw, 1024);
          Op.MINLOC.reducer(Datatype.DOUBLE_INT).combine(raw, raw + 12, raw, 12);
        }
        least = threads.getCurrentThreadAllocatedBytes() - before;
      }
      assertThat(least).isZero();
    }
  }
}
