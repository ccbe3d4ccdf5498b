package org.gamelan.partition;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.gamelan.cursor.Cursor;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.jspecify.annotations.Nullable;

/** One round of a partitioned send. The thread that makes a piece complete sends it. */
final class Outflow extends Task {
  /** In place of a piece's count of partitions that are not ready. */
  private static final int SENT = -1;

  private final Pairing to;
  private final Engine engine;
  private final int perPiece;
  private final Send[] pieces;
  private final AtomicIntegerArray missing;
  private final @Nullable Thread owner;

  /** Unsynchronized: it only catches a mistake, and each partition is one thread's business. */
  private final boolean[] marked;

  private int next;

  Outflow(Pairing to) {
    this.to = to;
    engine = to.endpoint.engine();
    var whole = new Cursor();
    whole.open(to.data, false);
    owner = whole.owner();
    Plan plan = Plan.of(to, whole.signature());
    perPiece = Plan.partitionsPerPiece(to);
    marked = new boolean[to.partitions];
    pieces = new Send[plan.pieces()];
    missing = new AtomicIntegerArray(pieces.length);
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
    Arrays.fill(marked, false);
    for (int piece = 0; piece < pieces.length; piece++) {
      missing.setPlain(piece, Math.min(perPiece, to.partitions - piece * perPiece));
    }
    next = 0;
    engine.start(this);
    return this;
  }

  /** Marks the partitions from {@code first} up to, but not including, {@code end}. */
  void ready(int first, int end) {
    if (owner != null && !owner.equals(Thread.currentThread())) {
      throw PartitionErrors.confined(owner);
    }
    for (int partition = first; partition < end; partition++) {
      if (marked[partition]) {
        throw PartitionErrors.readyTwice(partition);
      }
    }
    for (int partition = first; partition < end; ) {
      int piece = partition / perPiece;
      int stop = Math.min(end, (piece + 1) * perPiece);
      Arrays.fill(marked, partition, stop, true);
      if (missing.addAndGet(piece, partition - stop) == 0) {
        send(piece);
      }
      partition = stop;
    }
  }

  private void send(int piece) {
    Send send = pieces[piece];
    send.cursor.seek(0);
    if (!to.isWithNobody()) {
      engine.start(send.to(to.context, to.peer, piece));
    }
    missing.set(piece, SENT);
    if (isAllSent()) {
      announce(engine);
    }
  }

  /** Of threads that send the last pieces at once, at least one sees this. */
  private boolean isAllSent() {
    for (int piece = pieces.length - 1; piece >= 0; piece--) {
      if (missing.get(piece) >= 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected Step advance() {
    for (; next < pieces.length; next++) {
      if (missing.get(next) != SENT || !pieces[next].isDone()) {
        return Step.STUCK;
      }
    }
    Pairing.throwFirstFailure(pieces);
    return Step.FINISHED;
  }

  @Override
  public @Nullable Thread owner() {
    return owner;
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {
    envelopes.add(to.envelope());
  }
}
