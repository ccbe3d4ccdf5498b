package org.gamelan.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SpreadingTest {
  /** Some ranks are on cores that the others may not use. */
  @Property(seed = "1")
  void ranksThatDecideAloneEndEvenlySpreadWithTheFewestMoves(
      @ForAll @IntRange(min = 1, max = 40) int ranks,
      @ForAll @IntRange(min = 2, max = 7) int cores,
      @ForAll long seed) {
    var random = new Random(seed);
    int[] places = random.ints(ranks, -1, 1 + random.nextInt(cores)).toArray();
    var before = new int[cores];
    var after = new int[cores];
    int moves = 0;
    for (int rank = 0; rank < ranks; rank++) {
      int destination = Spreading.destination(rank, places, new int[cores]);
      if (places[rank] < 0) {
        assertThat(destination).isNegative();
      } else {
        before[places[rank]]++;
        after[destination < 0 ? places[rank] : destination]++;
        moves += destination < 0 ? 0 : 1;
      }
    }
    var loads = Arrays.stream(after).summaryStatistics();
    assertThat(loads.getMax() - loads.getMin()).isLessThanOrEqualTo(1);
    int arrivals = 0;
    for (int core = 0; core < cores; core++) {
      arrivals += Math.max(0, after[core] - before[core]);
    }
    assertThat(moves).isEqualTo(arrivals);
  }
}
