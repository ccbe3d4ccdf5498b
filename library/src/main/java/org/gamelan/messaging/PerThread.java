package org.gamelan.messaging;

import org.jspecify.annotations.Nullable;

/**
 * A variable for each thread. Usually one thread makes all calls, and then this needs no lookup,
 * which a short job would also have to compile.
 *
 * @param <T> what the variable holds
 */
public final class PerThread<T> {
  /**
   * One thread's variable.
   *
   * @param <T> what it holds
   */
  public static final class Slot<T> {
    public @Nullable T value;
    private final Thread thread = Thread.currentThread();
  }

  @SuppressWarnings("ThreadLocalUsage") // One for each rank: a thread may act for several.
  private final ThreadLocal<@Nullable Slot<T>> slots = new ThreadLocal<>();

  /** Races are harmless. */
  private @Nullable Slot<T> last;

  /** The calling thread's. */
  public Slot<T> own() {
    Slot<T> slot = last;
    return slot != null && slot.thread == Thread.currentThread() ? slot : lookUp();
  }

  private Slot<T> lookUp() {
    Slot<T> slot = slots.get();
    if (slot == null) {
      slot = new Slot<>();
      slots.set(slot);
    }
    last = slot;
    return slot;
  }
}
