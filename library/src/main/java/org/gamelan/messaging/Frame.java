package org.gamelan.messaging;

import java.lang.foreign.ValueLayout;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;

/**
 * The frames that ranks exchange. A label is a kind plus flags. The first frame of a message has an
 * envelope for its header; the others name the message by its id. Ids do not travel in envelopes:
 * both ends of a link count the messages that need one.
 */
final class Frame {
  /** An envelope and all of its data. With {@link #SYNCHRONOUS}, it has an id and is answered. */
  static final int WHOLE = 0;

  /** An envelope whose payload is the message's length and {@link Location}. It has an id. */
  static final int OFFER = 1;

  /** The answer: deliver this many bytes, to this location or else in fragments. */
  static final int ACCEPT = 2;

  /** The next bytes of a message. */
  static final int FRAGMENT = 3;

  /** The sender, or the link, has written its part straight into the receive buffer. */
  static final int PUSHED = 4;

  /** The receiver, or the link, has read its part straight from the send buffer. */
  static final int PULLED = 5;

  /** The sender could not read its buffer; no more will come. */
  static final int BROKEN = 6;

  static final int CANCEL = 7;
  static final int CANCELLED = 8;

  /** The receiver holds too much unexpected data: send only offers, until {@link #RESUME}. */
  static final int THROTTLE = 9;

  static final int RESUME = 10;

  /** Fills the room of a frame that could not be written. */
  static final int NOTHING = 11;

  /** A piece of one of the {@link Notes}. */
  static final int NOTE = 12;

  /** A signature of mixed types in words, ahead of its first message: see {@link TypeWords}. */
  static final int TYPES = 13;

  /** The communicator whose context has this id is revoked. */
  static final int REVOKE = 15;

  /** The id of the next message that has one. Either of two {@link Outsiders} may lose count. */
  static final int NUMBER = 14;

  /** On {@link #WHOLE}: the sender waits for the match. */
  static final int SYNCHRONOUS = 0x10;

  /** On {@link #OFFER}: fragments follow without an answer; with a location, a loan does. */
  static final int EAGER = 0x10;

  /** On {@link #OFFER}: the sender is waiting, and so can share the copying. */
  static final int ATTENDED = 0x20;

  /** On {@link #OFFER}: the sender has other receivers to serve. */
  static final int BUSY = 0x40;

  /** On {@link #ACCEPT}: the receiver reads the rest itself, and {@link #PULLED} will follow. */
  static final int PULLING = 0x10;

  /** On {@link #FRAGMENT}: the sender has no more. */
  static final int LAST = 0x10;

  // Why a message is broken, in the place of the bytes, unless its buffer is to blame.
  static final long BY_DEATH = 1;
  static final long BY_REVOCATION = 2;

  // An envelope: three words, of which the first and the last are pairs of ints.
  static final int SOURCE_AND_TAG = 0;
  static final int CONTEXT = 8;
  static final int SIGNATURE_AND_DETAIL = 16;

  // Any other header.
  static final int ID = 0;
  static final int BYTES = 8;
  static final int LOCATION = 16;

  // The payload of an offer.
  static final int OFFER_LENGTH = 0;
  static final int OFFER_LOCATION = 8;
  static final int OFFER_BYTES = 16;

  private Frame() {}

  static int kind(int label) {
    return label & 0xf;
  }

  static boolean has(int label, int flag) {
    return (label & flag) != 0;
  }

  static long pair(int first, int second) {
    return (long) first << 32 | Integer.toUnsignedLong(second);
  }

  static int first(long pair) {
    return (int) (pair >> 32);
  }

  static int second(long pair) {
    return (int) pair;
  }

  static long id(long header) {
    return Raw.getLong(header + ID);
  }

  /** A copy of the payload that a link shows. */
  static byte[] payload(Link link) {
    return Raw.ALL
        .asSlice(link.incomingPayload(), link.incomingBytes())
        .toArray(ValueLayout.JAVA_BYTE);
  }
}
