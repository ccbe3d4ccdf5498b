package org.gamelan.messaging;

import java.util.List;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * One incoming message. Open its cursor, address it, and give it to {@link Engine#start(Receive)}.
 * A subclass may do something else with the bytes than store them.
 */
public non-sealed class Receive extends Operation {
  /** What happens to the message that matches. */
  public enum Mode {
    /** It is received. */
    TAKE,
    /** It stays where it is ({@code MPI_Probe}). */
    PEEK,
    /** It is set aside for a later receive ({@code MPI_Mprobe}). */
    CLAIM
  }

  /** The buffer. It stays open when the receive is done. */
  public final Cursor cursor = new Cursor();

  final QueueTable.Entry<Receive> entry = new QueueTable.Entry<>(this);
  final Mode mode;

  @SuppressWarnings("NullAway.Init") // Set by from() or adopt().
  Context space;

  long context;
  int wantedSource;
  int wantedTag;
  long sequence;
  boolean attended;
  @Nullable Arrival claimed;

  // What matched.
  int source;
  int tag;
  int signature;
  int detail;
  long length;
  long bytes;

  public Receive() {
    this(Mode.TAKE);
  }

  public Receive(Mode mode) {
    this.mode = mode;
  }

  /** Says what to match; source and tag may be wildcards. */
  public final Receive from(Context context, int source, int tag) {
    if (space != context) {
      space = context;
    }
    this.context = context.id();
    wantedSource = source;
    wantedTag = tag;
    attended = false;
    return this;
  }

  /**
   * Matches the message that a finished {@link Mode#CLAIM} set aside. Returns false if it is gone.
   */
  public final boolean adopt(Receive claim) {
    space = claim.space;
    claimed = claim.claimed;
    claim.claimed = null;
    return claimed != null;
  }

  /** Whether the caller waits until the receive is done, so that its memory cannot go away. */
  public final Receive attended(boolean attended) {
    this.attended = attended;
    return this;
  }

  public final int source() {
    return source;
  }

  public final int tag() {
    return tag;
  }

  /** The sender's {@link Send#detail}. */
  public final int detail() {
    return detail;
  }

  /** The hash of the sender's type signature. */
  public final int signature() {
    return signature;
  }

  /** The bytes that were sent. */
  public final long length() {
    return length;
  }

  /** The bytes that were received: fewer than were sent if the receive failed. */
  public final long bytes() {
    return bytes;
  }

  @Override
  public final @Nullable Thread owner() {
    return cursor.owner();
  }

  @Override
  public final @Nullable MpiException holdUp() {
    return attended || isDone() ? null : wildcardHoldUp();
  }

  final @Nullable MpiException wildcardHoldUp() {
    return wantedSource == Ranks.ANY_SOURCE ? space.engine().faults().wildcardHoldUp(space) : null;
  }

  @Override
  public final void listAwaited(List<Envelope> envelopes) {
    if (!isDone()) {
      envelopes.add(new Envelope(false, context, wantedSource, wantedTag, 0, cursor.size()));
    }
  }

  /**
   * May open the cursor to suit the message that has matched, under the engine's lock.
   *
   * @throws MpiException to refuse the message
   */
  protected void makeRoom() {}

  /**
   * Takes part of the message, under the engine's lock. Parts start at multiples of 64 bytes, and
   * come once each and in order unless {@link #onlyStores} is true.
   */
  protected void deliver(long offset, long address, int count) {
    if (cursor.position() != offset) {
      cursor.seek(offset);
    }
    cursor.unpack(address, count);
  }

  /** Whether {@link #deliver} is as above, so that the sender may write to the buffer itself. */
  protected boolean onlyStores() {
    return true;
  }

  final boolean wants(long context, int source, int tag) {
    return this.context == context
        && (wantedSource == source || wantedSource == Ranks.ANY_SOURCE)
        && (wantedTag == tag || wantedTag == Ranks.ANY_TAG);
  }

  final void matched(int source, int tag, int signature, int detail, long length) {
    this.source = source;
    this.tag = tag;
    this.signature = signature;
    this.detail = detail;
    this.length = length;
    this.bytes = length;
  }
}
