package org.gamelan.partition;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Task;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/** One round of a partitioned receive: a receive for each of the sender's pieces. */
final class Inflow extends Task {
  private final Pairing from;
  private final Engine engine;
  private final long[] words = new long[Plan.WORDS];
  private final Receive announcement = new Receive();
  private final Cursor whole;
  private @Nullable Plan plan;
  private Receive[] pieces = {};
  private @Nullable MpiException mismatch;
  private int next;

  /** Whether this round's receives have started. It publishes the fields above. */
  private volatile boolean posted;

  Inflow(Pairing from) {
    this.from = from;
    engine = from.endpoint.engine();
    whole = from.whole;
    if (!from.isWithNobody()) {
      announcement.cursor.open(words, true);
      engine.start(announcement.from(from.context, from.peer, Plan.TAG));
    }
  }

  /** Returns what to wait for: a single piece needs no task. */
  @Nullable Operation restart() {
    if (from.isWithNobody()) {
      return null;
    } else if (pieces.length == 1 && mismatch == null) {
      post();
      return pieces[0];
    }
    posted = false;
    next = 0;
    engine.start(this);
    return this;
  }

  /** Withdraws the receive of a plan that never came. */
  void abandon() {
    if (isDone() && !announcement.isDone() && engine.stoppedBy() == null) {
      engine.cancel(announcement);
    }
  }

  boolean hasArrived(int partition) {
    if (!posted) {
      Pairing.throwFirstFailure(this);
      return false;
    } else if (mismatch != null) {
      throw mismatch;
    }
    long bytes = from.partitionBytes();
    if (bytes == 0) {
      return Arrays.stream(pieces).allMatch(Receive::isDone);
    }
    long pieceBytes = Objects.requireNonNull(plan).pieceBytes();
    long last = ((partition + 1L) * bytes - 1) / pieceBytes;
    for (int piece = (int) (partition * bytes / pieceBytes); piece <= last; piece++) {
      if (!pieces[piece].isDone()) {
        return false;
      }
      Pairing.throwFirstFailure(pieces[piece]);
    }
    return true;
  }

  @Override
  protected Step advance() {
    Step stalled = Step.STUCK;
    if (!posted) {
      if (!announcement.isDone()) {
        return Step.STUCK;
      }
      post();
      stalled = Step.MOVED;
    }
    for (; next < pieces.length; next++) {
      if (!pieces[next].isDone()) {
        return stalled;
      }
    }
    if (mismatch != null) {
      throw mismatch;
    }
    Pairing.throwFirstFailure(pieces);
    return Step.FINISHED;
  }

  @Override
  protected Operation blocker() {
    return posted ? pieces[next] : announcement;
  }

  private void post() {
    if (plan == null) {
      Pairing.throwFirstFailure(announcement);
      follow(Plan.read(words));
    }
    for (Receive piece : pieces) {
      piece.cursor.seek(0);
      engine.start(piece);
    }
    posted = true;
  }

  /** If the buffers differ, the pieces are taken with no room, so that the sender can finish. */
  private void follow(Plan sent) {
    if (sent.bytes() != whole.size()) {
      mismatch = PartitionErrors.lengthsDiffer(from, sent.bytes());
    } else if (engine.checks() && !whole.accepts(sent.signature(), sent.bytes())) {
      mismatch = PartitionErrors.typesDiffer(from, sent, whole.describeSignature(whole.size()));
    }
    pieces = new Receive[sent.pieces()];
    for (int piece = 0; piece < pieces.length; piece++) {
      pieces[piece] = new Receive().from(from.context, from.peer, piece);
      if (mismatch == null) {
        from.open(pieces[piece].cursor, sent, piece);
      } else {
        pieces[piece].cursor.open(null, true);
      }
    }
    plan = sent;
  }

  Status status() {
    return Status.of(from.peer, from.tag(), mismatch == null ? whole.size() : 0, whole.type());
  }

  @Override
  public @Nullable Thread owner() {
    return from.owner;
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {
    envelopes.add(from.envelope());
  }
}
