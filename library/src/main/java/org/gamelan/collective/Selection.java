package org.gamelan.collective;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.collective.board.Board;
import org.gamelan.collective.board.SharedCopy;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Hosts;
import org.jspecify.annotations.Nullable;

/**
 * The one table that chooses algorithms. It reads only what all ranks share: the kind, the number
 * of ranks, {@link Call#bytes}, the operation, the ranks' hosts, and what the ranks agreed when
 * they set up their boards.
 */
final class Selection {
  /** In the setting: no boards. */
  private static final String MESSAGES = "messages";

  private static final long KIB = 1024;

  /** Up to here, one round in which everyone talks to everyone beats several rounds. */
  private static final int FEW_RANKS = 8;

  /** A leader copies each of its host's blocks twice, one at a time. */
  private static final int MOST_BLOCKS_AT_LEADER = 16 * 1024;

  /** Below this, a second latency costs more than sharing the work saves. */
  private static final long SHARED_FROM = 32 * KIB;

  private static final long SHARED_IN_CHAIN_FROM = 128 * KIB;

  /** Below this, two near cores gain nothing by reading each other's buffers, and far ones lose. */
  private static final long SHARED_IN_PAIR_FROM = 256 * KIB;

  /** Where a second round costs every rank a turn, each would rather combine this much itself. */
  private static final long FLAT_IN_CROWD = 80 * KIB;

  private final List<Algorithm> forced = new ArrayList<>();
  private boolean allowsBoard = true;

  /** A choice in which the algorithms that the text names come first, wherever they suit. */
  Selection(String setting) {
    for (String word : setting.split(",", -1)) {
      if (word.strip().equalsIgnoreCase(MESSAGES)) {
        allowsBoard = false;
      } else if (!word.isBlank()) {
        forced.add(named(word.strip()));
      }
    }
  }

  private static Algorithm named(String label) {
    var known = new ArrayList<>(List.of(MESSAGES));
    for (Algorithm algorithm : Algorithm.values()) {
      if (algorithm.label().equalsIgnoreCase(label)) {
        return algorithm;
      }
      known.add(algorithm.label());
    }
    throw CollectiveErrors.unknownAlgorithm(label, known);
  }

  boolean allowsBoard() {
    return allowsBoard;
  }

  boolean forcesBoard() {
    return !forced.isEmpty() && forced.stream().anyMatch(Algorithm::usesBoard);
  }

  /** The board is null unless this is a blocking call on a communicator that has one. */
  Algorithm choose(Call call, @Nullable Board board) {
    if (call.isBetweenGroups()) {
      return Algorithm.BETWEEN_GROUPS;
    }
    for (int i = 0; i < forced.size(); i++) {
      if (forced.get(i).suits(call, board)) {
        return forced.get(i);
      }
    }
    if (board == null || !allowsBoard) {
      return withMessages(call);
    }
    Algorithm shared = SharedCopy.bytes(call) < SHARED_FROM ? null : sharing(call, board);
    return shared != null && shared.suits(call, board) ? shared : withBoard(call, board);
  }

  /** For long data. Where some ranks could run ahead instead, it has to be longer. */
  private static @Nullable Algorithm sharing(Call call, Board board) {
    boolean isPair = call.size() == 2 && !board.isCrowded();
    boolean pays =
        switch (call.kind()) {
          case ALLREDUCE -> !isPair || call.bytes() >= SHARED_IN_PAIR_FROM;
          case REDUCE, EXCLUSIVE_SCAN ->
              call.bytes() >= (isPair ? SHARED_IN_PAIR_FROM : SHARED_IN_CHAIN_FROM);
          case SCAN -> !isPair && call.bytes() >= SHARED_IN_CHAIN_FROM;
          default -> isPair;
        };
    if (!pays) {
      return null;
    }
    return call.reduces() ? Algorithm.BOARD_SHARED_REDUCTION : Algorithm.BOARD_SHARED_COPY;
  }

  static Algorithm withBoard(Call call, Board board) {
    return switch (call.kind()) {
      case BARRIER -> Algorithm.BOARD_BARRIER;
      case BROADCAST -> Algorithm.BOARD_BROADCAST;
      case GATHER, GATHERV -> Algorithm.BOARD_GATHER;
      case SCATTER, SCATTERV -> Algorithm.BOARD_SCATTER;
      case ALLGATHER, ALLGATHERV -> Algorithm.BOARD_ALLGATHER;
      case ALLTOALL, ALLTOALLV -> Algorithm.BOARD_ALLTOALL;
      case REDUCE_SCATTER_BLOCK, REDUCE_SCATTER ->
          Algorithm.splits(call) ? Algorithm.BOARD_REDUCE_SCATTER : withMessages(call);
      default -> reductionWithBoard(call, board);
    };
  }

