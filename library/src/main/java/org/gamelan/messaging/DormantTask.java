package org.gamelan.messaging;

/** A task that has begun, but that no poll advances until some thread wakes it. */
public abstract class DormantTask extends Task {
  private final Engine engine;

  protected DormantTask(Engine engine) {
    this.engine = engine;
  }

  /** Makes the task one that is not done. */
  public final void beginDormant() {
    engine.checkUsable();
    begin();
    shared = true; // So that no waiter takes it on.
  }

  /**
   * Takes its first steps, and leaves the rest to any thread's progress. Once for each beginning.
   */
  public final void wake() {
    engine.wake(this);
  }
}
