package org.gamelan.collective.algorithm;

import java.util.function.IntFunction;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Alltoall or allgather in which every block goes straight to its destination, a few partners at a
 * time and in an order that spreads the load. Cost: p * (latency + n / bandwidth), for blocks of n
 * bytes. Takes uneven blocks and intercommunicators.
 */
public final class PairwiseExchange {
  private static final int PARTNERS_AT_A_TIME = 16;

  private PairwiseExchange() {}

  public static void alltoall(Schedule s) {
    plan(s, s::input);
  }

  public static void allgather(Schedule s) {
    plan(s, _ -> s.contribution());
  }

  private static void plan(Schedule s, IntFunction<Span> outgoing) {
    int partners = s.call().partners();
    // Both groups must count the same rounds.
    int rounds = Math.max(partners, s.size());
    int first = s.call().isBetweenGroups() ? 0 : 1;
    for (int round = first; round < rounds; round++) {
      int source = Math.floorMod(s.rank() - round, rounds);
      int destination = (s.rank() + round) % rounds;
      if (source < partners) {
        s.receiveFromPartner(source, s.output(source));
      }
      if (destination < partners) {
        s.sendToPartner(destination, outgoing.apply(destination));
      }
      if ((round + 1) % PARTNERS_AT_A_TIME == 0) {
        s.await();
      }
    }
    if (!s.call().isBetweenGroups()) {
      s.keep(outgoing.apply(s.rank()), s.output(s.rank()));
    }
  }
}
