package org.gamelan.messaging;

import org.gamelan.cursor.Cursor;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.error.MpiException;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;

/**
 * Writes the first frames of messages, and all of those that need no {@link Send}. Runs under the
 * engine's lock.
 */
final class FirstFrames {
  private static final int NOT_WHOLE = -2;

  private final PlainRuns runs = new PlainRuns();

  /** See {@link AtOnce#send}. */
  static boolean sendAtOnce(
      Peer peer, Cursor data, long bytes, int signature, Context context, int tag, int detail) {
    if (Signatures.isMixed(signature)) {
      TypeWords.announce(peer, data, signature);
    }
    if (!peer.unsent.isEmpty()
        || peer.doorbell().isClosed()
        || reserveWhole(peer, data, bytes) != bytes) {
      return false;
    }
    Link link = peer.link;
    packOrSkip(link, data, (int) bytes);
    writeEnvelope(link, context.id(), context.rank(), tag, signature, detail);
    link.publish(Frame.WHOLE);
    return true;
  }

  /** See {@link AtOnce#sendPlain}. */
  boolean sendPlain(
      Peer peer, Object buffer, long offset, int bytes, Datatype type, Context context, int tag) {
    Link link = peer.link;
    if (!peer.unsent.isEmpty()
        || peer.doorbell().isClosed()
        || peer.throttled
        || link.reserve(bytes) != bytes) {
      return false;
    }
    boolean packed = runs.copy(buffer, offset, link.outgoingPayload(), bytes, true);
    writeEnvelope(link, context.id(), context.rank(), tag, type.layout().uniformSignature(), 0);
    link.publish(packed ? Frame.WHOLE : Frame.NOTHING);
    return packed;
  }

  /** Like {@link Link#reserve}, or {@link #NOT_WHOLE} if the message must be offered. */
  static int reserveWhole(Peer peer, Cursor data, long bytes) {
    return bytes > Fragments.sizeFor(data) || peer.throttled
        ? NOT_WHOLE
        : peer.link.reserve((int) bytes);
  }

  /** Half-written bytes must not stay ahead of the reader, where they could pass for a frame. */
  static void packOrSkip(Link link, Cursor data, int bytes) {
    try {
      data.pack(link.outgoingPayload(), bytes);
    } catch (MpiException e) {
      link.publish(Frame.NOTHING);
      throw e;
    }
  }

  static void writeEnvelope(
      Link link, long context, int source, int tag, int signature, int detail) {
    long header = link.outgoingHeader();
    Raw.setLong(header + Frame.SOURCE_AND_TAG, Frame.pair(source, tag));
    Raw.setLong(header + Frame.CONTEXT, context);
    Raw.setLong(header + Frame.SIGNATURE_AND_DETAIL, Frame.pair(signature, detail));
  }
}
