package org.gamelan.window;

import org.jspecify.annotations.Nullable;

/**
 * An open epoch, for try-with-resources. Closing it makes the call that ends the epoch. A program
 * that makes that call itself ignores this object.
 */
public final class Epoch implements AutoCloseable {
  private @Nullable Runnable end;

  Epoch(Runnable end) {
    this.end = end;
  }

  /** Ends the epoch, which completes its accesses. Closing it again does nothing. */
  @Override
  public void close() {
    Runnable ending = end;
    end = null;
    if (ending != null) {
      ending.run();
    }
  }
}
