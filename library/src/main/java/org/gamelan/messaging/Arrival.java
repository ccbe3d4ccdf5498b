package org.gamelan.messaging;

import org.jspecify.annotations.Nullable;

/** An incoming message that one frame and one waiting receive did not settle. It is reused. */
final class Arrival {
  final Spool spool;
  final QueueTable.Entry<Arrival> idEntry = new QueueTable.Entry<>(this);

  @SuppressWarnings("unchecked")
  private final QueueTable.@Nullable Entry<Arrival>[] entries =
      (QueueTable.Entry<Arrival>[]) new QueueTable.Entry<?>[Pattern.COUNT];

  @SuppressWarnings("NullAway.Init") // Set before each use.
  Peer peer;

  long context;
  int source;
  int tag;
  int signature;
  int detail;
  long length;
  long sequence;
  int label;
  long id;
  long senderLocation;

  @Nullable Receive receive;

  /** The sender waits for an {@link Frame#ACCEPT}. */
  boolean needsAnswer;

  /** The sender will write or send no more. */
  boolean senderDone;

  boolean broken;

  /** If it is broken: 0, {@link Frame#BY_DEATH} or {@link Frame#BY_REVOCATION}. */
  long brokenBy;

  /** Listed for a thread that may touch the buffer. */
  boolean deferred;

  /** How far the fragments have been delivered. */
  long position;

  long pullPosition;
  long pullEnd;

  /** Where the sender was told to write. */
  long exposed;

  /** What the message counts for against its sender's budget. */
  long charge;

  Arrival(Spool spool) {
    this.spool = spool;
  }

  QueueTable.Entry<Arrival> entry(int pattern) {
    QueueTable.Entry<Arrival> entry = entries[pattern];
    if (entry == null) {
      entry = new QueueTable.Entry<>(this);
      entries[pattern] = entry;
    }
    return entry;
  }

  Envelope envelope() {
    return new Envelope(false, context, source, tag, detail, length);
  }

  void reset() {
    receive = null;
    broken = false;
    position = 0;
    pullPosition = 0;
    pullEnd = 0;
    exposed = Location.NONE;
    senderLocation = Location.NONE;
  }
}
