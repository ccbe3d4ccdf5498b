package org.gamelan.partition;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.gamelan.messaging.Countdowns;
import org.gamelan.messaging.DormantTask;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Send;
import org.jspecify.annotations.Nullable;

/** One round of a partitioned send. The thread that makes a piece complete sends it. */
final class Outflow extends DormantTask {

  private final Pairing to;
  private final Engine engine;
  private final int pieceShift;

  /** Whether only the owner of the memory may mark partitions. */
  private final boolean confined;

  private final Send[] pieces;

  /** For each piece, the partitions that are not ready. */
  private final Countdowns missing;

  private final AtomicInteger unsent = new AtomicInteger();

  /** Unsynchronized: it only catches a mistake, and each partition is one thread's business. */
  private final boolean[] marked;

  private int next;

  Outflow(Pairing to) {
    super(to.endpoint.engine());
    this.to = to;
    engine = to.endpoint.engine();
    Plan plan = Plan.of(to);
    pieceShift = Integer.numberOfTrailingZeros(Plan.partitionsPerPiece(to));
    confined = to.owner != null;
    marked = new boolean[to.partitions];
    pieces = new Send[plan.pieces()];
    missing = new Countdowns(pieces.length);
    for (int piece = 0; piece < pieces.length; piece++) {
      pieces[piece] = new Send();
      to.open(pieces[piece].cursor, plan, piece);
    }
    if (!to.isWithNobody()) {
      var announcement = new Send();
      announcement.cursor.open(plan.words(), false);
      engine.start(announcement.to(to.context, to.peer, Plan.TAG));
    }
  }

  Outflow restart() {
    beginDormant();
    Arrays.fill(marked, false);
    for (int piece = 0; piece < pieces.length; piece++) {
      missing.set(piece, Math.min(1 << pieceShift, to.partitions - (piece << pieceShift)));
    }
    next = 0;
    unsent.setRelease(pieces.length);
    if (pieces.length == 0) {
      wake();
    }
    return this;
  }

  void checkNotReady(int partition) {
    if (marked[partition]) {
      throw PartitionErrors.readyTwice(partition);
    }
  }

  void ready(int partition) {
    marked[partition] = true;
    countReady(partition >> pieceShift, 1);
  }

  /** Marks the partitions from {@code first} up to, but not including, {@code end}. */
  void ready(int first, int end) {
    Arrays.fill(marked, first, end, true);
    for (int partition = first; partition < end; ) {
      int piece = partition >> pieceShift;
      int stop = Math.min(end, (piece + 1) << pieceShift);
      countReady(piece, stop - partition);
      partition = stop;
    }
  }

  private void countReady(int piece, int partitions) {
    if (confined ? missing.lowerAlone(piece, partitions) : missing.lower(piece, partitions)) {
      complete(piece);
    }
  }

  private void complete(int piece) {
    if (!to.isWithNobody()) {
      send(pieces[piece], piece);
    }
    if (unsent.decrementAndGet() == 0) {
      wake();
    }
  }

  private void send(Send send, int piece) {
    send.cursor.seek(0);
    // The sender of confined memory must not say that it stays: the memory could go.
    engine.start(send.to(to.context, to.peer, piece).attended(to.owner == null));
    if (!send.isDone()) {
      to.context.atOnce().push(send);
    }
  }

  @Override
  protected Step advance() {
    for (; next < pieces.length; next++) {
      if (!pieces[next].isDone()) {
        return Step.STUCK;
      }
    }
    Pairing.throwFirstFailure(pieces);
    return Step.FINISHED;
  }

  @Override
  protected Operation blocker() {
    return pieces[next];
  }

  @Override
  public @Nullable Thread owner() {
    return to.owner;
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {
    envelopes.add(to.envelope());
  }
}
