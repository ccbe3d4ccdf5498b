package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.call.Operand;
import org.gamelan.cursor.Cursor;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/**
 * Broadcast, gather, reduce, allreduce or exclusive scan between two ranks with a core each. Each
 * does half the work, reading and writing the other's buffers as they lie. Cost: two latencies + n
 * / 2 / bandwidth. Suits long data. Unless all the buffers are in the shared heap, it does nothing
 * in one latency, and another algorithm must follow.
 */
public final class SharedCopy {
  /** Below this, the second latency costs more than the help saves. */
  public static final long FROM_BYTES = 32 * 1024;

  /** Items of an allreduce's result that are copied while they are in the first-level cache. */
  private static final int STRIP_UNITS = 1024;

  // What a rank posts: two places in its heap, and how much it must copy to itself.
  private static final int SOURCE = 0;
  private static final int TARGET = 8;
  private static final int KEPT = 16;
  private static final int OFFER_BYTES = 24;

  // In place of an offset.
  private static final long UNUSED = -1;
  private static final long ELSEWHERE = -2;

  private SharedCopy() {}

  /** The bytes that go from one rank to the other. Both know it, even in a gatherv. */
  public static long bytes(Call call) {
    if (call.kind() != Kind.GATHERV) {
      return call.bytes();
    }
    return call.isRoot() ? call.receive.bytes(1 - call.rank()) : call.send.bytes();
  }

  /** Returns false, at both ranks, if it has done nothing. */
  public static boolean run(Board board) {
    Call call = board.call;
    Kind kind = call.kind();
    boolean takes =
        switch (kind) {
          case BROADCAST -> !call.isRoot();
          case EXCLUSIVE_SCAN -> board.rank == 1;
          case ALLREDUCE -> true;
          default -> call.isRoot();
        };
    boolean combines = kind == Kind.REDUCE || kind == Kind.ALLREDUCE;
    boolean collects = takes && (kind == Kind.GATHER || kind == Kind.GATHERV);
    int block = collects ? 1 - board.rank : 0;
    Operand data = takes || kind == Kind.BROADCAST ? call.receive : call.send;
    long source = takes && !combines ? UNUSED : place(board, combines ? call.send : data, 0);
    long target = takes ? place(board, data, block) : UNUSED;
    long kept = collects && !call.isInPlace() ? call.send.bytes() : 0;

    long offer = board.reserve(OFFER_BYTES);
    Raw.setLong(offer + SOURCE, source);
    Raw.setLong(offer + TARGET, target);
    Raw.setLong(offer + KEPT, kept);
    if (target >= 0) {
      // If the call fails the pin stays, since the other rank may still write there.
      board.heap.pin(target);
    }
    board.publish(offer, data, block);
    long answer = board.read(1 - board.rank, data, block, 0);
    boolean agreed = isReachable(offer) && isReachable(answer);
    if (!agreed) {
      board.nextRound();
    } else if (combines) {
      combine(board, offer, answer);
    } else {
      copy(board, takes ? answer : offer, takes ? offer : answer, takes);
    }
    if (target >= 0) {
      board.heap.unpin(target);
    }
    return agreed;
  }

  private static long place(Board board, Operand operand, int block) {
    long address = board.loans.inHeap(operand.at(block, 0));
    return address == 0 ? ELSEWHERE : address - board.heapOf(board.rank);
  }

  private static boolean isReachable(long offer) {
    return Raw.getLong(offer + SOURCE) != ELSEWHERE && Raw.getLong(offer + TARGET) != ELSEWHERE;
  }

  private static void copy(Board board, long giver, long taker, boolean takes) {
    Call call = board.call;
    int takerRank = takes ? board.rank : 1 - board.rank;
    long source = board.heapOf(1 - takerRank) + Raw.getLong(giver + SOURCE);
    long target = board.heapOf(takerRank) + Raw.getLong(taker + TARGET);
    long kept = Raw.getLong(taker + KEPT);
    long bytes = bytes(call);
    long share = Math.min(bytes, (bytes + kept) / 2 & -Raw.CACHE_LINE);
    long from = takes ? share : 0;
    Copy.bulk(Raw.ALL, source + from, Raw.ALL, target + from, takes ? bytes - share : share);
    if (takes && kept > 0) {
      Cursor.copy(call.send.at(0, 0), call.receive.at(board.rank, 0), kept);
    }
    board.finishTogether();
  }

  private static void combine(Board board, long offer, long answer) {
    Call call = board.call;
    int rank = board.rank;
    long own = board.heapOf(rank) + Raw.getLong(offer + SOURCE);
    long theirs = board.heapOf(1 - rank) + Raw.getLong(answer + SOURCE);
    long ownTarget = Raw.getLong(offer + TARGET);
    long theirTarget = Raw.getLong(answer + TARGET);
    long second = board.heapOf(1 - rank) + theirTarget;
    long first = ownTarget == UNUSED ? second : board.heapOf(rank) + ownTarget;
    boolean both = ownTarget != UNUSED && theirTarget != UNUSED;

    long unit = call.reducer().unit();
    long half = call.bytes() / 2 / (unit * Raw.CACHE_LINE) * (unit * Raw.CACHE_LINE);
    long end = rank == 0 ? half : call.bytes();
    long strip = both ? unit * STRIP_UNITS : end;
    for (long at = rank == 0 ? 0 : half; at < end; at += strip) {
      long bytes = Math.min(strip, end - at);
      call.reducer()
          .combine(
              (rank == 0 ? own : theirs) + at, (rank == 0 ? theirs : own) + at, first + at, bytes);
      if (both) {
        Copy.bulk(Raw.ALL, first + at, Raw.ALL, second + at, bytes);
      }
    }
    board.finishTogether();
  }
}
