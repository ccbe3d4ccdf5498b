package org.gamelan.messaging;

import org.jspecify.annotations.Nullable;

/**
 * A receive that a service keeps posted, on a tag that no ordinary receive asks for. It costs those
 * nothing, and is no wait of the program's. Give it to {@link Engine#listen}.
 */
public class Listener extends Receive {
  /** The watchers of a listener that is waiting. It has no others. */
  static final Watcher ARMED = new Watcher(() -> {}, null);

  final Runnable action;

  /** The next listener whose action is due. */
  @Nullable Listener next;

  /** The action runs outside the lock, on the thread that polled. It must not wait or throw. */
  public Listener(Runnable action) {
    this.action = action;
  }
}
