package org.gamelan.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Datatype.BYTE;
import static org.gamelan.datatype.Datatype.DOUBLE;
import static org.gamelan.datatype.Datatype.INT;
import static org.gamelan.datatype.Refusals.assertRefused;
import static org.gamelan.error.ErrorClass.BUFFER;
import static org.gamelan.error.ErrorClass.COUNT;
import static org.gamelan.error.ErrorClass.TYPE;

import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;

class DataTest {
  private record Point(float x, float y) {}

  @Test
  void countAndTypeComeFromTheMemory() {
    assertThat(Data.of(new boolean[3])).hasToString("3 BOOLEAN");
    assertThat(Data.of(new double[][][] {{{1}, {}}, {{2, 3}}})).hasToString("3 DOUBLE");
    assertThat(Data.of(MemorySegment.ofArray(new int[2]))).hasToString("8 BYTE");
    assertThat(Data.of(new Point[4])).hasToString("4 Point");
    assertThat(Data.of(new Point(1, 2))).hasToString("1 Point");
    assertThat(Data.of('c')).hasToString("1 CHAR");
    assertThat(Data.of(null).bytes()).isZero();
    assertThat(Data.of(new byte[28], Datatype.DOUBLE_INT).count()).isEqualTo(2);
  }

  @Test
  void aBufferCountsToItsLimitAndIsBoundedByItsCapacity() {
    IntBuffer buffer = IntBuffer.allocate(8).position(2).limit(5);
    assertThat(Data.of(buffer)).hasToString("5 INT");
    assertThat(Data.of(buffer, 8, INT).bytes()).isEqualTo(32);
    assertRefused(BUFFER, "(IntBuffer of capacity 8) has 32", () -> Data.of(buffer, 9, INT));
  }

  @Test
  void boundsErrorsGiveTheNumbers() {
    var array = new double[10];
    assertRefused(
        BUFFER,
        "4 items of DOUBLE at byte offset 56 would reach from byte 56 to byte 88, but the buffer"
            + " (double[10]) has 80 bytes",
        () -> Data.slice(array, 7, 4));
    Datatype backwards = DOUBLE.vector(3, 1, -1).commit();
    assertRefused(BUFFER, "from byte -8 to", () -> Data.of(array, 1, 1, backwards));
    assertRefused(BUFFER, "is null, but the call names 1 item", () -> Data.of(null, 1, INT));
    assertRefused(COUNT, "-1", () -> Data.of(array, -1, DOUBLE));
    assertRefused(COUNT, "2^63", () -> Data.of(array, Long.MAX_VALUE, DOUBLE));
    assertRefused(COUNT, "2^63", () -> Data.of(array).items(Long.MAX_VALUE, 1));
  }

  @Test
  void partsAreBoundedByTheMemoryNotByTheCount() {
    Data first = Data.slice(new int[6], 0, 2);
    assertThat(first.items(2, 4).bytes()).isEqualTo(16);
    assertThat(first.at(20, 4, BYTE).bytes()).isEqualTo(4);
    assertRefused(BUFFER, "to byte 28", () -> first.items(3, 4));
    assertRefused(BUFFER, "to byte 25", () -> first.at(21, 4, BYTE));
    assertRefused(BUFFER, "cannot be divided", () -> Data.join(first, first).items(1, 1));
  }

  @Test
  void theElementsMustSuitTheDatatype() {
    assertRefused(TYPE, "(int[4]) holds INT elements", () -> Data.of(new int[4], 1, DOUBLE));
    assertRefused(TYPE, "has INT", () -> Data.of(new double[2][2], 1, Datatype.DOUBLE_INT));
    assertRefused(TYPE, "whole records", () -> Data.of(new Point[2], 4, Datatype.FLOAT));
    Datatype askew = Datatype.of(Point.class).hvector(2, 1, 12).commit();
    assertRefused(TYPE, "whole records", () -> Data.of(new Point[4], 1, askew));
    assertThat(Data.of(new double[4], Datatype.DOUBLE_COMPLEX).count()).isEqualTo(2);
    assertThat(Data.of(new int[4], Datatype.INT2).count()).isEqualTo(2);
    assertThat(Data.of(new int[4], Datatype.PACKED).count()).isEqualTo(16);
  }

  @Test
  void otherObjectsAreNotMemory() {
    assertRefused(BUFFER, "java.lang.Integer[] cannot be", () -> Data.of(new Integer[1]));
    assertRefused(BUFFER, "row 0 of the buffer (int[2][]) is null", () -> Data.of(new int[2][]));
  }
}
