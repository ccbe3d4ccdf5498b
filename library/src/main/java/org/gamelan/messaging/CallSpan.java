package org.gamelan.messaging;

/** A blocking call from its beginning to its end, as the {@link Trace} sees it. */
public sealed class CallSpan implements AutoCloseable permits HeardCall {
  /** Any call that no tool listens to. */
  public static final CallSpan UNHEARD = new CallSpan();

  CallSpan() {}

  /** Says whom the call turned out to concern, and how much. */
  public void found(int peer, int tag, long bytes) {}

  /** Says that the call has seen a send or a receive end. Other operations tell nothing. */
  public void saw(Operation done) {}

  @Override
  public void close() {}
}
