package org.gamelan.transport.fabric;

import org.gamelan.memory.BlockPool;
import org.gamelan.transport.wire.WireFrame;

/**
 * A block of {@link WireFrame}s, and the carrier's request that goes with it. One that travels
 * begins with a word: its length in bytes, or one of the signs below. A loan's notice stays here.
 */
final class Packet {
  /** What the request does. */
  enum Errand {
    RECEIVING,
    SENDING,
    /** Sending, until the other end has room for it. */
    SENDING_CONFIRMED,
    LENDING,
    /** Into the program's memory. */
    COLLECTING,
    /** Into the notice. */
    STAGING
  }

  /** The largest block that is asked of the pool. */
  static final int LARGEST_BLOCK = 128 * 1024;

  static final int CAPACITY = LARGEST_BLOCK + BlockPool.HEADROOM;
  static final int FIRST_FRAME = Long.BYTES;

  /** The sender wants to hear when the receiver finalizes. So does any sender of frames. */
  static final int GREETING = 0;

  /** The sender has finalized. */
  static final int FAREWELL = -1;

  long address;

  /** What its block was taken for. */
  int blockBytes;

  Errand errand = Errand.RECEIVING;
  long request;

  /** The other end. */
  int rank;

  /** The frames that are left, as offsets; or {@link #end} is a sign. */
  int start;

  int end;

  boolean isNotice() {
    return errand.compareTo(Errand.LENDING) >= 0;
  }

  boolean hasRoomFor(int payload) {
    return end + WireFrame.bytes(payload) <= CAPACITY;
  }
}
