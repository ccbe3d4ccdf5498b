package org.gamelan.messaging;

import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.jspecify.annotations.Nullable;

/** One round of reading frames and sending what waited. Runs under the engine's lock. */
final class Progress {
  /** Then the next peer gets its turn. */
  private static final int FRAMES_PER_TURN = 64;

  /** A peer that is only said to be dead may still be sending. */
  private static final int LAST_TURNS = 1 << 16;

  private final Peers peers;
  private final Sender sender;
  private final Receiver receiver;
  private final Deliveries deliveries;
  private final Notes notes;
  private final Bereavement bereavement;
  private int firstToPoll;

  Progress(
      Peers peers,
      Sender sender,
      Receiver receiver,
      Deliveries deliveries,
      Notes notes,
      Bereavement bereavement) {
    this.bereavement = bereavement;
    this.peers = peers;
    this.sender = sender;
    this.receiver = receiver;
    this.deliveries = deliveries;
    this.notes = notes;
  }

  /**
   * Returns whether anything moved. Once the awaited operation is done, only expected messages are
   * read: one that stays in its link until its receive is posted is copied once, not twice.
   */
  boolean poll(@Nullable Operation awaited, boolean owesWork) {
    boolean moved = owesWork && sender.advance();
    Peer[] senders = peers.senders();
    for (int i = 0, next = firstToPoll; i < senders.length; i++, next++) {
      if (next >= senders.length) {
        next = 0;
      }
      if (read(senders[next], awaited)) {
        moved = true;
        if (awaited != null && awaited.isDone()) {
          // Start elsewhere next time, so that a wildcard receive starves nobody.
          firstToPoll = next + 1;
          break;
        }
      }
    }
    return (owesWork && deliveries.advance()) || moved;
  }

  private boolean read(Peer peer, @Nullable Operation awaited) {
    Link link = peer.link;
    int label = link.peek();
    if (label < 0) {
      return false;
    }
    int frames = 0;
    boolean news = false;
    do {
      news |= label != Frame.NOTE;
      take(peer, label);
    } while (++frames < FRAMES_PER_TURN
        && (awaited == null || mayWaitForMore(awaited))
        && !receiver.shouldPause()
        && (label = link.peek()) >= 0);
    return readExpected(peer) || news;
  }

  /** Reads for as long as each frame is for the earliest receive. Returns whether any was. */
  boolean readExpected(Peer peer) {
    boolean any = false;
    while (!peer.dead && receiver.expectsNext(peer.link)) {
      take(peer, Frame.WHOLE);
      any = true;
    }
    return any;
  }

  private void take(Peer peer, int label) {
    dispatch(peer, peer.dead ? Frame.NOTHING : label);
    peer.link.consume();
  }

  /** A task with no receive left takes its next step first: it may post one, or end. */
  private boolean mayWaitForMore(Operation awaited) {
    return !awaited.isDone() && (receiver.isExpecting() || !(awaited instanceof Task));
  }

  private void dispatch(Peer peer, int label) {
    switch (Frame.kind(label)) {
      case Frame.WHOLE, Frame.OFFER -> receiver.onEnvelope(peer, label);
      case Frame.FRAGMENT, Frame.PUSHED, Frame.BROKEN -> deliveries.onData(peer, label);
      case Frame.ACCEPT, Frame.PULLED, Frame.CANCELLED ->
          sender.onReply(peer, label, peer.link.incomingHeader());
      case Frame.CANCEL -> receiver.onCancel(peer, Frame.id(peer.link.incomingHeader()));
      case Frame.THROTTLE -> peer.throttled = true;
      case Frame.RESUME -> peer.throttled = false;
      case Frame.TYPES -> deliveries.words.onFrame(peer.link);
      case Frame.NOTE -> notes.onPiece(peer);
      case Frame.REVOKE -> bereavement.onRevoke(peer, Frame.id(peer.link.incomingHeader()));
      case Frame.NUMBER -> peer.nextIncomingId = Frame.id(peer.link.incomingHeader());
      default -> {}
    }
  }

  /** Reads what a peer has sent so far. */
  void drain(Peer peer) {
    for (int turn = 0; turn < LAST_TURNS; turn++) {
      var _ = peers.senders();
      if (peer.link.peek() < 0) {
        return;
      }
      read(peer, null);
    }
  }

  /** Wakes the helper of each peer that we are stuck on, and gives up on those that have gone. */
  void chaseStalledPeers() {
    for (Peer peer : peers.all()) {
      if (peer.awaited > 0 || peer.hasBacklog()) {
        Doorbell doorbell = peer.doorbell();
        if (!doorbell.isClosed()) {
          if (!doorbell.isWaiting()) {
            doorbell.ring();
          }
        } else if (peer.link.peek() < 0) {
          sender.abandon(peer);
        }
      }
    }
  }

  /** Whether nothing that has started needs this rank any more. */
  boolean isIdle() {
    return sender.isIdle() && deliveries.isIdle();
  }

  /** Whether a peer may be waiting for something that only polling here will bring about. */
  boolean owesWork() {
    return sender.hasWork() || deliveries.hasWork() || !deliveries.isIdle();
  }
}
