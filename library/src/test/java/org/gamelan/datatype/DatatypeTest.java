package org.gamelan.datatype;

import static java.lang.foreign.MemoryLayout.paddingLayout;
import static java.lang.foreign.MemoryLayout.sequenceLayout;
import static java.lang.foreign.MemoryLayout.structLayout;
import static java.lang.foreign.MemoryLayout.unionLayout;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.ArrayOrder.ROW_MAJOR;
import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.datatype.Datatype.DOUBLE_INT;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.datatype.Datatype.INT2;
import static org.gamelan.datatype.Datatype.LONG;
import static org.gamelan.datatype.Refusals.assertRefused;
import static org.gamelan.error.ErrorClass.ARG;
import static org.gamelan.error.ErrorClass.COUNT;
import static org.gamelan.error.ErrorClass.INTERN;
import static org.gamelan.error.ErrorClass.TYPE;
import static org.gamelan.error.ErrorClass.VALUE_TOO_LARGE;

import java.util.Arrays;
import java.util.List;
import org.gamelan.cursor.DatatypeCodec;
import org.junit.jupiter.api.Test;

class DatatypeTest {
  private record Header(int a, int b, int c, int d, int e, long f, long g) {}

  private record Padded(double value, byte flag) {}

  private record Nested(byte tag, Padded padded, boolean last) {}

  private record Named(String name) {}

  private record Link(int value, Link next) {}

  private static long[] longs(long... values) {
    return values;
  }

  private static Datatype struct(long[] displacements, Datatype... types) {
    var ones = new long[types.length];
    Arrays.fill(ones, 1);
    return Datatype.struct(ones, displacements, types);
  }

  /** The size, lower bound, extent, true lower bound and true extent. */
  private static List<Long> measures(Datatype t) {
    return List.of(t.size(), t.lowerBound(), t.extent(), t.trueLowerBound(), t.trueExtent());
  }

  @Test
  void theExtentRoundsUpToTheStrictestAlignmentInEveryConstructor() {
    assertThat(measures(struct(longs(0, 8), DOUBLE, BYTE))).containsExactly(9L, 0L, 16L, 0L, 9L);
    assertThat(DOUBLE.hvector(2, 1, 9).extent()).isEqualTo(24);
    assertThat(DOUBLE.hindexedBlock(1, longs(0, 9)).extent()).isEqualTo(24);
  }

  @Test
  void resizedBoundsSurviveNestingAndSuppressPadding() {
    assertThat(struct(longs(0, 16), INT.resized(0, 6), INT).extent()).isEqualTo(6);
    assertThat(INT.resized(0, 7).contiguous(3).vector(2, 1, 1).extent()).isEqualTo(42);
  }

  @Test
  void negativeStridesEmptyBlocksAndSubarrays() {
    assertThat(measures(INT.vector(3, 1, -2))).containsExactly(12L, -16L, 20L, -16L, 20L);
    assertThat(measures(INT.indexed(longs(0, 1, 0), longs(-9, 2, 99))))
        .containsExactly(4L, 8L, 4L, 8L, 4L);
    assertThat(measures(INT.subarray(longs(4, 5), longs(2, 2), longs(1, 2))))
        .containsExactly(16L, 0L, 80L, 28L, 28L);
  }

  @Test
  void aPartialItemHasElementsButNoCount() {
    assertThat(DOUBLE_INT.count(20)).isEmpty();
    assertThat(DOUBLE_INT.elements(20)).hasValue(3);
    assertThat(DOUBLE_INT.count(24)).hasValue(2);
    assertThat(INT2.elements(8)).hasValue(2);
    assertThat(Datatype.DOUBLE_COMPLEX.elements(32)).hasValue(2);
    assertThat(INT.contiguous(0).count(0)).hasValue(0);
  }

