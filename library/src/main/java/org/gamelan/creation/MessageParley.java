package org.gamelan.creation;

import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.ObjectMessages;
import org.gamelan.endpoint.Sends;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;

/** A line between two leaders that can send each other messages already. */
class MessageParley implements Parley {
  private final Endpoint out;
  private final Endpoint in;
  private final int rank;
  private final int tag;

  /** The other leader has that rank in both endpoints. */
  MessageParley(Endpoint out, Endpoint in, int rank, int tag) {
    this.out = out;
    this.in = in;
    this.rank = rank;
    this.tag = tag;
  }

  @Override
  public final byte[] trade(byte[] own) {
    Request sent = Sends.start(out, own, rank, tag, SendMode.STANDARD);
    byte[] theirs = ObjectMessages.receive(in, byte[].class, rank, tag);
    sent.await();
    return theirs;
  }
}
