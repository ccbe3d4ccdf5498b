package org.gamelan.collective;

import java.util.List;
import java.util.Locale;
import org.gamelan.collective.algorithm.BetweenGroups;
import org.gamelan.collective.algorithm.BinomialBroadcast;
import org.gamelan.collective.algorithm.BinomialGather;
import org.gamelan.collective.algorithm.BinomialReduce;
import org.gamelan.collective.algorithm.BinomialReduceScatter;
import org.gamelan.collective.algorithm.BinomialScatter;
import org.gamelan.collective.algorithm.BruckAllgather;
import org.gamelan.collective.algorithm.BruckAlltoall;
import org.gamelan.collective.algorithm.ChainScan;
import org.gamelan.collective.algorithm.DisseminationBarrier;
import org.gamelan.collective.algorithm.DoublingScan;
import org.gamelan.collective.algorithm.LinearGather;
import org.gamelan.collective.algorithm.LinearScatter;
import org.gamelan.collective.algorithm.PairwiseExchange;
import org.gamelan.collective.algorithm.PairwiseReduceScatter;
import org.gamelan.collective.algorithm.Rabenseifner;
import org.gamelan.collective.algorithm.RecursiveDoublingAllreduce;
import org.gamelan.collective.algorithm.RingAllgather;
import org.gamelan.collective.algorithm.RingAllreduce;
import org.gamelan.collective.algorithm.ScatterRingBroadcast;
import org.gamelan.collective.algorithm.TwoLevelAllreduce;
import org.gamelan.collective.algorithm.TwoLevelBlocks;
import org.gamelan.collective.algorithm.TwoLevelTrees;
import org.gamelan.collective.board.Board;
import org.gamelan.collective.board.BoardBarrier;
import org.gamelan.collective.board.BoardChainScan;
import org.gamelan.collective.board.BoardExchange;
import org.gamelan.collective.board.FlatReduction;
import org.gamelan.collective.board.SharedCopy;
import org.gamelan.collective.board.SharedReduction;
import org.gamelan.collective.board.SlicedReduction;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.reduction.kernel.Reducer;
import org.jspecify.annotations.Nullable;

