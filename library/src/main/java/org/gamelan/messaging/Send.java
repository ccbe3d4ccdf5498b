package org.gamelan.messaging;

import java.util.List;
import org.gamelan.cursor.Cursor;
import org.jspecify.annotations.Nullable;

/** One outgoing message. Open its cursor, address it, and give it to {@link Engine#start(Send)}. */
public final class Send extends Operation {
  /** The data. It stays open when the send is done. */
  public final Cursor cursor = new Cursor();

  final QueueTable.Entry<Send> entry = new QueueTable.Entry<>(this);

  @SuppressWarnings("NullAway.Init") // Set by to().
  Peer peer;

  @SuppressWarnings("NullAway.Init") // Set by to().
  Context space;

  long context;
  int source;
  int destination;
  int tag;
  int signature;
  int detail;
  boolean synchronous;
  boolean attended;

  // The protocol's state.
  long id;
  long partEnd;
  long pushTo;
  long pinned;
  boolean answered;
  boolean delivering;
  boolean awaitingPull;
  boolean cancelRequested;

  /** Addresses a standard send. Call it once the cursor is open. */
  public Send to(Context context, int destination, int tag) {
    Peer to = context.peer(destination);
    if (peer != to) {
      peer = to;
    }
    if (space != context) {
      space = context;
    }
    this.context = context.id();
    this.source = context.rank();
    this.destination = destination;
    this.tag = tag;
    signature = cursor.signature();
    detail = 0;
    synchronous = false;
    attended = false;
    return this;
  }

  /** Whether the send is done only once a receive has matched it. */
  public Send synchronous(boolean synchronous) {
    this.synchronous = synchronous;
    return this;
  }

  /** Whether the caller waits at once, and so can share a direct copy with the receiver. */
  public Send attended(boolean attended) {
    this.attended = attended;
    return this;
  }

  /** A word for {@link Receive#detail}: collectives say their kind, root and operation in it. */
  public Send detail(int detail) {
    this.detail = detail;
    return this;
  }

  /** The type signature to declare, where the cursor is over a packed copy of the data. */
  public Send signature(int signature) {
    this.signature = signature;
    return this;
  }

  @Override
  public @Nullable Thread owner() {
    return cursor.owner();
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {
    if (!isDone()) {
      envelopes.add(envelope());
    }
  }

  Envelope envelope() {
    return new Envelope(true, context, destination, tag, detail, cursor.size());
  }
}
