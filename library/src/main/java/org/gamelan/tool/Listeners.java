package org.gamelan.tool;

import java.util.Arrays;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.event.Event;
import org.gamelan.messaging.PerThread;
import org.gamelan.messaging.Trace;

/** The subscriptions of all the tools of one rank. The rank is traced only while there are any. */
final class Listeners implements Trace.Audience {
  private final LocalRank rank;
  private volatile Subscription[] subscriptions = {};

  /** The event whose listeners a thread is running. */
  private final PerThread<Event> current = new PerThread<>();

  Listeners(LocalRank rank) {
    this.rank = rank;
  }

  synchronized void add(Subscription subscription) {
    Subscription[] more = Arrays.copyOf(subscriptions, subscriptions.length + 1);
    more[more.length - 1] = subscription;
    subscriptions = more;
    rank.engine().trace().setAudience(this);
  }

  synchronized void remove(Subscription subscription) {
    subscriptions =
        Arrays.stream(subscriptions)
            .filter(other -> other != subscription)
            .toArray(Subscription[]::new);
    if (subscriptions.length == 0) {
      rank.engine().trace().setAudience(null);
    }
  }

  @Override
  public void hear(Event event) {
    PerThread.Slot<Event> own = current.own();
    if (own.value != null) {
      for (Subscription subscription : subscriptions) {
        subscription.drop(event);
      }
      return;
    }
    own.value = event;
    try {
      for (Subscription subscription : subscriptions) {
        Throwable thrown = subscription.deliver(event);
        if (thrown != null) {
          rank.warn("had a listener that threw " + thrown + ", and heard no more events.");
        }
      }
    } finally {
      own.value = null;
    }
  }

  @Override
  public Trace.Owner ownerOf(long context) {
    return rank.directory().ownerOf(context);
  }
}
