package org.gamelan.messaging;

/** An operation that ends when someone says so. Until then it costs the rank's polls nothing. */
public final class Signal extends Task {
  private final Engine engine;

  /** An operation that has begun. */
  public Signal(Engine engine) {
    engine.checkUsable();
    this.engine = engine;
    begin();
    shared = true; // So that no waiter takes it on.
  }

  /** Ends it, and wakes whoever waits. Call it once. */
  public void give() {
    engine.finish(this, null);
    announce(engine);
  }

  @Override
  protected Step advance() {
    return Step.STUCK;
  }
}
