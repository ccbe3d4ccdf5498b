package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.call.Operand;
import org.gamelan.cursor.Cursor;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/**
 * Broadcast or gather between two ranks with a core each. The giver copies from buffer to buffer,
 * and the two share what is too long for its cache. Cost: two latencies + n / bandwidth, or half
 * that. Suits long data. Needs {@link Offers}.
 */
public final class SharedCopy {
  private SharedCopy() {}

  /** Like {@link Call#bytes}, but two ranks also both know what goes between them in a gatherv. */
  public static long bytes(Call call) {
    if (call.kind() != Kind.GATHERV || call.size() != 2) {
      return call.bytes();
    }
    return call.isRoot() ? call.receive.bytes(1 - call.rank()) : call.send.bytes();
  }

  /** Leaves the call to the other algorithm, at both ranks, if a buffer cannot be reached. */
  public static void run(Board board, Runnable otherwise) {
    Call call = board.call;
    Offers offers = board.offers;
    boolean gathers = call.kind() != Kind.BROADCAST;
    boolean takes = call.isRoot() == gathers;
    int block = takes && gathers ? 1 - board.rank : 0;
    Operand data = takes || !gathers ? call.receive : call.send;
    long place = offers.place(data, block);
    long own = takes && gathers && !call.isInPlace() ? call.send.bytes() : 0;
    long bytes = bytes(call);
    long asked = takes ? giversShare(bytes, own) : 0;
    if (!offers.exchange(
        takes ? Offers.UNUSED : place, takes ? place : Offers.UNUSED, asked, data, block)) {
      offers.instead(otherwise, data, block);
      return;
    }
    int taker = takes ? board.rank : 1 - board.rank;
    long share = offers.asked[taker];
    long from = takes ? share : 0;
    Copy.bulk(
        Raw.ALL,
        offers.sources[1 - taker] + from,
        Raw.ALL,
        offers.targets[taker] + from,
        takes ? bytes - share : share);
    if (own > 0) {
      Cursor.copy(call.send.at(0, 0), call.receive.at(board.rank, 0), own);
    }
    offers.finish();
  }

  /** The taker decides for both, given how much it must copy to itself. */
  private static long giversShare(long bytes, long own) {
    long share = Math.max((bytes + own) / 2, Copy.leftToWriter(bytes));
    return share >= bytes ? bytes : share & -Raw.CACHE_LINE;
  }
}
