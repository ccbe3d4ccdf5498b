package org.gamelan.messaging;

import java.util.ArrayDeque;
import java.util.Objects;
import org.gamelan.os.Raw;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.Loans;
import org.gamelan.transport.PeerMemory;
import org.jspecify.annotations.Nullable;

/** Another process, or this one: the link to it, and what waits for room on that link. */
public final class Peer {
  private record Control(int label, long id, long bytes, long location) {}

  final Link link;

  /** Whether it belongs to another job. */
  final boolean isOutsider;

  /** Sends whose first frame has not gone yet, in the order in which they must match. */
  final ArrayDeque<Send> unsent = new ArrayDeque<>(2);

  /** Sends with data to deliver. */
  final ArrayDeque<Send> delivering = new ArrayDeque<>(2);

  private final ArrayDeque<Control> controls = new ArrayDeque<>(2);
  private final Peers peers;

  long nextOutgoingId;
  long nextIncomingId;

  /** Messages in either direction that wait for a frame from this peer. */
  int awaited;

  /** This peer has asked for offers only. */
  boolean throttled;

  /** Our unexpected data from this peer, and how much there was when we throttled it, if we did. */
  long unexpectedBytes;

  long throttledAt;
  boolean listedAsBacklogged;
  TypeWords.@Nullable Told told;

  /** How many of the link's frames were {@link Notes}. */
  long noteFramesOut;

  long noteFramesIn;

  /** What still comes from a dead peer is dropped. */
  boolean dead;

  private volatile Doorbell doorbell;

  Peer(Link link, Peers peers, boolean isOutsider) {
    this.isOutsider = isOutsider;
    // Above any that it may still know from an earlier acquaintance.
    nextOutgoingId = isOutsider ? System.nanoTime() : 0;
    this.link = link;
    this.doorbell = link.doorbell();
    this.peers = peers;
  }

  public long process() {
    return link.process();
  }

  public Doorbell doorbell() {
    return doorbell;
  }

  /** Gives the peer up, and lets a closed doorbell stand for its own. */
  void bury(Doorbell closed) {
    dead = true;
    doorbell = closed;
    controls.clear();
    link.sever();
  }

  /** The peer's memory, if it is on this host. */
  public @Nullable PeerMemory memory() {
    return link.memory();
  }

  /** How many frames have gone to the peer, {@link Notes} aside. */
  public long messageFramesOut() {
    return link.framesOut() - noteFramesOut;
  }

  long messageFramesIn() {
    return link.framesIn() - noteFramesIn;
  }

  /** Those of a peer on another host that has named a location. */
  Loans loans() {
    return Objects.requireNonNull(link.loans());
  }

  boolean hasBacklog() {
    return !controls.isEmpty() || !unsent.isEmpty() || !delivering.isEmpty();
  }

  /** Whether no transfer in either direction needs the link. */
  boolean isIdle() {
    return awaited == 0 && !hasBacklog();
  }

  /** Comes before the first frame of a message with an id. Returns false if there is no room. */
  boolean announceId() {
    if (isOutsider) {
      if (link.reserve(0) < 0) {
        return false;
      }
      Raw.setLong(link.outgoingHeader() + Frame.ID, nextOutgoingId);
      link.publishWithMore(Frame.NUMBER);
    }
    return true;
  }

  void control(int label, long id) {
    control(label, id, 0, Location.NONE);
  }

  /** Sends a frame with no payload. It never waits: with no room, the frame is queued. */
  void control(int label, long id, long bytes, long location) {
    if (!dead && (!controls.isEmpty() || !write(label, id, bytes, location))) {
      controls.add(new Control(label, id, bytes, location));
      peers.markBacklogged(this);
    }
  }

  /** Returns whether any went. */
  boolean flushControls() {
    boolean moved = false;
    for (Control next = controls.peek();
        next != null && write(next.label(), next.id(), next.bytes(), next.location());
        next = controls.peek()) {
      controls.remove();
      moved = true;
    }
    return moved;
  }

  void dropControls() {
    controls.clear();
  }

  private boolean write(int label, long id, long bytes, long location) {
    if (link.reserve(0) < 0) {
      return false;
    }
    long header = link.outgoingHeader();
    Raw.setLong(header + Frame.ID, id);
    Raw.setLong(header + Frame.BYTES, bytes);
    Raw.setLong(header + Frame.LOCATION, location);
    link.publish(label);
    return true;
  }
}
