package org.gamelan.transport.fabric;

import java.util.ArrayDeque;
import org.gamelan.os.Raw;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Loans;
import org.gamelan.transport.Processes;
import org.gamelan.transport.fabric.Packet.Errand;
import org.gamelan.transport.wire.WireFrame;
import org.gamelan.transport.wire.WireLink;
import org.jspecify.annotations.Nullable;

/**
 * Frames to and from one process, in packets. A frame goes at once, unless the other end is behind:
 * then many go in one packet.
 */
final class FabricLink extends WireLink implements Loans {
  /** A long message goes in packets of this size, so that its two copies overlap the transfer. */
  private static final int WORTH_A_PACKET = 2 * LARGEST_PAYLOAD;

  private final FabricNetwork network;
  private final Carrier carrier;
  private final Traffic traffic;
  private final int rank;
  private final ArrayDeque<Packet> inbox = new ArrayDeque<>(2);
  private @Nullable Packet outbox;
  private int granted;
  private int openLoans;
  private boolean peerHasFinalized;
  private long emptyAtPoll = -1;

  boolean accepted;
  boolean listedAsUnsent;

  FabricLink(
      FabricNetwork network, Carrier carrier, Traffic traffic, long process, Doorbell doorbell) {
    super(process, doorbell);
    this.network = network;
    this.carrier = carrier;
    this.traffic = traffic;
    this.rank = Processes.rank(process);
  }

  @Override
  public int reserve(int wanted) {
    granted = Math.min(wanted, LARGEST_PAYLOAD);
    if (outbox != null && !outbox.hasRoomFor(granted) && !flush()) {
      return -1;
    }
    Packet packet = outbox();
    outgoing = packet.address + packet.end;
    return granted;
  }

  private Packet outbox() {
    if (outbox == null) {
      synchronized (carrier) {
        outbox = traffic.take(rank, Packet.LARGEST_BLOCK);
      }
    }
    return outbox;
  }

  @Override
  public void publish(int label) {
    add(label, 0);
  }

  @Override
  public void publishWithMore(int label) {
    add(label, WORTH_A_PACKET);
  }

  private void add(int label, int mayWaitBelow) {
    framesOut++;
    WireFrame.stamp(outgoing, label, granted);
    Packet packet = outbox();
    packet.end += WireFrame.bytes(granted);
    if (packet.end < mayWaitBelow || !flush()) {
      network.noteUnsent(this);
    }
  }

  /** Returns false if the frames must wait for the other end. */
  boolean flush() {
    if (outbox == null || outbox.end == Packet.FIRST_FRAME) {
      return true;
    }
    synchronized (carrier) {
      if (!traffic.hasRoomTo(rank)) {
        traffic.poll();
      }
      if (!traffic.hasRoomTo(rank)) {
        return false;
      }
      traffic.send(outbox);
    }
    outbox = null;
    return true;
  }

  /** Sends what waits and drops what has come. The caller holds the carrier's monitor. */
  void close() {
    if (outbox != null && outbox.end > Packet.FIRST_FRAME) {
      traffic.send(outbox);
      outbox = null;
    }
    while (!inbox.isEmpty()) {
      traffic.hasRead(inbox.remove());
    }
  }

  @Override
  public Loans loans() {
    return this;
  }

  @Override
  public void lend(Kind kind, long address, long bytes, long word, int label) {
    // Both notices count as frames from here, so a loan under way never passes for a deadlock.
    framesOut += 2;
    move(Errand.LENDING, kind, address, bytes, word, label);
  }

  @Override
  public void collect(Kind kind, long address, long bytes, long word, int label) {
    move(Errand.COLLECTING, kind, address, bytes, word, label);
  }

  @Override
  public void collectInNotice(int bytes, long word, int label) {
    move(Errand.STAGING, Kind.OFFERED, 0, bytes, word, label);
  }

  private void move(Errand errand, Kind kind, long address, long bytes, long word, int label) {
    boolean staged = errand == Errand.STAGING;
    openLoans++;
    synchronized (carrier) {
      Packet notice = traffic.notice(rank, word, label, staged ? (int) bytes : 0);
      traffic.move(
          errand, kind, staged ? notice.address + WireFrame.PAYLOAD : address, bytes, notice);
    }
  }

  /** Takes what has arrived. Returns whether it holds frames; if not, it is still the caller's. */
  boolean take(Packet packet) {
    boolean hasFrames = packet.end > packet.start;
    if (hasFrames) {
      inbox.add(packet);
    }
    openLoans -= packet.isNotice() ? 1 : 0;
    peerHasFinalized |= packet.end == Packet.FAREWELL;
    if (peerHasFinalized && openLoans == 0) {
      doorbell.setClosed();
    }
    return hasFrames;
  }

  @Override
  public int peek() {
    if (inbox.isEmpty()) {
      // Who looks twice between two polls is waiting for this link alone.
      if (emptyAtPoll == network.polls()) {
        network.poll();
      }
      if (inbox.isEmpty()) {
        emptyAtPoll = network.polls();
        return -1;
      }
    }
    Packet packet = inbox.element();
    incoming = packet.address + packet.start;
    return Raw.getInt(incoming + WireFrame.LABEL);
  }

  @Override
  public void consume() {
    framesIn++;
    Packet packet = inbox.element();
    packet.start += WireFrame.bytes(incomingBytes());
    if (packet.start == packet.end) {
      inbox.remove();
      synchronized (carrier) {
        traffic.hasRead(packet);
      }
    }
  }
}
