package org.gamelan.reduction;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.junit.jupiter.api.Test;

final class UserOpTest {
  /** The map {@code x -> scale * x + shift}. Composing them is not commutative. */
  record Affine(int scale, long shift) {
    Affine after(Affine first) {
      return new Affine(scale * first.scale, scale * first.shift + shift);
    }
  }

  @Property(seed = "1", tries = 30)
  void functionsGetTheirOperandsInOrder(@ForAll @IntRange(max = 5000) int count) {
    var random = new Random(count);
    int[] a = random.ints(count).toArray();
    int[] b = random.ints(count).toArray();

    int[] ints = b.clone();
    Op.ofInts((x, y) -> x - y, false).reduceLocal(a, ints);
    assertThat(ints).isEqualTo(IntStream.range(0, count).map(i -> a[i] - b[i]).toArray());

    long[] longs = IntStream.of(b).asLongStream().toArray();
    Op.ofLongs((x, y) -> x - y, false).reduceLocal(IntStream.of(a).asLongStream().toArray(), longs);
    long[] exact = IntStream.range(0, count).mapToLong(i -> (long) a[i] - b[i]).toArray();
    assertThat(longs).isEqualTo(exact);

    double[] doubles = IntStream.of(b).asDoubleStream().toArray();
    Op.ofDoubles((x, y) -> x - y, false)
        .reduceLocal(IntStream.of(a).asDoubleStream().toArray(), doubles);
    assertThat(doubles)
        .isEqualTo(IntStream.range(0, count).mapToDouble(i -> (double) exact[i]).toArray());

    Affine[] in = IntStream.of(a).mapToObj(n -> new Affine(n, 1)).toArray(Affine[]::new);
    Affine[] inout = IntStream.of(b).mapToObj(n -> new Affine(3, n)).toArray(Affine[]::new);
    List<Affine> composed = IntStream.range(0, count).mapToObj(i -> in[i].after(inout[i])).toList();
    Op.of(Affine.class, Affine::after, false).reduceLocal(in, inout);
    assertThat(List.of(inout)).isEqualTo(composed);
  }

  /** Items of two ints, at any displacements and with any extent, negative ones included. */
  @Property(seed = "1", tries = 500)
  void theGeneralFormSeesTheTypesOwnLayout(
      @ForAll @IntRange(min = -4, max = 4) int first,
      @ForAll @IntRange(min = 1, max = 2) int gap,
      @ForAll @IntRange(min = 1, max = 3) int padding,
      @ForAll boolean descending,
      @ForAll @IntRange(min = 1, max = 4) int count,
      @ForAll @IntRange(max = 2) int result) {
    int extent = (gap + padding) * (descending ? -1 : 1);
    Datatype type =
        Datatype.INT
            .indexedBlock(1, new long[] {first, first + gap})
            .resized(-4, 4L * extent)
            .commit();
    int origin = -Math.min(0, first + Math.min(0, (count - 1) * extent));
    Op op =
        Op.of(
            (in, inout, items, given) -> {
              assertThat(given).isSameAs(type);
              assertThat(inout.byteSize()).isGreaterThanOrEqualTo(items * type.extent());
              for (long i = 0; i < 2 * items; i++) {
                long at = origin + i / 2 * extent + first + i % 2 * gap;
                inout.setAtIndex(
                    JAVA_INT,
                    at,
                    in.getAtIndex(JAVA_INT, at) * 100 + inout.getAtIndex(JAVA_INT, at));
              }
            },
            false);
    type.close();
    try (var arena = Arena.ofConfined()) {
      MemorySegment left = arena.allocateFrom(JAVA_INT, IntStream.range(0, 2 * count).toArray());
      MemorySegment right =
          arena.allocateFrom(JAVA_INT, IntStream.range(1, 2 * count + 1).toArray());
      MemorySegment out = List.of(left, right, arena.allocate(JAVA_INT, 2L * count)).get(result);
      op.reducer(type).combine(left.address(), right.address(), out.address(), out.byteSize());
      assertThat(out.toArray(JAVA_INT))
          .isEqualTo(IntStream.range(0, 2 * count).map(i -> 101 * i + 1).toArray());
    }
  }

  @Test
  void theGeneralFormSeesAllTheDataAtOnceAndCannotKeepIt() {
    var seen = new ArrayList<MemorySegment>();
    Op op = Op.of((_, inout, _, _) -> seen.add(inout), true);
    op.reduceLocal(new byte[100_000], new byte[100_000]);
    assertThat(seen).extracting(MemorySegment::byteSize).containsExactly(100_000L);
    assertThat(op.reducer(Datatype.BYTE).splittable()).isFalse();
    assertThatThrownBy(() -> seen.getFirst().get(JAVA_BYTE, 0))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void whatAFunctionThrowsIsTheCause() {
    Stream.of(
            Op.ofInts(Math::divideExact, true),
            Op.of((in, _, _, _) -> Math.divideExact(1, in.get(JAVA_INT, 0)), true))
        .forEach(
            op ->
                assertThatThrownBy(() -> op.reduceLocal(new int[1], new int[1]))
                    .isInstanceOf(MpiException.class)
                    .hasCauseInstanceOf(ArithmeticException.class));
    var one = new Affine(1, 1);
    assertThatThrownBy(
            () -> Op.of(Affine.class, (_, _) -> null, true).reduceLocal(one, new Affine[] {one}))
        .hasMessageContaining("its result is null");
  }

  @Test
  void aFunctionThatClosesTheBufferDoesNotCrash() {
    var arena = Arena.ofConfined();
    Data data = Data.of(arena.allocate(1 << 20), Datatype.INT);
    assertThatThrownBy(() -> Op.of((_, _, _, _) -> arena.close(), true).reduceLocal(data, data))
        .hasMessageContaining("MPI_ERR_BUFFER");
  }

  @Test
  void theWrongTypeIsRefused() {
    assertThatThrownBy(() -> Op.ofDoubles(Math::hypot, true).reducer(Datatype.LONG))
        .hasMessageContainingAll("MPI_ERR_OP", "LONG", "doubles");
    assertThatThrownBy(() -> Op.of(Affine.class, Affine::after, false).reducer(Datatype.INT))
        .hasMessageContainingAll("MPI_ERR_OP", "INT", "Affine records");
    Op general = Op.of((_, _, _, _) -> {}, true);
    assertThatThrownBy(() -> general.reducer(Datatype.INT.contiguous(1L << 30)))
        .hasMessageContaining("at most 2147483647");
  }
}
