package org.gamelan.cursor;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.gamelan.datatype.RandomTypes;
import org.gamelan.datatype.TypeMap;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Outline;

class GeneratedLoopTest {
  @Property(seed = "1", tries = 500, shrinking = ShrinkingMode.OFF)
  void generatedLoopsFollowTheTypeMap(@ForAll long seed, @ForAll boolean swapping) {
    var random = new Random(seed);
    RandomTypes.Sample sample = RandomTypes.mixed(random).next();
    Layout layout = sample.type().layout();
    Assume.that(layout.size() > 0 && layout.size() <= Outline.MAX_BYTES);
    long origin = -sample.map().placed(0, 5).trueLowerBound();
    TypeMap map = sample.map().placed(origin, 5);
    int[] places = map.places(swapping);
    var memory = new byte[(int) map.trueUpperBound()];
    var packed = new byte[places.length];
    Outline outline = (swapping ? layout.shape() : layout.shape().untyped()).outline();
    for (boolean packing : map.overlaps() ? new boolean[] {true} : new boolean[] {true, false}) {
      random.nextBytes(memory);
      byte[] expectedMemory = memory.clone();
      byte[] expectedPacked = packed.clone();
      for (int i = 0; i < places.length; i++) {
        byte moved = packing ? memory[places[i]] : packed[i];
        expectedPacked[i] = moved;
        expectedMemory[places[i]] = moved;
      }
      MemorySegment view = MemorySegment.ofArray(memory);
      new ItemLoopWriter(outline, layout.extent(), packing, swapping)
          .define(view.getClass(), view.getClass())
          .run(view, origin + layout.start(), MemorySegment.ofArray(packed), 0, 5);
      assertThat(packed).isEqualTo(expectedPacked);
      assertThat(memory).isEqualTo(expectedMemory);
    }
  }
}
