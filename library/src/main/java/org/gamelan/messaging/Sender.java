package org.gamelan.messaging;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.os.Raw;
import org.gamelan.transport.Link;
import org.gamelan.transport.Loans;
import org.jspecify.annotations.Nullable;

/** The sending half of the protocol that {@link Frame} describes. Runs under the engine's lock. */
final class Sender {
  /** A standard send up to this size needs no matching receive: working programs rely on that. */
  static final int EAGER_LIMIT = 128 * 1024;

  private final Peers peers;
  private final Completions completions;
  private final DirectCopy direct;
  private final Strays strays;
  private final QueueTable<Send> awaitingReply = new QueueTable<>();
  private long lastOfferedTo;

  Sender(Peers peers, Completions completions, DirectCopy direct, Strays strays) {
    this.strays = strays;
    this.peers = peers;
    this.completions = completions;
    this.direct = direct;
  }

  void start(Send send) {
    Peer peer = send.peer;
    send.cancelRequested = false;
    send.pinned = Location.NONE;
    if (Signatures.isMixed(send.signature)) {
      TypeWords.announce(peer, send.cursor, send.signature);
    }
    // Any other send is answered, and so fails or is cancelled.
    if (peer.doorbell().isClosed() && !send.synchronous && send.cursor.size() <= EAGER_LIMIT) {
      strays.add(send.envelope());
    }
    if (!peer.unsent.isEmpty() || !sendEnvelope(send)) {
      peer.unsent.add(send);
      peers.markBacklogged(peer);
    }
  }

  boolean hasWork() {
    return !peers.backlogged.isEmpty();
  }

  boolean isIdle() {
    return !hasWork() && awaitingReply.isEmpty();
  }

  void listAwaited(List<Envelope> envelopes) {
    awaitingReply.items().forEach(send -> send.listAwaited(envelopes));
  }

  /** Sends what there is room for. Returns whether anything went. */
  boolean advance() {
    boolean moved = false;
    List<Peer> backlogged = peers.backlogged;
    for (int i = backlogged.size() - 1; i >= 0; i--) {
      Peer peer = backlogged.get(i);
      moved |= advance(peer);
      if (!peer.hasBacklog()) {
        peer.listedAsBacklogged = false;
        backlogged.set(i, backlogged.getLast());
        backlogged.removeLast();
      }
    }
    return moved;
  }

  private boolean advance(Peer peer) {
    boolean moved = peer.flushControls();
    for (Send next = peer.unsent.peek();
        next != null && sendEnvelope(next);
        next = peer.unsent.peek()) {
      peer.unsent.remove();
      moved = true;
    }
    for (int left = peer.delivering.size(); left > 0; left--) {
      Send send = peer.delivering.remove();
      if (!send.claimOrWakeOwner()) {
        peer.delivering.add(send);
        continue;
      }
      long before = send.cursor.position();
      if (!deliver(send)) {
        peer.delivering.addFirst(send);
        return moved || send.cursor.position() != before;
      }
      moved = true;
    }
    return moved;
  }

  /** Returns false if there is no room for the message's first frame. */
  private boolean sendEnvelope(Send send) {
    Link link = send.peer.link;
    if (send.synchronous && !send.peer.announceId()) {
      return false;
    } else if (send.claimOrWakeOwner()) {
      int granted = FirstFrames.reserveWhole(send.peer, send.cursor, send.cursor.size());
      if (granted == send.cursor.size()) {
        sendWhole(send, link, granted);
        return true;
      } else if (granted == -1) {
        return false;
      }
    }
    return sendOffer(send, link);
  }

  private void sendWhole(Send send, Link link, int bytes) {
    try {
      FirstFrames.packOrSkip(link, send.cursor, bytes);
    } catch (MpiException e) {
      completions.fail(send, e);
      return;
    }
    FirstFrames.writeEnvelope(
        link, send.context, send.source, send.tag, send.signature, send.detail);
    if (send.synchronous) {
      link.publish(Frame.WHOLE | Frame.SYNCHRONOUS);
      assignId(send);
      track(send);
    } else {
      link.publish(Frame.WHOLE);
      completions.finish(send);
    }
  }

  private boolean sendOffer(Send send, Link link) {
    if (!send.peer.announceId() || link.reserve(Frame.OFFER_BYTES) < 0) {
      return false;
    }
    long size = send.cursor.size();
    boolean eager = size <= EAGER_LIMIT && !send.synchronous && !send.peer.throttled;
    send.pinned = direct.locateSource(send, eager);
    FirstFrames.writeEnvelope(
        link, send.context, send.source, send.tag, send.signature, send.detail);
    Raw.setLong(link.outgoingPayload() + Frame.OFFER_LENGTH, size);
    Raw.setLong(link.outgoingPayload() + Frame.OFFER_LOCATION, send.pinned);
    boolean busy = !awaitingReply.isEmpty() && send.peer.process() != lastOfferedTo;
    lastOfferedTo = send.peer.process();
    int label = Frame.OFFER | (send.attended ? Frame.ATTENDED : 0) | (busy ? Frame.BUSY : 0);
    assignId(send);
    if (eager && send.pinned != Location.NONE) {
      link.publish(label | Frame.EAGER);
      lend(send, Loans.Kind.OFFERED, size);
    } else if (eager) {
      link.publishWithMore(label | Frame.EAGER);
      startDelivery(send, size, Location.NONE);
    } else {
      track(send);
      if (send.pinned == Location.NONE && !send.peer.throttled && size > EAGER_LIMIT) {
        link.publishWithMore(label);
        Fragments.sendHead(send, link);
      } else {
        link.publish(label);
      }
    }
    return true;
  }

