package org.gamelan.transport.wire;

import org.gamelan.os.Raw;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.PeerMemory;
import org.jspecify.annotations.Nullable;

/** A link over a network, whose frames are {@link WireFrame}s in this process's memory. */
public abstract class WireLink implements Link {
  protected final long process;
  protected final Doorbell doorbell;

  /** The address of the frame that {@link #peek} found. */
  protected long incoming;

  /** The address of the frame that {@link #reserve} found. */
  protected long outgoing;

  protected long framesOut;
  protected long framesIn;

  protected WireLink(long process, Doorbell doorbell) {
    this.process = process;
    this.doorbell = doorbell;
  }

  @Override
  public final long process() {
    return process;
  }

  @Override
  public final long outgoingHeader() {
    return outgoing + WireFrame.HEADER;
  }

  @Override
  public final long outgoingPayload() {
    return outgoing + WireFrame.PAYLOAD;
  }

  @Override
  public final long incomingHeader() {
    return incoming + WireFrame.HEADER;
  }

  @Override
  public final long incomingPayload() {
    return incoming + WireFrame.PAYLOAD;
  }

  @Override
  public final int incomingBytes() {
    return Raw.getInt(incoming + WireFrame.LENGTH);
  }

  @Override
  public final long incomingStream() {
    return 0;
  }

  @Override
  public final long framesOut() {
    return framesOut;
  }

  @Override
  public final long framesIn() {
    return framesIn;
  }

  @Override
  public final Doorbell doorbell() {
    return doorbell;
  }

  @Override
  public final @Nullable PeerMemory memory() {
    return null;
  }
}
