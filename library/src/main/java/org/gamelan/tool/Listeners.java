package org.gamelan.tool;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.event.Event;
import org.gamelan.messaging.Trace;

/** The subscriptions of all the tools of one rank. The rank is traced only while there are any. */
final class Listeners implements Trace.Audience {
  private final LocalRank rank;
  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();

  @SuppressWarnings("ThreadLocalUsage") // One for each rank: a thread may act for several.
  private final ThreadLocal<Boolean> inListener = ThreadLocal.withInitial(() -> false);

  Listeners(LocalRank rank) {
    this.rank = rank;
  }

  synchronized void add(Subscription subscription) {
    subscriptions.add(subscription);
    rank.engine().trace().setAudience(this);
  }

  synchronized void remove(Subscription subscription) {
    subscriptions.remove(subscription);
    if (subscriptions.isEmpty()) {
      rank.engine().trace().setAudience(null);
    }
  }

  @Override
  public void hear(Event event) {
    if (inListener.get()) {
      subscriptions.forEach(subscription -> subscription.drop(event));
      return;
    }
    inListener.set(true);
    try {
      for (Subscription subscription : subscriptions) {
        Throwable thrown = subscription.deliver(event);
        if (thrown != null) {
          rank.warn("had a listener that threw " + thrown + ", and heard no more events.");
        }
      }
    } finally {
      inListener.set(false);
    }
  }

  @Override
  public Trace.Owner ownerOf(long context) {
    return rank.directory().ownerOf(context);
  }
}
