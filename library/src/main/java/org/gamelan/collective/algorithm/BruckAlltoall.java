package org.gamelan.collective.algorithm;

import java.util.Arrays;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Alltoall in which a block travels to its destination in hops of the powers of two that make up
 * the distance. Cost: ceil(log2 p) * (latency + p * n / 2 / bandwidth), for blocks of n bytes.
 * Suits short blocks, which must be equal.
 */
public final class BruckAlltoall {
  private BruckAlltoall() {}

  public static void plan(Schedule s) {
    int size = s.size();
    long block = s.call().bytes();
    // Where the block that travels each distance is now.
    var held = new Span[size];
    Arrays.setAll(held, distance -> s.input(s.after(s.rank(), distance)));
    Span outgoing = s.scratch(size / 2 * block);
    for (int hop = 1; hop < size; hop *= 2) {
      Span incoming = s.scratch(size / 2 * block);
      long end = 0;
      for (int distance = hop; distance < size; distance++) {
        if ((distance & hop) != 0) {
          s.copy(held[distance], outgoing.range(end, end + block));
          held[distance] = incoming.range(end, end + block);
          end += block;
        }
      }
      s.exchange(
          s.after(s.rank(), hop),
          outgoing.range(0, end),
          s.after(s.rank(), -hop),
          incoming.range(0, end));
    }
    for (int distance = 0; distance < size; distance++) {
      s.copy(held[distance], s.output(s.after(s.rank(), -distance)));
    }
  }
}