  private void lend(Send send, Loans.Kind kind, long bytes) {
    send.answered = true;
    send.awaitingPull = true;
    track(send);
    send.peer.loans().lend(kind, send.cursor.nativeAddress(), bytes, send.id, Frame.PULLED);
  }

  private static void assignId(Send send) {
    send.id = send.peer.nextOutgoingId++;
    send.answered = false;
    send.awaitingPull = false;
  }

  private void track(Send send) {
    awaitingReply.add(send.entry, send.peer.process(), send.id);
    send.peer.awaited++;
  }

  private void untrack(Send send) {
    if (send.entry.isQueued()) {
      awaitingReply.remove(send.entry);
      send.peer.awaited--;
    }
  }

  /** Handles a frame that the receiver of one of our messages sent. */
  void onReply(Peer peer, int label, long header) {
    Send send = awaitingReply.first(peer.process(), Frame.id(header));
    if (send == null) {
      return;
    }
    untrack(send);
    switch (Frame.kind(label)) {
      case Frame.ACCEPT -> {
        send.answered = true;
        send.awaitingPull = Frame.has(label, Frame.PULLING);
        if (send.awaitingPull) {
          track(send);
        }
        long bytes = Raw.getLong(header + Frame.BYTES);
        long location = Raw.getLong(header + Frame.LOCATION);
        if (location != Location.NONE && peer.memory() == null) {
          lend(send, Loans.Kind.ASKED, bytes);
        } else if (bytes > 0) {
          startDelivery(send, bytes, location);
        } else {
          finishIfSettled(send);
        }
      }
      case Frame.PULLED -> {
        send.awaitingPull = false;
        if (send.failure == null) {
          send.failure = DirectCopy.checkAlive(send.cursor);
        }
        finishIfSettled(send);
      }
      default -> {
        send.cancelled = true;
        finishIfSettled(send);
      }
    }
  }

  private void startDelivery(Send send, long bytes, long pushTo) {
    send.partEnd = Math.max(bytes, send.cursor.position());
    send.pushTo = pushTo;
    send.delivering = true;
    Peer peer = send.peer;
    if (!peer.delivering.isEmpty() || !send.claimOrWakeOwner() || !deliver(send)) {
      peer.delivering.add(send);
      peers.markBacklogged(peer);
    }
  }

  /** Delivers for one turn. Returns true when the sender's part is over. */
  private boolean deliver(Send send) {
    try {
      if (!(send.pushTo == Location.NONE ? Fragments.sendTurn(send) : push(send))) {
        return false;
      }
    } catch (MpiException e) {
      send.failure = e;
      send.peer.control(Frame.BROKEN, send.id);
    }
    send.delivering = false;
    finishIfSettled(send);
    return true;
  }

  private boolean push(Send send) {
    direct.pushSlice(send);
    if (send.cursor.position() < send.partEnd) {
      return false;
    }
    send.peer.control(Frame.PUSHED, send.id);
    return true;
  }

  private void finishIfSettled(Send send) {
    if (!send.delivering && !send.awaitingPull) {
      direct.unpin(send.pinned);
      completions.finish(send);
    }
  }

  /** Cancels a send that no receive has matched; the receiver decides if it has the envelope. */
  void cancel(Send send) {
    if (send.peer.unsent.remove(send)) {
      completions.cancel(send);
    } else if (send.entry.isQueued() && !send.answered) {
      send.cancelRequested = true;
      send.peer.control(Frame.CANCEL, send.id);
    }
  }

  /** Ends the sends to a peer that has finalized, and whose last frame has been read. */
  void abandon(Peer peer) {
    peer.dropControls();
    for (Send send : awaitingReply.items()) {
      if (send.peer == peer && !send.delivering) {
        abandon(send);
      }
    }
    for (Send send = next(peer); send != null; send = next(peer)) {
      abandon(send);
    }
  }

  /** Ends the sends that have an obstacle, and tells the receivers that have their envelopes. */
  void failAll(Function<Send, @Nullable MpiException> obstacles) {
    var open = new LinkedHashSet<>(awaitingReply.items());
    for (Peer peer : peers.backlogged) {
      open.addAll(peer.unsent);
      open.addAll(peer.delivering);
    }
    for (Send send : open) {
      MpiException obstacle = obstacles.apply(send);
      if (obstacle != null) {
        if (!send.peer.unsent.remove(send)) {
          long why =
              obstacle.errorClass() == ErrorClass.REVOKED ? Frame.BY_REVOCATION : Frame.BY_DEATH;
          send.peer.control(Frame.BROKEN, send.id, why, Location.NONE);
        }
        send.peer.delivering.remove(send);
        untrack(send);
        send.delivering = false;
        completions.fail(send, obstacle);
      }
    }
  }

  private static @Nullable Send next(Peer peer) {
    return peer.delivering.isEmpty() ? peer.unsent.poll() : peer.delivering.poll();
  }

  private void abandon(Send send) {
    untrack(send);
    send.delivering = false;
    direct.unpin(send.pinned);
    if (send.cancelRequested && !send.answered) {
      completions.cancel(send);
    } else {

      completions.fail(send, MessagingErrors.receiverFinalized(send));
    }
  }
}