/** Every algorithm, with the calls that it can carry out. {@link Selection} chooses among them. */
public enum Algorithm implements Planner {
  DISSEMINATION_BARRIER(Kind.BARRIER),
  BINOMIAL_BROADCAST(Kind.BROADCAST),
  SCATTER_RING_BROADCAST(Kind.BROADCAST),
  LINEAR_GATHER(Kind.GATHER, Kind.GATHERV),
  BINOMIAL_GATHER(Kind.GATHER),
  LINEAR_SCATTER(Kind.SCATTER, Kind.SCATTERV),
  BINOMIAL_SCATTER(Kind.SCATTER),
  BRUCK_ALLGATHER(Kind.ALLGATHER, Kind.ALLGATHERV),
  RING_ALLGATHER(Kind.ALLGATHER, Kind.ALLGATHERV),
  PAIRWISE_ALLGATHER(Kind.ALLGATHER, Kind.ALLGATHERV),
  BRUCK_ALLTOALL(Kind.ALLTOALL),
  PAIRWISE_ALLTOALL(Kind.ALLTOALL, Kind.ALLTOALLV),
  BINOMIAL_REDUCE(Kind.REDUCE),
  RABENSEIFNER_REDUCE(Kind.REDUCE),
  DOUBLING_ALLREDUCE(Kind.ALLREDUCE),
  RABENSEIFNER_ALLREDUCE(Kind.ALLREDUCE),
  RING_ALLREDUCE(Kind.ALLREDUCE),
  BINOMIAL_REDUCE_SCATTER(Kind.REDUCE_SCATTER_BLOCK, Kind.REDUCE_SCATTER),
  PAIRWISE_REDUCE_SCATTER(Kind.REDUCE_SCATTER_BLOCK, Kind.REDUCE_SCATTER),
  DOUBLING_SCAN(Kind.SCAN, Kind.EXCLUSIVE_SCAN),
  CHAIN_SCAN(Kind.SCAN, Kind.EXCLUSIVE_SCAN),
  TWO_LEVEL_BARRIER(Kind.BARRIER),
  TWO_LEVEL_BROADCAST(Kind.BROADCAST),
  TWO_LEVEL_GATHER(Kind.GATHER),
  TWO_LEVEL_SCATTER(Kind.SCATTER),
  TWO_LEVEL_ALLGATHER(Kind.ALLGATHER, Kind.ALLGATHERV),
  TWO_LEVEL_ALLTOALL(Kind.ALLTOALL),
  TWO_LEVEL_REDUCE(Kind.REDUCE),
  TWO_LEVEL_ALLREDUCE(Kind.ALLREDUCE),
  BETWEEN_GROUPS,
  BOARD_BARRIER(Kind.BARRIER),
  BOARD_BROADCAST(Kind.BROADCAST),
  BOARD_GATHER(Kind.GATHER, Kind.GATHERV),
  BOARD_SCATTER(Kind.SCATTER, Kind.SCATTERV),
  BOARD_ALLGATHER(Kind.ALLGATHER, Kind.ALLGATHERV),
  BOARD_ALLTOALL(Kind.ALLTOALL, Kind.ALLTOALLV),
  BOARD_FLAT(Kind.REDUCE, Kind.ALLREDUCE, Kind.SCAN, Kind.EXCLUSIVE_SCAN),
  BOARD_SLICED(Kind.REDUCE, Kind.ALLREDUCE),
  BOARD_REDUCE_SCATTER(Kind.REDUCE_SCATTER_BLOCK, Kind.REDUCE_SCATTER),
  BOARD_CHAIN_SCAN(Kind.SCAN, Kind.EXCLUSIVE_SCAN),
  BOARD_SHARED_COPY(Kind.BROADCAST, Kind.GATHER, Kind.GATHERV),
  BOARD_SHARED_REDUCTION(Kind.REDUCE, Kind.ALLREDUCE, Kind.SCAN, Kind.EXCLUSIVE_SCAN);

  private final boolean usesBoard = name().startsWith("BOARD");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Kind> kinds;

  Algorithm(Kind... kinds) {
    this.kinds = List.of(kinds);
  }

  /** The collectives of an intracommunicator that this is for. */
  public List<Kind> kinds() {
    return kinds;
  }

  /** As the setting spells it, such as "ring-allreduce". */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether the preconditions hold. All ranks find the same. */
  boolean suits(Call call, @Nullable Board board) {
    return kinds.contains(call.kind())
        && switch (this) {
          case BOARD_SHARED_COPY -> board != null && call.size() == 2;
          case BOARD_SHARED_REDUCTION ->
              board != null && call.reducer().code() != Reducer.USER_CODE;
          case BOARD_FLAT -> board != null && (splits(call) || call.bytes() <= board.chunk());
          case BOARD_SLICED, BOARD_REDUCE_SCATTER, BOARD_CHAIN_SCAN ->
              board != null && splits(call);
          case RABENSEIFNER_REDUCE, RABENSEIFNER_ALLREDUCE, CHAIN_SCAN ->
              call.reducer().splittable();
          case RING_ALLREDUCE, PAIRWISE_REDUCE_SCATTER ->
              call.reducer().splittable() && call.reducer().commutative();
          case TWO_LEVEL_BARRIER,
              TWO_LEVEL_BROADCAST,
              TWO_LEVEL_GATHER,
              TWO_LEVEL_SCATTER,
              TWO_LEVEL_ALLGATHER,
              TWO_LEVEL_ALLTOALL,
              TWO_LEVEL_ALLREDUCE ->
              call.hosts() != null;
          case TWO_LEVEL_REDUCE ->
              call.hosts() != null
                  && (call.reducer().commutative() || call.hosts().isInRankOrder());
          default -> board != null || !usesBoard;
        };
  }

  /** Whether a board can take a reduction's data in chunks. */
  static boolean splits(Call call) {
    return call.reducer().splittable() && call.reducer().unit() <= Board.LARGEST_UNIT;
  }

