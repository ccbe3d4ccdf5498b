package org.gamelan.messaging;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.gamelan.cursor.Cursor;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;

/**
 * Lets an error show the sender's types as well as the receiver's. Only a hash of mixed types
 * travels with a message, so their words go once, ahead of the first. Runs under the engine's lock.
 */
final class TypeWords {
  private static final int SLOTS = 64;

  /** A program may send ever new lengths, and each has its own signature. */
  private static final int MOST_TO_A_PEER = 256;

  private static final int MOST_KEPT = 4096;

  /** What one peer has been told. */
  static final class Told {
    private final int[] signatures = new int[SLOTS];
    private int count;
  }

  private final Map<Long, String> known = new HashMap<>();

  static void announce(Peer peer, Cursor data, int signature) {
    Told told = peer.told;
    if (told == null) {
      told = new Told();
      peer.told = told;
    }
    int slot = signature & (SLOTS - 1);
    if (told.signatures[slot] != signature
        && told.count < MOST_TO_A_PEER
        && data.signature() == signature) {
      told.signatures[slot] = signature;
      told.count++;
      write(peer.link, key(signature, data.size()), data.describeSignature(data.size()));
    }
  }

  private static void write(Link link, long key, String words) {
    byte[] text = words.getBytes(US_ASCII);
    if (text.length < Link.SMALL_PAYLOAD && link.reserve(text.length) >= 0) {
      MemorySegment.copy(
          text, 0, Raw.ALL, ValueLayout.JAVA_BYTE, link.outgoingPayload(), text.length);
      Raw.setLong(link.outgoingHeader() + Frame.ID, key);
      link.publish(Frame.TYPES);
    }
  }

  void onFrame(Link link) {
    if (known.size() < MOST_KEPT) {
      known.put(Frame.id(link.incomingHeader()), new String(Frame.payload(link), US_ASCII));
    }
  }

  /** What the message that a receive matched holds. */
  String describe(Receive receive) {
    return Cursor.describe(receive.signature, receive.length)
        .or(() -> Optional.ofNullable(known.get(key(receive.signature, receive.length))))
        .orElseGet(() -> "%d bytes of mixed types".formatted(receive.length));
  }

  private static long key(int signature, long bytes) {
    return Frame.pair(signature, (int) bytes);
  }
}
