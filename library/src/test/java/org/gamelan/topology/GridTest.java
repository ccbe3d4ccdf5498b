package org.gamelan.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.testing.Failures.assertFails;

import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.gamelan.error.ErrorClass;
import org.junit.jupiter.api.Test;

class GridTest {
  @Test
  void balancesAsTheStandardSays() {
    assertThat(Grid.balanced(72, 2).sizes()).containsExactly(9, 8);
    assertThat(Grid.balanced(7, 2).sizes()).containsExactly(7, 1);
    assertThat(Grid.balanced(6, new int[] {0, 3, 0}).sizes()).containsExactly(2, 3, 1);
    assertThat(Grid.balanced(1, 0).dimensions()).isZero();
    assertThat(Grid.balanced(Integer.MAX_VALUE, 3).sizes())
        .containsExactly(Integer.MAX_VALUE, 1, 1);
  }

  @Test
  void theMostDivisibleIntBalancesInAnyNumberOfDimensions() {
    for (int dimensions : new int[] {2, 5, 8, 12, 16, 40, 1000}) {
      assertThat(Grid.balanced(2_095_133_040, dimensions).size()).isEqualTo(2_095_133_040);
    }
  }

  @Property(seed = "1", tries = 1000)
  void noFactorsAreCloser(
      @ForAll @IntRange(min = 1, max = 5000) int ranks,
      @ForAll @IntRange(min = 1, max = 5) int dimensions) {
    int[] sizes = Grid.balanced(ranks, dimensions).sizes();
    assertThat(Arrays.stream(sizes).reduce(1, (a, b) -> a * b)).isEqualTo(ranks);
    assertThat(Arrays.stream(sizes).map(size -> -size).toArray()).isSorted();
    assertThat(sizes[0] - sizes[dimensions - 1])
        .isEqualTo(leastSpread(ranks, dimensions, ranks, 1));
  }

  private static int leastSpread(int rest, int factors, int smallest, int largest) {
    if (factors == 1) {
      return Math.max(largest, rest) - Math.min(smallest, rest);
    }
    return IntStream.rangeClosed(1, rest)
        .filter(f -> rest % f == 0)
        .map(f -> leastSpread(rest / f, factors - 1, Math.min(smallest, f), Math.max(largest, f)))
        .min()
        .orElseThrow();
  }

  @Test
  void impossibleGridsAreExplained() {
    assertFails(
        ErrorClass.DIMS, () -> Grid.balanced(7, new int[] {0, 3, 0}), "[0, 3, 0]", "7 ranks");
    assertFails(ErrorClass.DIMS, () -> Grid.balanced(8, new int[] {2, 2}), "[2, 2]");
    assertFails(ErrorClass.DIMS, () -> Grid.balanced(8, new int[] {-2, 0}), "[-2, 0]");
    assertFails(ErrorClass.ARG, () -> Grid.balanced(0, 2), "0 ranks");
    assertFails(ErrorClass.DIMS, () -> Grid.balanced(4, -1), "-1");
    assertFails(ErrorClass.DIMS, () -> Grid.of(2, 0), "Grid.balanced");
    assertFails(ErrorClass.DIMS, () -> Grid.of(1 << 16, 1 << 16), "fit an int");
    assertFails(ErrorClass.DIMS, () -> Grid.of(2, 2).periodic(true), "2 dimensions");
  }
}
