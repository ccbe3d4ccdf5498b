package org.gamelan.topology;

import java.util.stream.IntStream;

/**
 * Finds the factors of a number that are closest to each other: the least difference between the
 * largest and the smallest, and of those the one with the smallest leading factors.
 */
final class Dimensions {
  /** An int has at most this many factors above 1. */
  private static final int MOST_FACTORS = Integer.SIZE - 1;

  private final int[] divisors;
  private final int[] trial;
  private int[] best;
  private int bestSpread = Integer.MAX_VALUE;

  private Dimensions(int product, int count) {
    divisors =
        IntStream.rangeClosed(1, (int) Math.sqrt(product))
            .filter(d -> product % d == 0)
            .flatMap(d -> IntStream.of(d, product / d))
            .distinct()
            .sorted()
            .toArray();
    trial = new int[count];
    best = trial;
    search(0, product, product);
  }

  /** A copy of the sizes in which each 0 is replaced, so that their product is {@code ranks}. */
  static int[] fill(int ranks, int[] sizes) {
    if (ranks < 1) {
      throw TopologyErrors.noRanks(ranks);
    }
    int rest = ranks;
    int free = 0;
    for (int size : sizes) {
      if (size < 0 || (size > 0 && rest % size != 0)) {
        throw TopologyErrors.cannotFill(ranks, sizes);
      }
      rest /= Math.max(size, 1);
      free += size == 0 ? 1 : 0;
    }
    if (free == 0 && rest != 1) {
      throw TopologyErrors.cannotFill(ranks, sizes);
    }
    int[] filled = sizes.clone();
    if (free > 0) {
      int[] factors = new Dimensions(rest, Math.min(free, MOST_FACTORS)).best;
      for (int i = 0, next = 0; i < filled.length; i++) {
        if (filled[i] == 0) {
          filled[i] = next < factors.length ? factors[next++] : 1;
        }
      }
    }
    return filled;
  }

  /** Tries the factors from {@code index} on, none larger than the one before. */
  private void search(int index, int rest, int largest) {
    int left = trial.length - index;
    if (left == 0) {
      if (trial[0] - largest < bestSpread) {
        bestSpread = trial[0] - largest;
        best = trial.clone();
      }
      return;
    }
    for (int factor : divisors) {
      if (factor > Math.min(largest, rest)) {
        return;
      }
      if (rest % factor == 0 && Math.pow(factor, left) >= rest) {
        trial[index] = factor;
        // The last factor is at most the geometric mean of those still to come.
        double last = left == 1 ? factor : Math.pow((double) rest / factor, 1.0 / (left - 1));
        if (trial[0] - last - 0.5 < bestSpread) {
          search(index + 1, rest / factor, factor);
        }
      }
    }
  }
}
