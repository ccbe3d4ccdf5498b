package org.gamelan.collective.board;

import java.util.Arrays;
import java.util.List;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Task;
import org.gamelan.os.Raw;
import org.gamelan.transport.Doorbell;

/**
 * The protocol of a communicator's boards. A call is a run of rounds. In each, a rank posts at most
 * one notice on its own board, always one in the first, and reads any of the others'. It reuses a
 * slot or a page once every rank has finished the round that last used it. A call that fails at a
 * rank still ends there, so the next one starts in step.
 */
final class Rounds {
  private static final int SPINS = 300;
  private static final int YIELDS = 12;

  private final Engine engine;
  private final long contextId;
  private final Call call;
  private final int rank;
  private final long own;
  private final long[] boards;
  private final Doorbell[] doorbells;
  private final boolean crowded;
  private final Wait wait = new Wait();

  private final long[] slotStamps = new long[BoardLayout.SLOTS];
  private final long[] pageStamps;
  private int nextPage;
  private long stamp = 1L << BoardLayout.ROUND_BITS;
  private int slotOffset;

  /** Every rank is known to have finished the rounds before this one. */
  private long finishedByAll = stamp;

  Rounds(Context context, Call call, long[] boards, boolean crowded, int pages) {
    this.engine = context.engine();
    this.contextId = context.id();
    this.call = call;
    this.rank = context.rank();
    this.own = boards[rank];
    this.boards = boards;
    this.crowded = crowded;
    this.pageStamps = new long[pages];
    this.doorbells = new Doorbell[boards.length];
    Arrays.setAll(doorbells, other -> context.peer(other).doorbell());
    moveTo(stamp);
  }

  /** Takes this round's slot, and returns its address. */
  long claimSlot() {
    awaitFinished(slotStamps[BoardLayout.slot(stamp)]);
    return own + slotOffset;
  }

  /** Takes room for this round's data, and returns its address. */
  long claimPages(int bytes) {
    int pages = Math.ceilDiv(bytes, 1 << BoardLayout.PAGE_BITS);
    int first = nextPage + pages > pageStamps.length ? 0 : nextPage;
    nextPage = first + pages;
    for (int page = first; page < nextPage; page++) {
      awaitFinished(pageStamps[page]);
      pageStamps[page] = stamp;
    }
    return own + BoardLayout.PAGES_AT + ((long) first << BoardLayout.PAGE_BITS);
  }

  /** Shows the notice in the slot. Pairs with {@link #isPostedAcquire}. */
  void publishRelease() {
    slotStamps[BoardLayout.slot(stamp)] = stamp;
    Raw.setLongRelease(own + slotOffset + BoardLayout.STAMP, stamp);
    announce();
    // A store that changes nothing takes the next call's line back from its last readers early.
    int next = BoardLayout.slot(nextCall());
    Raw.setLongRelease(own + BoardLayout.slotOffset(next) + BoardLayout.STAMP, slotStamps[next]);
  }

  private long nextCall() {
    return (stamp | ((1L << BoardLayout.ROUND_BITS) - 1)) + 1;
  }

  /** Where a rank's notice of this round is, or will be. */
  long notice(int other) {
    return boards[other] + slotOffset;
  }

  boolean isPostedAcquire(int other) {
    return Raw.getLongAcquire(notice(other) + BoardLayout.STAMP) == stamp;
  }

  /** Between calls: a rank's first notice of the call that has just ended here, or 0. */
  long lastCallsNoticeAcquire(int other) {
    return noticeAcquire(other, stamp - (1L << BoardLayout.ROUND_BITS));
  }

  /** A rank's first notice of this call, or 0. */
  long firstNoticeAcquire(int other) {
    return noticeAcquire(other, firstRound());
  }

  private long firstRound() {
    return stamp >>> BoardLayout.ROUND_BITS << BoardLayout.ROUND_BITS;
  }

