package org.gamelan.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FreeSpaceTest {
  private static final int CAPACITY = 500;

  @Property(seed = "1", tries = 50)
  void agreesWithABitmap(@ForAll long seed) {
    var random = new Random(seed);
    var space = new FreeSpace();
    space.add(0, CAPACITY);
    var used = new BitSet();
    var blocks = new ArrayList<int[]>();
    for (int step = 0; step < 300; step++) {
      if (!blocks.isEmpty() && random.nextInt(5) < 2) {
        int[] block = blocks.remove(random.nextInt(blocks.size()));
        used.clear(block[0], block[0] + block[1]);
        FreeSpace.Span span = space.add(block[0], block[1]);
        assertThat(span.offset()).isEqualTo(used.previousSetBit(block[0]) + 1);
        assertThat(span.offset() + span.bytes()).isEqualTo(endOfGap(used, block[0]));
        continue;
      }
      int bytes = 1 + random.nextInt(40);
      int offset = (int) space.take(bytes);
      if (offset < 0) {
        for (int start = 0; start < CAPACITY; start++) {
          assertThat(endOfGap(used, start) - start).isLessThan(bytes);
        }
      } else {
        assertThat(endOfGap(used, offset)).isGreaterThanOrEqualTo(offset + bytes);
        used.set(offset, offset + bytes);
        blocks.add(new int[] {offset, bytes});
      }
    }
  }

  private static int endOfGap(BitSet used, int from) {
    return used.nextSetBit(from) < 0 ? CAPACITY : used.nextSetBit(from);
  }
}
