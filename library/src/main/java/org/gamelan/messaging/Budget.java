package org.gamelan.messaging;

/**
 * Bounds the data that waits for its receives. While the rank is over its limit, each peer that is
 * over its share may send only envelopes, so its later messages can still be matched.
 */
final class Budget {
  private static final long LEAST = 16 << 20;
  private static final long MOST = 256 << 20;

  /** About what the Java objects of one waiting message take. */
  private static final int PER_MESSAGE = 256;

  private final long limit;
  private final long share;
  private long total;

  Budget(int peers) {
    limit = Math.clamp(Runtime.getRuntime().maxMemory() / 2, LEAST, MOST);
    share = Math.max(2 * Sender.EAGER_LIMIT, limit / 4 / peers);
  }

  void charge(Arrival arrival) {
    boolean dataComes =
        Frame.kind(arrival.label) == Frame.WHOLE || Frame.has(arrival.label, Frame.EAGER);
    Peer peer = arrival.peer;
    long head = Math.min(Fragments.HEAD, arrival.length);
    arrival.charge = PER_MESSAGE + (dataComes ? arrival.length : head);
    total += arrival.charge;
    peer.unexpectedBytes += arrival.charge;
    if (total > limit && peer.unexpectedBytes > share && peer.throttledAt == 0) {
      peer.throttledAt = peer.unexpectedBytes;
      peer.control(Frame.THROTTLE, 0);
    }
  }

  /** Does nothing for a message that was not charged. */
  void refund(Arrival arrival) {
    Peer peer = arrival.peer;
    total -= arrival.charge;
    peer.unexpectedBytes -= arrival.charge;
    arrival.charge = 0;
    if (peer.throttledAt != 0 && (peer.unexpectedBytes <= peer.throttledAt / 2)) {
      peer.throttledAt = 0;
      peer.control(Frame.RESUME, 0);
    }
  }
}
