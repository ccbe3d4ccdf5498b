package org.gamelan.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.Random;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.junit.jupiter.api.Test;

class RecentBuffersTest {
  private final RecentBuffers recent = new RecentBuffers();

  @Test
  void givesWhatWouldBeMadeAfresh() {
    var random = new Random(1);
    int[][] arrays = {new int[2000], new int[2000]};
    for (int round = 0; round < 20_000; round++) {
      int[] array = arrays[random.nextInt(2)];
      int offset = 613 * random.nextInt(3);
      int count = random.nextInt(3);
      Datatype type = random.nextBoolean() ? Datatype.INT : Datatype.INT2;
      assertThat(recent.data(array, offset, count, type).region())
          .isEqualTo(Data.of(array, offset, count, type).region());
    }
  }

  @Test
  void noticesChangedCountsAndFreedTypes() {
    var array = new int[9];
    int[] counts = {0, 1, 99};
    int[] places = {0, 0};
    Datatype type = Datatype.INT.duplicate();
    for (int round = 0; round < 16; round++) {
      counts[0] = round / 8;
      places[1] = round / 4 % 2;
      Data[] pieces = recent.blocks(array, 2, counts, places, type, 2).pieces(2, "rank");
      assertThat(pieces[0].count()).isEqualTo(counts[0]);
      assertThat(pieces[1].region().origin()).isEqualTo(Integer.BYTES * (2L + places[1]));
    }
    type.free();
    assertThatThrownBy(() -> recent.blocks(array, 2, counts, places, type, 2))
        .isInstanceOf(MpiException.class);
  }

  @Test
  void keepsNoMemoryAlive() {
    WeakReference<int[]> array = useThrice();
    System.gc();
    assertThat(array.get()).isNull();
  }

  private WeakReference<int[]> useThrice() {
    var array = new int[2];
    recent.data(array, 1, 1, Datatype.INT);
    Data kept = recent.data(array, 1, 1, Datatype.INT);
    assertThat(recent.data(array, 1, 1, Datatype.INT)).isSameAs(kept);
    return new WeakReference<>(array);
  }
}
