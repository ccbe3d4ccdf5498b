package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A thread that has parked in a wait. It is this object until anything moves for the thread. */
public final class Sleeper {
  private final Thread thread = Thread.currentThread();
  private final long since = System.nanoTime();
  private final Operation operation;
  volatile boolean asked;

  Sleeper(Operation operation) {
    this.operation = operation;
  }

  public Thread thread() {
    return thread;
  }

  /** When it parked, by {@link System#nanoTime}. */
  public long since() {
    return since;
  }

  /** Makes the thread try once more to do anything at all, which only it may be able to. */
  public void ask() {
    asked = true;
    LockSupport.unpark(thread);
  }

  /** Whether the thread has tried in vain since it was last asked. */
  public boolean hasAnswered() {
    return !asked;
  }

  /** What it waits for. Unsynchronized, so exact only while the rank stands still. */
  public List<Envelope> awaited() {
    var envelopes = new ArrayList<Envelope>();
    operation.listAwaited(envelopes);
    return envelopes;
  }
}
