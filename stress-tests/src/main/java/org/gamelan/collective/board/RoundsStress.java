package org.gamelan.collective.board;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.messaging.TwoRanks;
import org.gamelan.os.Raw;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** A board's owner against its reader. */
public final class RoundsStress {
  /** The slots of the first two calls, and that of the third, which a post touches. */
  private static final int BOARD_BYTES = BoardLayout.slotOffset(4);

  private static final int LAST_WORD = BoardLayout.PAYLOAD + BoardLayout.INLINE_BYTES - Long.BYTES;

  private RoundsStress() {}

  /** Two boards with one page each. A word stands in for the writer's, which lies far off. */
  static final class Pair {
    private final MemorySegment memory =
        Arena.ofAuto().allocate(2L * BOARD_BYTES + Long.BYTES, Raw.CACHE_LINE);
    private final long[] boards = {memory.address(), memory.address() + BOARD_BYTES};
    final long page = memory.address() + 2L * BOARD_BYTES;

    // The call serves only to word an error.
    final Rounds writer = new Rounds(TwoRanks.FIRST, null, boards, false, 1);
    final Rounds reader = new Rounds(TwoRanks.SECOND, null, boards, false, 1);

    void postInPage(long value) {
      writer.claimSlot();
      writer.claimPages(Long.BYTES);
      Raw.setLong(page, value);
      writer.publishRelease();
      writer.endCall();
    }
  }

  @JCStressTest
  @Outcome(
      id = "1, 1",
      expect = ACCEPTABLE,
      desc = "the whole notice, even after its call has ended")
  @Outcome(expect = FORBIDDEN, desc = "part of a notice")
  @State
  public static class NoticeArrivesWhole {
    private final Pair pair = new Pair();

    @Actor
    public void writer() {
      long slot = pair.writer.claimSlot();
      Raw.setLong(slot + BoardLayout.LENGTH, 1);
      Raw.setLong(slot + LAST_WORD, 1);
      pair.writer.publishRelease();
      pair.writer.endCall();
    }

    @Actor
    public void reader(JJ_Result seen) {
      long notice = pair.reader.awaitNotice(0);
      seen.r1 = Raw.getLong(notice + BoardLayout.LENGTH);
      seen.r2 = Raw.getLong(notice + LAST_WORD);
    }
  }

  @JCStressTest
  @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "each call's own data")
  @Outcome(expect = FORBIDDEN, desc = "reused too early, or read too early")
  @State
  public static class PageIsReusedOnlyOnceRead {
    private final Pair pair = new Pair();

    @Actor
    public void writer() {
      pair.postInPage(1);
      pair.postInPage(2);
    }

    @Actor
    public void reader(JJ_Result seen) {
      seen.r1 = read();
      seen.r2 = read();
    }

    private long read() {
      pair.reader.awaitNotice(0);
      long value = Raw.getLong(pair.page);
      pair.reader.endCall();
      return value;
    }
  }
}