  private static Algorithm reductionWithBoard(Call call, Board board) {
    long bytes = call.bytes();
    if (!Algorithm.splits(call)) {
      return bytes <= board.chunk() ? Algorithm.BOARD_FLAT : withMessages(call);
    } else if (call.size() == 2
        || bytes <= 4 * KIB
        || (board.isCrowded() && bytes * call.size() <= FLAT_IN_CROWD)) {
      return Algorithm.BOARD_FLAT;
    }
    return switch (call.kind()) {
      case ALLREDUCE -> Algorithm.BOARD_SLICED;
      case REDUCE -> board.isCrowded() ? Algorithm.BOARD_FLAT : Algorithm.BOARD_SLICED;
      default -> Algorithm.BOARD_CHAIN_SCAN;
    };
  }

  static Algorithm withMessages(Call call) {
    Hosts hosts = call.hosts();
    Algorithm twoLevel = hosts == null ? null : inTwoLevels(call, hosts);
    return twoLevel != null && twoLevel.suits(call, null) ? twoLevel : inOneLevel(call);
  }

  /** Long blocks gain nothing from a leader, since each crosses the network once either way. */
  private static @Nullable Algorithm inTwoLevels(Call call, Hosts hosts) {
    long bytes = call.bytes();
    long blocksAtLeader = (long) hosts.mostRanks() * call.size();
    return switch (call.kind()) {
      case BARRIER -> Algorithm.TWO_LEVEL_BARRIER;
      case BROADCAST -> Algorithm.TWO_LEVEL_BROADCAST;
      case REDUCE -> Algorithm.TWO_LEVEL_REDUCE;
      case ALLREDUCE ->
          bytes * (hosts.isInRankOrder() ? hosts.count() : call.size()) <= 32 * KIB
              ? Algorithm.TWO_LEVEL_ALLREDUCE
              : Algorithm.RABENSEIFNER_ALLREDUCE;
      case GATHER -> bytes <= 4 * KIB ? Algorithm.TWO_LEVEL_GATHER : null;
      case SCATTER -> bytes <= 4 * KIB ? Algorithm.TWO_LEVEL_SCATTER : null;
      case ALLGATHER -> bytes * call.size() <= 4096 * KIB ? Algorithm.TWO_LEVEL_ALLGATHER : null;
      case ALLGATHERV -> bytes <= 4096 * KIB ? Algorithm.TWO_LEVEL_ALLGATHER : null;
      case ALLTOALL ->
          bytes <= KIB && blocksAtLeader <= MOST_BLOCKS_AT_LEADER
              ? Algorithm.TWO_LEVEL_ALLTOALL
              : null;
      default -> null;
    };
  }

  private static Algorithm inOneLevel(Call call) {
    long bytes = call.bytes();
    int ranks = call.size();
    boolean few = ranks <= FEW_RANKS;
    return switch (call.kind()) {
      case BARRIER -> Algorithm.DISSEMINATION_BARRIER;
      case BROADCAST ->
          few || bytes < 32 * KIB * ranks
              ? Algorithm.BINOMIAL_BROADCAST
              : Algorithm.SCATTER_RING_BROADCAST;
      case GATHER -> few || bytes > KIB ? Algorithm.LINEAR_GATHER : Algorithm.BINOMIAL_GATHER;
      case GATHERV -> Algorithm.LINEAR_GATHER;
      case SCATTER -> few || bytes > KIB ? Algorithm.LINEAR_SCATTER : Algorithm.BINOMIAL_SCATTER;
      case SCATTERV -> Algorithm.LINEAR_SCATTER;
      case ALLGATHER -> allgather(few, bytes);
      case ALLGATHERV -> allgather(few, bytes / ranks);
      case ALLTOALL -> few || bytes > 256 ? Algorithm.PAIRWISE_ALLTOALL : Algorithm.BRUCK_ALLTOALL;
      case ALLTOALLV -> Algorithm.PAIRWISE_ALLTOALL;
      case REDUCE ->
          ifSuits(
              call,
              ranks > 2 && bytes >= 128 * KIB,
              Algorithm.RABENSEIFNER_REDUCE,
              Algorithm.BINOMIAL_REDUCE);
      case ALLREDUCE ->
          ifSuits(
              call,
              bytes >= 32 * KIB,
              Algorithm.RABENSEIFNER_ALLREDUCE,
              Algorithm.DOUBLING_ALLREDUCE);
      case REDUCE_SCATTER_BLOCK, REDUCE_SCATTER ->
          ifSuits(
              call,
              ranks <= 2 || bytes >= KIB * ranks,
              Algorithm.PAIRWISE_REDUCE_SCATTER,
              Algorithm.BINOMIAL_REDUCE_SCATTER);
      case SCAN, EXCLUSIVE_SCAN ->
          ifSuits(call, bytes >= 32 * KIB * ranks, Algorithm.CHAIN_SCAN, Algorithm.DOUBLING_SCAN);
      default -> throw new IllegalArgumentException(call.kind().call());
    };
  }

  private static Algorithm allgather(boolean few, long block) {
    if (few) {
      return Algorithm.PAIRWISE_ALLGATHER;
    }
    return block < 4 * KIB ? Algorithm.BRUCK_ALLGATHER : Algorithm.RING_ALLGATHER;
  }

  private static Algorithm ifSuits(
      Call call, boolean wanted, Algorithm first, Algorithm otherwise) {
    return wanted && first.suits(call, null) ? first : otherwise;
  }
}
