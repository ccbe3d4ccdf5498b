package org.gamelan.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.datatype.Refusals.assertRefused;
import static org.gamelan.error.ErrorClass.ARG;
import static org.gamelan.error.ErrorClass.BUFFER;
import static org.gamelan.error.ErrorClass.COUNT;
import static org.gamelan.error.ErrorClass.TRUNCATE;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.junit.jupiter.api.Test;

class PackingTest {
  @Test
  void piecesUnpackInTheOrderPacked() {
    ByteBuffer packed = ByteBuffer.allocate(20).limit(1);
    long position = Packing.pack(2, packed, 0);
    assertThat(Packing.pack(new double[] {1.5, 2.5}, packed, position)).isEqualTo(20);
    var count = new int[1];
    position = Packing.unpack(packed, 0, count);
    var values = new double[count[0]];
    assertThat(Packing.unpack(packed, position, values)).isEqualTo(20);
    assertThat(values).containsExactly(1.5, 2.5);
    assertThat(packed.position()).isZero();
  }

  @Test
  void external32IsBigEndianAndALongTakesEightBytes() {
    Data complex = Data.of(new float[] {1, -2}, Datatype.FLOAT_COMPLEX);
    var packed = new byte[20];
    External32.pack(Data.join(Data.of(true), Data.of('a'), Data.of(258L), complex), packed, 1);
    assertThat(HexFormat.of().formatHex(packed))
        .isEqualTo("00" + "01" + "0061" + "0000000000000102" + "3f800000c0000000");
    assertThat(External32.size(3, Datatype.LONG_INT)).isEqualTo(36);
  }

  @Test
  void badPositionsAndSizesTouchNothing() {
    var packed = new byte[10];
    assertRefused(TRUNCATE, "8 bytes from position 4", () -> Packing.pack(-1L, packed, 4));
    assertRefused(TRUNCATE, "has 4 in all", () -> Packing.pack(-1L, Data.slice(packed, 0, 4), 0));
    assertRefused(TRUNCATE, "12 bytes", () -> External32.unpack(packed, 0, new int[3]));
    assertRefused(ARG, "position -1", () -> Packing.pack(-1, packed, -1));
    assertRefused(BUFFER, "not one run", () -> External32.pack(-1, new byte[2][2], 0));
    assertRefused(COUNT, "2^63", () -> Packing.size(Long.MAX_VALUE, Datatype.INT));
    assertThat(packed).containsOnly(0);
  }
}