  /** Whether this works in shared memory, and so only for blocking calls on one host. */
  public boolean usesBoard() {
    return usesBoard;
  }

  void run(Board board, Call call) {
    switch (this) {
      case BOARD_BARRIER -> BoardBarrier.run(board);
      case BOARD_BROADCAST -> BoardExchange.broadcast(board);
      case BOARD_GATHER -> BoardExchange.gather(board);
      case BOARD_SCATTER -> BoardExchange.scatter(board);
      case BOARD_ALLGATHER -> BoardExchange.allgather(board);
      case BOARD_ALLTOALL -> BoardExchange.alltoall(board);
      case BOARD_FLAT -> FlatReduction.run(board);
      case BOARD_SLICED -> SlicedReduction.reduce(board);
      case BOARD_REDUCE_SCATTER -> SlicedReduction.reduceScatter(board);
      case BOARD_CHAIN_SCAN -> BoardChainScan.run(board);
      case BOARD_SHARED_COPY -> SharedCopy.run(board, unshared(board, call));
      case BOARD_SHARED_REDUCTION -> SharedReduction.run(board, unshared(board, call));
      default -> throw new IllegalStateException(label());
    }
  }

  private static Runnable unshared(Board board, Call call) {
    return () -> Selection.withBoard(call, board).run(board, call);
  }

  @Override
  public Schedule plan(Call call) {
    var s = new Schedule(call);
    switch (this) {
      case DISSEMINATION_BARRIER -> DisseminationBarrier.plan(s);
      case BINOMIAL_BROADCAST -> BinomialBroadcast.plan(s, s.output(), call.root());
      case SCATTER_RING_BROADCAST -> ScatterRingBroadcast.plan(s, s.output(), call.root());
      case LINEAR_GATHER -> LinearGather.plan(s);
      case BINOMIAL_GATHER -> BinomialGather.plan(s);
      case LINEAR_SCATTER -> LinearScatter.plan(s);
      case BINOMIAL_SCATTER -> BinomialScatter.plan(s);
      case BRUCK_ALLGATHER -> BruckAllgather.plan(s);
      case RING_ALLGATHER -> RingAllgather.plan(s);
      case PAIRWISE_ALLGATHER -> PairwiseExchange.allgather(s);
      case BRUCK_ALLTOALL -> BruckAlltoall.plan(s);
      case PAIRWISE_ALLTOALL -> PairwiseExchange.alltoall(s);
      case BINOMIAL_REDUCE -> BinomialReduce.plan(s, s.input(), s.output(), call.root());
      case RABENSEIFNER_REDUCE -> Rabenseifner.reduce(s, call.root());
      case DOUBLING_ALLREDUCE -> RecursiveDoublingAllreduce.plan(s);
      case RABENSEIFNER_ALLREDUCE -> Rabenseifner.allreduce(s);
      case RING_ALLREDUCE -> RingAllreduce.plan(s);
      case BINOMIAL_REDUCE_SCATTER -> BinomialReduceScatter.plan(s);
      case PAIRWISE_REDUCE_SCATTER -> PairwiseReduceScatter.plan(s);
      case DOUBLING_SCAN -> DoublingScan.plan(s);
      case CHAIN_SCAN -> ChainScan.plan(s);
      case TWO_LEVEL_BARRIER -> TwoLevelTrees.barrier(s);
      case TWO_LEVEL_BROADCAST -> TwoLevelTrees.broadcast(s);
      case TWO_LEVEL_GATHER -> TwoLevelBlocks.gather(s);
      case TWO_LEVEL_SCATTER -> TwoLevelBlocks.scatter(s);
      case TWO_LEVEL_ALLGATHER -> TwoLevelBlocks.allgather(s);
      case TWO_LEVEL_ALLTOALL -> TwoLevelBlocks.alltoall(s);
      case TWO_LEVEL_REDUCE -> TwoLevelTrees.reduce(s);
      case TWO_LEVEL_ALLREDUCE -> TwoLevelAllreduce.plan(s);
      case BETWEEN_GROUPS -> BetweenGroups.plan(s);
      default -> throw new IllegalStateException(label());
    }
    return s;
  }
}
