package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/**
 * Reduce, allreduce or scan in which each rank works out one slice of every result, straight from
 * the ranks' buffers and into them. Cost: two latencies + n / bandwidth, or 2n where all get a
 * result. Suits long data, and keeps rank order. Needs {@link Offers} and a predefined operation.
 */
public final class SharedReduction {
  /** So much of a result is passed on while it is in the first-level cache. */
  private static final int STRIP = 8 * 1024;

  private SharedReduction() {}

  /** Leaves the call to the other algorithm, at every rank, if a buffer cannot be reached. */
  public static void run(Board board, Runnable otherwise) {
    Call call = board.call;
    Kind kind = call.kind();
    Offers offers = board.offers;
    boolean exclusive = kind == Kind.EXCLUSIVE_SCAN;
    boolean gives = !exclusive || board.rank < board.size - 1;
    boolean gets = exclusive ? board.rank > 0 : kind != Kind.REDUCE || call.isRoot();
    if (!offers.exchange(
        gives ? offers.place(call.send, 0) : Offers.UNUSED,
        gets ? offers.place(call.receive, 0) : Offers.UNUSED,
        0,
        call.send,
        0)) {
      offers.instead(otherwise, call.send, 0);
      return;
    }
    int unit = call.reducer().unit();
    long lines = (long) unit * Raw.CACHE_LINE;
    long slice = Math.ceilDiv(call.bytes(), board.size * lines) * lines;
    long end = Math.min(call.bytes(), (board.rank + 1) * slice);
    boolean onePass = board.size == 2 && (exclusive || kind == Kind.REDUCE);
    long strip = onePass ? slice : STRIP - STRIP % unit;
    for (long at = board.rank * slice; at < end; at += strip) {
      long bytes = Math.min(strip, end - at);
      switch (kind) {
        case REDUCE ->
            board.fold.combine(offers.sources, at, bytes, offers.targets[call.root()] + at);
        case ALLREDUCE -> allreduce(board, at, bytes);
        case SCAN -> scan(board, at, bytes);
        default -> exclusiveScan(board, at, bytes);
      }
    }
    offers.finish();
  }

  private static void allreduce(Board board, long at, long bytes) {
    long[] targets = board.offers.targets;
    long result = targets[board.rank] + at;
    board.fold.combine(board.offers.sources, at, bytes, result);
    for (long target : targets) {
      copy(result, target + at, bytes);
    }
  }

  private static void scan(Board board, long at, long bytes) {
    long[] sources = board.offers.sources;
    long[] targets = board.offers.targets;
    copy(sources[0] + at, targets[0] + at, bytes);
    for (int rank = 1; rank < board.size; rank++) {
      board
          .call
          .reducer()
          .combine(targets[rank - 1] + at, sources[rank] + at, targets[rank] + at, bytes);
    }
  }

  /** In place a result overwrites an operand, so the next prefix is made first. */
  private static void exclusiveScan(Board board, long at, long bytes) {
    long prefix = board.offers.sources[0] + at;
    for (int rank = 1; rank < board.size; rank++) {
      long next = board.scratch + (long) (rank % 2) * STRIP;
      if (rank < board.size - 1) {
        board.call.reducer().combine(prefix, board.offers.sources[rank] + at, next, bytes);
      }
      copy(prefix, board.offers.targets[rank] + at, bytes);
      prefix = next;
    }
  }

  private static void copy(long from, long to, long bytes) {
    if (from != to) {
      Copy.bulk(Raw.ALL, from, Raw.ALL, to, bytes);
    }
  }
}