  @Test
  void decodingGivesTheArgumentsThoughTheTypeWasSimplified() {
    assertThat(INT.vector(3, 2, 2).construction()).isEqualTo(new Construction.Vector(3, 2, 2, INT));
    long[] lengths = longs(1, 1);
    Datatype indexed = INT.indexed(lengths, longs(0, 1));
    lengths[0] = 7;
    assertThat(indexed.construction())
        .isEqualTo(new Construction.Indexed(List.of(1L, 1L), List.of(0L, 1L), INT));
    assertThat(INT2.construction()).isEqualTo(new Construction.Named());
  }

  @Test
  void pairsAreCStructs() {
    assertThat(measures(DOUBLE_INT)).containsExactly(12L, 0L, 16L, 0L, 12L);
    assertThat(measures(Datatype.SHORT_INT)).containsExactly(6L, 0L, 8L, 0L, 8L);
    assertThat(Datatype.valueIndex(DOUBLE, INT)).containsSame(DOUBLE_INT);
    assertThat(Datatype.valueIndex(INT, INT)).containsSame(INT2);
    assertThat(Datatype.valueIndex(INT, DOUBLE)).isEmpty();
    assertThat(Datatype.matchSize(TypeClass.REAL, 8)).isSameAs(DOUBLE);
    assertRefused(ARG, "no REAL type has 16", () -> Datatype.matchSize(TypeClass.REAL, 16));
  }

  @Test
  void aTypeKnowsWhatItIsBuiltOf() {
    assertThat(INT2.vector(2, 1, 3).predefinedType()).containsSame(INT2);
    assertThat(INT2.vector(2, 1, 3).basicType()).containsSame(INT);
    assertThat(DOUBLE_INT.basicType()).isEmpty();
    assertThat(struct(longs(0, 8), INT, DOUBLE).predefinedType()).isEmpty();
    Datatype decoded = DatatypeCodec.decode(DatatypeCodec.encode(DOUBLE_INT.vector(2, 1, 3)));
    assertThat(decoded.predefinedType()).containsSame(DOUBLE_INT);
  }

  @Test
  void recordsAreLaidOutAsInC() {
    var header = (Construction.Struct) Datatype.of(Header.class).construction();
    assertThat(header.displacements()).containsExactly(0L, 4L, 8L, 12L, 16L, 24L, 32L);
    assertThat(Datatype.of(Header.class).extent()).isEqualTo(40);
    assertThat(measures(Datatype.of(Nested.class))).containsExactly(11L, 0L, 32L, 0L, 25L);
    assertRefused(TYPE, "component name is a java.lang.String", () -> Datatype.of(Named.class));
    assertRefused(TYPE, "contains itself", () -> Datatype.of(Link.class));
  }

  @Test
  void memoryLayoutsKeepTheirPadding() {
    var layout =
        structLayout(JAVA_INT, paddingLayout(4), sequenceLayout(2, JAVA_DOUBLE), paddingLayout(8));
    assertThat(measures(Datatype.of(layout))).containsExactly(20L, 0L, 32L, 0L, 24L);
    assertThat(Datatype.of(layout).isCommitted()).isTrue();
    assertRefused(TYPE, "union", () -> Datatype.of(unionLayout(JAVA_INT, JAVA_DOUBLE)));
    assertRefused(TYPE, "address", () -> Datatype.of(ADDRESS));
  }

  @Test
  void repeatCountsCostNothing() {
    Datatype huge = DOUBLE_INT.vector(1_000_000_000, 2, 5).hvector(1000, 1, 1L << 40).commit();
    assertThat(huge.size()).isEqualTo(24_000_000_000_000L);
    assertThat(huge.elements(huge.size() - 4)).hasValue(3_999_999_999_999L);
    assertThat(huge.overlap(2)).isEmpty();
    assertThat(DatatypeCodec.encode(huge)).hasSizeLessThan(64);
  }

