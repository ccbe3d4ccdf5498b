package org.gamelan.benchmarks.programs;

import java.util.Arrays;
import org.gamelan.communicator.Communicator;

/** Sorts new keys in each round. Regular samples choose the splitters. */
final class SampleSort {
  private SampleSort() {}

  /** Returns this rank's share of the checksum, which depends on the order of its keys. */
  static double run(Communicator world, int keysPerRank, int rounds, Stopwatch watch) {
    var keys = new long[keysPerRank];
    long hash = 0;
    for (long round = 0; round < rounds; round++) {
      fill(keys, (round * world.size() + world.rank()) * keysPerRank);
      hash += hash(sort(world, keys, watch));
    }
    return (double) (hash >>> 44);
  }

  private static void fill(long[] keys, long first) {
    for (int i = 0; i < keys.length; i++) {
      long bits = (first + i + 1) * 0x9E3779B97F4A7C15L;
      bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
      keys[i] = bits ^ (bits >>> 32);
    }
  }

  private static long hash(long[] keys) {
    long hash = 0;
    for (long key : keys) {
      hash = 31 * hash + key;
    }
    return hash;
  }

  private static long[] sort(Communicator world, long[] keys, Stopwatch watch) {
    int ranks = world.size();
    Arrays.sort(keys);
    var own = new long[ranks];
    for (int i = 0; i < ranks; i++) {
      own[i] = keys[keys.length / ranks * i];
    }
    watch.start();
    long[] samples = world.allgather(own);
    watch.stop();
    Arrays.sort(samples);

    var buckets = new long[ranks][];
    for (int rank = 0, from = 0; rank < ranks; rank++) {
      int to = rank == ranks - 1 ? keys.length : countBelow(keys, samples[(rank + 1) * ranks]);
      buckets[rank] = Arrays.copyOfRange(keys, from, to);
      from = to;
    }
    watch.start();
    long[][] runs = world.alltoall(buckets);
    watch.stop();
    long[] merged = runs[0];
    for (int rank = 1; rank < ranks; rank++) {
      merged = merge(merged, runs[rank]);
    }
    return merged;
  }

  /** The keys all differ. */
  private static int countBelow(long[] sorted, long key) {
    int found = Arrays.binarySearch(sorted, key);
    return found < 0 ? -found - 1 : found;
  }

  private static long[] merge(long[] a, long[] b) {
    var merged = new long[a.length + b.length];
    for (int k = 0, i = 0, j = 0; k < merged.length; k++) {
      merged[k] = j == b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++];
    }
    return merged;
  }
}
