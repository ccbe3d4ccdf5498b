package org.gamelan.messaging;

import org.gamelan.event.CallKind;
import org.gamelan.event.Event;
import org.jspecify.annotations.Nullable;

/** A call that a tool listens to. One inside another is silent, and may lend that its bytes. */
final class HeardCall extends CallSpan {
  private final PerThread.Slot<HeardCall> innermost;
  private final Trace.Audience audience;
  private final CallKind kind;
  private final String call;
  private final @Nullable Context context;
  private final @Nullable HeardCall outer;
  private Trace.Owner owner = Trace.Owner.NOBODY;
  private long began;
  private int peer;
  private int tag;
  private long bytes;
  private long innerBytes;
  private int operations;

  HeardCall(
      Trace trace, Trace.Audience audience, CallKind kind, String call, @Nullable Context context) {
    innermost = trace.innermost.own();
    this.audience = audience;
    this.kind = kind;
    this.call = call;
    this.context = context;
    outer = innermost.value;
  }

  HeardCall begin(int peer, int tag, long bytes) {
    found(peer, tag, bytes);
    innermost.value = this;
    if (outer == null) {
      if (context != null) {
        owner = audience.ownerOf(context.id());
      }
      began = System.nanoTime();
      audience.hear(new Event.CallBegun(began, kind, call, traffic()));
    }
    return this;
  }

  @Override
  public void found(int peer, int tag, long bytes) {
    this.peer = peer;
    this.tag = tag;
    this.bytes = bytes;
  }

  @Override
  public void saw(Operation done) {
    if (done.isDone() && !done.isCancelled()) {
      if (done instanceof Send send) {
        saw(send.context, send.destination, send.tag, send.cursor.size());
      } else if (done instanceof Receive receive) {
        saw(receive.context, receive.source, receive.tag, receive.bytes);
      }
    }
  }

  /** Several operations have no one peer; nor has one whose ranks are of another communicator. */
  private void saw(long in, int rank, int itsTag, long itsBytes) {
    long total = operations++ == 0 ? itsBytes : bytes + itsBytes;
    if (operations == 1 && context != null && (in == context.id() || kind != CallKind.WAIT)) {
      found(rank, itsTag, total);
    } else {
      found(Ranks.UNDEFINED, Ranks.UNDEFINED, total);
    }
  }

  @Override
  public void close() {
    if (bytes == 0) {
      bytes = innerBytes;
    }
    if (outer == null) {
      long now = System.nanoTime();
      audience.hear(new Event.CallEnded(now, kind, call, traffic(), now - began));
    } else {
      outer.innerBytes += bytes;
    }
    innermost.value = outer;
  }

  private Event.Traffic traffic() {
    int worldPeer =
        context != null && peer >= 0 && peer < context.size()
            ? (int) context.process(peer)
            : Ranks.UNDEFINED;
    return new Event.Traffic(owner.name(), owner.id(), peer, worldPeer, tag, bytes);
  }
}