  @Test
  void sharedPartsAreNotExpanded() {
    Datatype type = DOUBLE_INT;
    for (int i = 0; i < 36; i++) {
      type = struct(longs(0, type.extent(), 2 * type.extent()), type, type, BYTE);
    }
    assertThat(type.overlap(1)).isEmpty();
    assertThat(DatatypeCodec.decode(DatatypeCodec.encode(type)).size()).isEqualTo(type.size());
  }

  @Test
  void overlapsNameTheirFields() {
    Datatype slipped = struct(longs(0, 0, 4, 8, 12, 16, 24), INT, INT, INT, INT, INT, LONG, LONG);
    assertThat(slipped.overlap(1)).contains("field 0 (INT) and field 1 (INT) overlap at byte 0");
    Datatype column = DOUBLE.vector(4000, 1, 4000).resized(0, 8);
    assertThat(column.overlap(4000)).isEmpty();
    assertThat(DOUBLE.vector(3, 1, 3).resized(0, 8).overlap(4))
        .contains("item 0, block 1 (DOUBLE) and item 3, block 0 (DOUBLE) overlap at byte 24");
  }

  @Test
  void typesMustBeCommittedAndNotFreed() {
    var memory = new int[8];
    Datatype inner = INT.contiguous(2);
    Datatype outer = inner.contiguous(2).commit();
    assertRefused(TYPE, "(contiguous of INT) is not committed", () -> Data.of(memory, 1, inner));
    assertThat(inner.duplicate().isCommitted()).isFalse();
    inner.setName("couple");
    Data made = Data.of(memory, 1, inner.commit());
    inner.free();
    inner.close();
    assertRefused(TYPE, "(couple) has been freed", () -> Data.of(memory, 1, inner));
    assertRefused(TYPE, "has been freed", () -> inner.contiguous(1));
    assertRefused(TYPE, "has been freed", inner::free);
    assertRefused(TYPE, "belongs to the library", INT::free);
    assertThat(made.items(1, 3).bytes()).isEqualTo(24);
    assertThat(Data.of(memory, outer).count()).isEqualTo(2);
    assertThat(outer.duplicate().isCommitted()).isTrue();
  }

  @Test
  void badArgumentsAreRefusedWithTheirValues() {
    assertRefused(COUNT, "the count is -1", () -> INT.contiguous(-1));
    assertRefused(COUNT, "block 1 is -2", () -> INT.indexed(longs(1, -2), longs(0, 4)));
    assertRefused(ARG, "1 block lengths but 2", () -> INT.indexed(longs(1), longs(0, 4)));
    assertRefused(TYPE, "null", () -> struct(longs(0, 4), INT, null));
    assertRefused(ARG, "3 elements from index 2", () -> INT.subarray(longs(4), longs(3), longs(2)));
    Distribution[] small = {Distribution.block(2)};
    int[] grid = {2};
    assertRefused(ARG, "do not cover 5", () -> INT.darray(2, 0, longs(5), small, grid, ROW_MAJOR));
    assertRefused(ARG, "of 3 processes", () -> INT.darray(3, 0, longs(4), small, grid, ROW_MAJOR));
    assertRefused(VALUE_TOO_LARGE, "2^63", () -> INT.contiguous(1L << 62));
    assertRefused(VALUE_TOO_LARGE, "2^63", () -> INT.vector(2, 1, Long.MAX_VALUE / 2));
    assertRefused(VALUE_TOO_LARGE, "2^63", () -> INT.resized(Long.MAX_VALUE, 4));
    byte[] encoded = DatatypeCodec.encode(INT.vector(2, 1, 3));
    assertRefused(INTERN, "garbled", () -> DatatypeCodec.decode(Arrays.copyOf(encoded, 5)));
  }

  @Test
  void nestingHasALimit() {
    assertRefused(
        TYPE,
        "more than 500 levels",
        () -> {
          Datatype type = INT;
          for (int i = 0; i <= 500; i++) {
            type = struct(longs(0, type.extent() + 4), type, BYTE);
          }
        });
  }
}
