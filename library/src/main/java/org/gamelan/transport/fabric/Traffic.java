package org.gamelan.transport.fabric;

import java.util.ArrayDeque;
import java.util.BitSet;
import org.gamelan.memory.BlockPool;
import org.gamelan.os.Raw;
import org.gamelan.transport.Loans;
import org.gamelan.transport.fabric.Packet.Errand;
import org.gamelan.transport.wire.WireFrame;
import org.jspecify.annotations.Nullable;

/**
 * The packets and loans of one rank on the carrier. Packets are probed for, and then received from
 * their sender: MPICH 5.0 over UCX never completes a receive for any source whose message was there
 * first. Memory and the cost of a poll do not grow with the job. Callers hold the carrier's
 * monitor.
 */
final class Traffic {
  private static final int PACKETS_TAG = 0;
  private static final int OFFERED_TAG = 1;
  private static final int ASKED_TAG = 2;

  /** Further packets stay in the carrier, which holds their senders back. */
  private static final int MOST_TAKEN_IN = 16;

  /** A carrier buffers without limit, so one packet in this many asks whether it has arrived. */
  private static final int PACKETS_PER_CONFIRMATION = 32;

  private static final int MOST_UNCONFIRMED = 2;
  private static final int MOST_SENDING = 128;

  /** The ranks that a packet has gone to or come from. */
  final BitSet acquainted = new BitSet();

  /** The ranks whose farewell has come. */
  final BitSet finalized = new BitSet();

  private final Carrier carrier;
  private final BlockPool blocks = new BlockPool();
  private final ArrayDeque<Packet> spare = new ArrayDeque<>();
  private final ArrayDeque<Packet> receiving = new ArrayDeque<>();
  private final ArrayDeque<Packet> arrived = new ArrayDeque<>();
  private final Requests requests;
  private final int[] sinceConfirmation;
  private final int[] unconfirmed;
  private int takenIn;
  private int sending;
  private int unread;

  Traffic(Carrier carrier) {
    this.carrier = carrier;
    requests = new Requests(carrier, this::done);
    sinceConfirmation = new int[carrier.size];
    unconfirmed = new int[carrier.size];
  }

  /** An empty packet for that rank, with at least that much room beside a frame's header. */
  Packet take(int rank, int blockBytes) {
    Packet packet = spare.isEmpty() ? new Packet() : spare.pop();
    packet.address = blocks.take(blockBytes);
    packet.blockBytes = blockBytes;
    packet.rank = rank;
    packet.start = Packet.FIRST_FRAME;
    packet.end = Packet.FIRST_FRAME;
    return packet;
  }

  private void give(Packet packet) {
    blocks.give(packet.address, packet.blockBytes);
    spare.push(packet);
  }

  boolean hasRoomTo(int rank) {
    return unconfirmed[rank] < MOST_UNCONFIRMED && sending < MOST_SENDING;
  }

  void send(Packet packet) {
    send(packet, packet.end, ++sinceConfirmation[packet.rank] == PACKETS_PER_CONFIRMATION);
  }

  /** Sends a packet with no frames. Once a confirmed one is done, all before it have arrived. */
  void sign(int rank, int sign, boolean confirmed) {
    send(take(rank, 0), sign, confirmed);
  }

  private void send(Packet packet, int firstWord, boolean confirmed) {
    Raw.setLong(packet.address, firstWord);
    long request = carrier.send(packet.address, packet.end, packet.rank, PACKETS_TAG, confirmed);
    requests.add(packet, confirmed ? Errand.SENDING_CONFIRMED : Errand.SENDING, request);
    acquainted.set(packet.rank);
    sending++;
    if (confirmed) {
      sinceConfirmation[packet.rank] = 0;
      unconfirmed[packet.rank]++;
    }
  }

  /** The notice of a loan, with a payload of that length. */
  Packet notice(int rank, long word, int label, int payload) {
    Packet notice = take(rank, payload);
    WireFrame.describe(notice.address, word, label, payload);
    notice.start = 0;
    notice.end = WireFrame.bytes(payload);
    return notice;
  }

  /** Begins one end of a loan. The notice arrives when that is done. */
  void move(Errand errand, Loans.Kind kind, long address, long bytes, Packet notice) {
    requests.add(
        notice,
        errand,
        errand == Errand.LENDING
            ? carrier.send(address, bytes, notice.rank, tagOf(kind), true)
            : carrier.receive(address, bytes, notice.rank, tagOf(kind)));
  }

  static int tagOf(Loans.Kind kind) {
    return kind == Loans.Kind.OFFERED ? OFFERED_TAG : ASKED_TAG;
  }

  /** Lets the carrier work. It takes in one packet at most, whose reader may be waiting for it. */
  void poll() {
    requests.test();
    long bytes = takenIn < MOST_TAKEN_IN ? carrier.probe(PACKETS_TAG) : -1;
    if (bytes >= 0) {
      Packet packet = take(carrier.source(), (int) Math.max(0, bytes - BlockPool.HEADROOM));
      packet.errand = Errand.RECEIVING;
      packet.request = carrier.receive(packet.address, bytes, packet.rank, PACKETS_TAG);
      receiving.add(packet);
      takenIn++;
    }
    Packet first = receiving.peek();
    if (first != null && carrier.test(first.request)) {
      receiving.remove();

      first.end = (int) Raw.getLong(first.address);
      acquainted.set(first.rank);
      if (first.end == Packet.FAREWELL) {
        finalized.set(first.rank);
      }
      arrive(first);
    }
  }

  private void done(Packet packet) {
    if (packet.isNotice()) {
      arrive(packet);
      return;
    } else if (packet.errand == Errand.SENDING_CONFIRMED) {
      unconfirmed[packet.rank]--;
    }
    sending--;
    give(packet);
  }

  private void arrive(Packet packet) {
    arrived.add(packet);
    unread++;
  }

  /** The next packet or notice. It is the caller's until it {@link #hasRead} it. */
  @Nullable Packet next() {
    return arrived.poll();
  }

  void hasRead(Packet packet) {
    unread--;
    if (packet.errand == Errand.RECEIVING) {
      takenIn--;
    }
    give(packet);
  }

  boolean hasUnread() {
    return unread > 0;
  }

  boolean isSending() {
    return sending > 0;
  }

  boolean isBusy() {
    return !requests.all().isEmpty() || !receiving.isEmpty();
  }

  boolean isDoing(Errand errand) {
    return requests.all().stream().anyMatch(packet -> packet.errand == errand);
  }

  /** Withdraws the receives into the program's memory that no loan has matched. */
  void cancelCollecting() {
    requests.all().stream()
        .filter(packet -> packet.errand == Errand.COLLECTING)
        .forEach(packet -> carrier.cancel(packet.request));
  }
}