  private long noticeAcquire(int other, long first) {
    long notice = boards[other] + BoardLayout.slotOffset(BoardLayout.slot(first));
    return Raw.getLongAcquire(notice + BoardLayout.STAMP) == first ? notice : 0;
  }

  /** Waits for a rank's notice of this round, and returns its address. */
  long awaitNotice(int other) {
    long notice = notice(other);
    if (awaitAtLeast(notice + BoardLayout.STAMP, stamp, other) != stamp) {
      throw CollectiveErrors.leftEarly(call, other);
    }
    return notice;
  }

  /** Says that this rank has read all it wants of this round, and returns its stamp. */
  long nextRound() {
    moveTo(stamp + 1);
    return stamp - 1;
  }

  /** Ends the call, and returns a stamp that covers all its rounds. */
  long endCall() {
    long last = stamp;
    moveTo(nextCall());
    return last;
  }

  private void moveTo(long next) {
    stamp = next;
    slotOffset = BoardLayout.slotOffset(BoardLayout.slot(next));
    Raw.setLongRelease(own + BoardLayout.DONE, next);
    announce();
  }

  /** Waits until every rank has finished the round with that stamp. */
  void awaitFinished(long round) {
    if (round >= finishedByAll) {
      long least = Long.MAX_VALUE;
      for (int other = 0; other < boards.length; other++) {
        if (other != rank) {
          least = Math.min(least, awaitAtLeast(boards[other] + BoardLayout.DONE, round + 1, other));
        }
      }
      finishedByAll = least;
    }
  }

  /** Waits until that rank has finished the first round of this call. */
  void awaitFirstRoundOf(int other) {
    awaitAtLeast(boards[other] + BoardLayout.DONE, firstRound() + 1, other);
  }

  /** Between calls: waits until every rank has ended the last one, however many rounds it took. */
  void awaitCallEnded() {
    awaitFinished(stamp - 1);
  }

  /** Tells the others that this rank has gone for good. */
  void depart() {
    Raw.setLongRelease(own + BoardLayout.DONE, Long.MAX_VALUE);
    announce();
    for (long board : boards) {
      Raw.getAndAddInt(board + BoardLayout.DEPARTED, 1);
    }
  }

  private void announce() {
    for (int other = 0; other < doorbells.length; other++) {
      if (other != rank) {
        doorbells[other].announce();
      }
    }
  }

  /** Waits briefly by itself, and then as the engine does, so that messages move meanwhile. */
  private long awaitAtLeast(long address, long wanted, int other) {
    for (int tries = crowded ? YIELDS : engine.maySpin() ? SPINS : 1; tries > 0; tries--) {
      long value = Raw.getLongAcquire(address);
      if (value >= wanted) {
        return value;
      } else if (engine.isListening()) {
        break; // the other rank may be waiting for this one to serve a window
      } else if (crowded) {
        engine.passTurn();
      } else {
        Thread.onSpinWait();
      }
    }
    wait.until(address, wanted, other);
    return Raw.getLongAcquire(address);
  }

  private final class Wait extends Task {
    private long address;
    private long wanted;
    private int other;

    void until(long newAddress, long value, int writer) {
      address = newAddress;
      wanted = value;
      other = writer;
      engine.run(this);
      MpiException failure = failure();
      if (failure != null) {
        throw failure;
      }
    }

    @Override
    protected Step advance() {
      // In this order: whatever a rank posts, it posts before it moves on.
      boolean closed = doorbells[other].isClosed();
      boolean movedOn = Raw.getLongAcquire(boards[other] + BoardLayout.DONE) > stamp;
      if (Raw.getLongAcquire(address) >= wanted) {
        return Step.FINISHED;
      } else if (closed || movedOn) {
        throw CollectiveErrors.leftEarly(call, other);
      }
      return Step.STUCK;
    }

    @Override
    public void listAwaited(List<Envelope> envelopes) {
      envelopes.add(new Envelope(false, contextId, other, 0, call.detail(), 0));
    }
  }
}
