package org.gamelan.datatype;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.gamelan.cursor.DatatypeCodec;
import org.gamelan.datatype.RandomTypes.Sample;
import org.gamelan.file.view.Replay;

@PropertyDefaults(tries = 1000, shrinking = ShrinkingMode.OFF)
class DatatypePropertiesTest {
  private static Sample sample(long seed) {
    return RandomTypes.mixed(new Random(seed)).next();
  }

  private static void assertMeans(Datatype type, TypeMap map) {
    assertThat(type.size()).isEqualTo(map.size());
    assertThat(type.lowerBound()).isEqualTo(map.lowerBound());
    assertThat(type.extent()).isEqualTo(map.extent());
    assertThat(type.trueLowerBound()).isEqualTo(map.trueLowerBound());
    assertThat(type.trueExtent()).isEqualTo(map.trueUpperBound() - map.trueLowerBound());
    var walked = new ArrayList<Long>();
    type.layout()
        .walk(
            0,
            2 * type.size(),
            (offset, skip, bytes, _) -> {
              for (long i = 0; i < bytes; i++) {
                walked.add(offset + skip + i);
              }
            });
    assertThat(walked.stream().mapToInt(Long::intValue).toArray())
        .isEqualTo(map.placed(0, 2).places(false));
  }

  @Property(seed = "1")
  void boundsAndRunsFollowTheTypeMap(@ForAll long seed) {
    Sample sample = sample(seed);
    assertMeans(sample.type(), sample.map());
  }

  @Property(seed = "2")
  void decodingRebuildsTheType(@ForAll long seed) {
    Sample sample = sample(seed);
    sample.type().close();
    assertMeans(rebuild(sample.type()), sample.map());
  }

  @Property(seed = "3")
  void theWireFormKeepsTheType(@ForAll long seed) {
    Sample sample = sample(seed);
    Datatype decoded = DatatypeCodec.decode(DatatypeCodec.encode(sample.type()));
    assertMeans(decoded, sample.map());
    assertThat(decoded.predefinedType()).isEqualTo(sample.type().predefinedType());
    assertThat(decoded.basicType()).isEqualTo(sample.type().basicType());
  }

  @Property(seed = "4")
  void elementsAreCountedOneByOne(@ForAll long seed) {
    Sample sample = sample(seed);
    long bytes = 0;
    long elements = 0;
    for (TypeMap.Entry entry : sample.map().placed(0, 2).entries()) {
      assertThat(sample.type().elements(bytes)).hasValue(elements);
      assertThat(sample.type().bytesOfElements(elements)).isEqualTo(bytes);
      assertThat(sample.type().elements(bytes + 1).isPresent())
          .isEqualTo(entry.basic().size() == 1);
      bytes += entry.basic().size();
      elements++;
    }
  }

  @Property(seed = "5")
  void overlapsAreFoundAndNoneIsInvented(@ForAll long seed) {
    Sample sample = sample(seed);
    for (long count : new long[] {2, 1, 3, 1}) {
      assertThat(sample.type().overlap(count).isPresent())
          .isEqualTo(sample.map().placed(0, count).overlaps());
    }
  }

  private static Datatype rebuild(Datatype type) {
    return Replay.of(type, DatatypePropertiesTest::rebuild, named -> named);
  }
}
