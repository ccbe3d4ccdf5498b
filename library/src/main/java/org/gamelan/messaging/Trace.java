package org.gamelan.messaging;

import org.gamelan.event.CallKind;
import org.gamelan.event.Event;
import org.jspecify.annotations.Nullable;

/** Where a rank's calls and messages become events. Until a tool listens, each costs one test. */
public final class Trace {
  /**
   * Whose a context is.
   *
   * @param kind on whose behalf its messages travel
   */
  public record Owner(String name, long id, CallKind kind) {
    /** Of the library's own channels. */
    public static final Owner NOBODY = new Owner("", 0, CallKind.INTERNAL);
  }

  /** The rank's tools. They are called outside the engine's lock, and never throw. */
  public interface Audience {
    void hear(Event event);

    Owner ownerOf(long context);
  }

  final PerThread<HeardCall> innermost = new PerThread<>();

  private volatile @Nullable Audience audience;

  Trace() {}

  public boolean isOn() {
    return audience != null;
  }

  public void setAudience(@Nullable Audience audience) {
    this.audience = audience;
  }

  /** Begins a blocking call that has no one peer. Close the result when the call ends. */
  public CallSpan begin(CallKind kind, String call, @Nullable Context on) {
    return begin(kind, call, on, Ranks.UNDEFINED, Ranks.UNDEFINED, 0);
  }

  /** Begins a blocking call. Close the result when the call ends. */
  public CallSpan begin(
      CallKind kind, String call, @Nullable Context on, int peer, int tag, long bytes) {
    Audience now = audience;
    return now == null
        ? CallSpan.UNHEARD
        : new HeardCall(this, now, kind, call, on).begin(peer, tag, bytes);
  }

  /** Passes a program's wish on to its tools. */
  public void profilingLevel(int level) {
    Audience now = audience;
    if (now != null) {
      now.hear(new Event.ProfilingLevel(System.nanoTime(), level));
    }
  }

  void sent(long context, int destination, Peer peer, int tag, long bytes) {
    Audience now = audience;
    if (now != null) {
      Owner owner = now.ownerOf(context);
      var traffic =
          new Event.Traffic(
              owner.name(),
              owner.id(),
              destination,
              (int) peer.process(),
              owner.kind() == CallKind.SEND ? tag : Ranks.UNDEFINED,
              bytes);
      now.hear(new Event.MessageSent(System.nanoTime(), owner.kind(), traffic));
    }
  }
}
