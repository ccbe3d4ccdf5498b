package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;
import org.gamelan.messaging.Ranks;

/**
 * The collectives of an intercommunicator. Blocks go straight to their destination; everything else
 * goes through rank 0 of each group, by binomial trees. Cost: that of the trees, plus one message.
 */
public final class BetweenGroups {
  private static final int LEADER = 0;

  private BetweenGroups() {}

  public static void plan(Schedule s) {
    if (s.call().root() == Ranks.PROC_NULL) {
      return;
    }
    switch (s.call().kind()) {
      case BARRIER -> barrier(s);
      case BROADCAST -> broadcast(s);
      case GATHER, GATHERV -> LinearGather.plan(s);
      case SCATTER, SCATTERV -> LinearScatter.plan(s);
      case ALLGATHER, ALLGATHERV -> PairwiseExchange.allgather(s);
      case ALLTOALL, ALLTOALLV -> PairwiseExchange.alltoall(s);
      case REDUCE -> reduce(s);
      case ALLREDUCE -> {
        swap(s, reduceLocally(s), s.output());
        BinomialBroadcast.plan(s, s.output(), LEADER);
      }
      case REDUCE_SCATTER_BLOCK, REDUCE_SCATTER -> {
        Span subtree = BinomialReduceScatter.subtree(s);
        swap(s, reduceLocally(s), subtree);
        BinomialReduceScatter.scatter(s, subtree);
      }
      default -> throw new IllegalArgumentException(s.call().kind().call());
    }
  }

  private static void barrier(Schedule s) {
    DisseminationBarrier.plan(s);
    swap(s, Span.NOTHING, Span.NOTHING);
    BinomialBroadcast.plan(s, Span.NOTHING, LEADER);
  }

  private static void broadcast(Schedule s) {
    if (s.call().isRoot()) {
      s.sendToPartner(LEADER, s.output());
      return;
    } else if (s.rank() == LEADER) {
      s.receiveFromPartner(s.call().root(), s.output());
      s.await();
    }
    BinomialBroadcast.plan(s, s.output(), LEADER);
  }

  private static void reduce(Schedule s) {
    if (s.call().isRoot()) {
      s.receiveFromPartner(LEADER, s.output());
      return;
    }
    Span sum = reduceLocally(s);
    if (s.rank() == LEADER) {
      s.sendToPartner(s.call().root(), sum);
    }
  }

  /** Returns where the leader has its group's reduction. */
  private static Span reduceLocally(Schedule s) {
    Span sum = s.rank() == LEADER ? s.scratch(s.input().bytes()) : Span.NOTHING;
    BinomialReduce.plan(s, s.input(), sum, LEADER);
    return sum;
  }

  private static void swap(Schedule s, Span outgoing, Span incoming) {
    if (s.rank() == LEADER) {
      s.receiveFromPartner(LEADER, incoming);
      s.sendToPartner(LEADER, outgoing);
    }
    s.await();
  }
}
