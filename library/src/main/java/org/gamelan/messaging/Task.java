package org.gamelan.messaging;

import java.util.List;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * An operation that moves on only when it is polled: a collective's schedule, or a condition. Its
 * steps run outside the engine's lock, on one thread at a time, and may start other operations.
 */
public abstract non-sealed class Task extends Operation {
  /** What a poll achieved. */
  public enum Step {
    STUCK,
    MOVED,
    FINISHED
  }

  /** Whether any thread's progress drives this task, and not just the one that started it. */
  boolean shared;

  /** Does all that can be done without waiting. An {@link MpiException} fails the task. */
  protected abstract Step advance();

  /**
   * After a step that did not finish: an operation that must end before another can achieve
   * anything. Among many tasks, this one is not polled until then.
   */
  protected @Nullable Operation blocker() {
    return null;
  }

  /** Whether other threads may advance this task, so that a step should not spin. */
  protected final boolean isShared() {
    return shared;
  }

  @Override
  public @Nullable Thread owner() {
    return null;
  }

  @Override
  public void listAwaited(List<Envelope> envelopes) {}
}
