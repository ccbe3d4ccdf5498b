package org.gamelan.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;
import org.gamelan.transport.Routes;

/**
 * Words between the ranks' engines, in order between each pair. They share the links with messages,
 * but are never matched, and do not count as progress. Runs under the engine's lock.
 */
final class Notes {
  /** The first word of a piece's header says whether it is the last, and of what. */
  private static final long MORE = 0;

  private static final long LAST = 1;
  private static final long LAST_OF_FAILURE = 2;

  /** Short enough to need none of the chunks that a stalled rank may have run out of. */
  private static final int PIECE = Link.SMALL_PAYLOAD - 32;

  private record Outgoing(Peer to, ByteBuffer rest, long ending) {}

  private final Routes routes;
  private final List<Outgoing> outgoing = new ArrayList<>();
  private final Map<Peer, ByteArrayOutputStream> partial = new HashMap<>();
  final Queue<byte[]> arrived = new ConcurrentLinkedQueue<>();

  Notes(Routes routes) {
    this.routes = routes;
  }

  void add(Peer to, byte[] note, boolean failure) {
    outgoing.add(new Outgoing(to, ByteBuffer.wrap(note), failure ? LAST_OF_FAILURE : LAST));
  }

  /** Sends what there is room for, and returns whether that was all. */
  boolean flush() {
    var full = new HashSet<Peer>();
    outgoing.removeIf(
        note -> {
          boolean gone = note.to.doorbell().isClosed() || (!full.contains(note.to) && write(note));
          if (!gone) {
            full.add(note.to);
          }
          return gone;
        });
    return outgoing.isEmpty() && routes.isFlushed();
  }

  private static boolean write(Outgoing note) {
    Link link = note.to.link;
    do {
      int bytes = Math.min(PIECE, note.rest.remaining());
      if (link.reserve(bytes) < 0) {
        return false;
      }
      Raw.ALL.asSlice(link.outgoingPayload(), bytes).copyFrom(next(note.rest, bytes));
      Raw.setLong(link.outgoingHeader(), note.rest.hasRemaining() ? MORE : note.ending);
      link.publish(Frame.NOTE);
      note.to.noteFramesOut++;
    } while (note.rest.hasRemaining());
    if (note.to.messageFramesOut() + note.to.messageFramesIn() == 0) {
      // Or else one stall would leave the lowest rank connected to all others.
      link.hangUp();
    }
    return true;
  }

  private static MemorySegment next(ByteBuffer rest, int bytes) {
    MemorySegment piece = MemorySegment.ofBuffer(rest).asSlice(0, bytes);
    rest.position(rest.position() + bytes);
    return piece;
  }

  /** Takes the piece that a link shows. A failure is thrown here, ahead of its consequences. */
  void onPiece(Peer peer) {
    Link link = peer.link;
    peer.noteFramesIn++;
    ByteArrayOutputStream note = partial.computeIfAbsent(peer, _ -> new ByteArrayOutputStream());
    note.writeBytes(Frame.payload(link));
    long ending = Raw.getLong(link.incomingHeader());
    if (ending == LAST_OF_FAILURE) {
      throw new MpiException(ErrorClass.OTHER, note.toString(UTF_8));
    } else if (ending == LAST) {
      partial.remove(peer);
      arrived.add(note.toByteArray());
      routes.doorbell().ring();
    }
  }
}
