package org.gamelan.messaging;

import java.lang.foreign.MemorySegment;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.MpiException;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;

/** Sends the data of a message that has been offered. Runs under the engine's lock. */
final class Fragments {
  /** Between frames, the two sides copy at the same time. */
  private static final int FRAGMENT = Link.LARGEST_PAYLOAD;

  /** The most of a longer message that goes before the answer has come. */
  static final int HEAD = 2 * FRAGMENT;

  private static final int SMALLEST_FRAGMENT = 2048;

  private Fragments() {}

  /** Scattered data is slow to pack and unpack, so the overlap is worth more frames. */
  static int sizeFor(Cursor data) {
    return data.isScattered()
        ? Math.clamp(Long.highestOneBit(data.size() / 4), SMALLEST_FRAGMENT, FRAGMENT / 2)
        : evenPart(data.size());
  }

  /**
   * A short last fragment would leave most of its chunk cold, and the reply would start in that
   * chunk.
   */
  private static int evenPart(long bytes) {
    if (bytes <= FRAGMENT) {
      return FRAGMENT;
    }
    long part = Math.ceilDiv(bytes, Math.ceilDiv(bytes, FRAGMENT));
    return (int) (part + Raw.CACHE_LINE - 1) & -Raw.CACHE_LINE;
  }

  /** Fills the round trip with the first fragments. They never include the last. */
  static void sendHead(Send send, Link link) {
    int part = evenPart(send.cursor.size());
    try {
      for (int left = HEAD / FRAGMENT; left > 0 && send.claimOrWakeOwner(); left--) {
        if (link.reserve(part) != part) {
          return;
        }
        FirstFrames.packOrSkip(link, send.cursor, part);
        Raw.setLong(link.outgoingHeader() + Frame.ID, send.id);
        if (left == 1) {
          link.publish(Frame.FRAGMENT);
        } else {
          link.publishWithMore(Frame.FRAGMENT);
        }
      }
    } catch (MpiException metAgainWithTheRest) {
      // Only a message that has been accepted can be reported as broken.
    }
  }

  /** Sends for one turn. Returns true when the last has gone. */
  static boolean sendTurn(Send send) {
    Link link = send.peer.link;
    Cursor cursor = send.cursor;
    if (send.peer.memory() == null
        && send.partEnd > Sender.EAGER_LIMIT
        && sendInPlace(send, link)) {
      return cursor.position() == send.partEnd;
    }
    int part = sizeFor(cursor);
    for (int i = link.framesPerTurn(); i > 0; i--) {
      long left = send.partEnd - cursor.position();
      int granted = link.reserve((int) Math.min(left, part));
      if (granted < 0) {
        return false;
      }
      FirstFrames.packOrSkip(link, cursor, granted);
      Raw.setLong(link.outgoingHeader() + Frame.ID, send.id);
      if (granted == left) {
        link.publish(Frame.FRAGMENT | Frame.LAST);
        return true;
      }
      link.publishWithMore(Frame.FRAGMENT);
    }
    return false;
  }

  /** Lets the link take data from where it lies. Returns false if it cannot. */
  private static boolean sendInPlace(Send send, Link link) {
    Cursor cursor = send.cursor;
    MemorySegment all = cursor.nativeAddress() == 0 ? null : cursor.contiguous();
    if (all == null) {
      return false;
    }
    MemorySegment rest = all.asSlice(cursor.position(), send.partEnd - cursor.position());
    long gone = link.publishFrom(rest, send.id, Frame.FRAGMENT, Frame.FRAGMENT | Frame.LAST);
    cursor.seek(cursor.position() + Math.max(gone, 0));
    return gone >= 0;
  }
}
