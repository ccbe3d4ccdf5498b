package org.gamelan.window.active;

import org.gamelan.messaging.Context;
import org.gamelan.messaging.Task;
import org.jspecify.annotations.Nullable;

/**
 * The target's side of the {@linkplain Desk desks}. A desk opens for an origin that keeps waiting
 * for this rank, and closes when it has lain idle, so that other programs' polls pay nothing. No
 * origin depends on that: one that gets no answer sends a reminder to the server.
 */
final class Desks {
  private static final int BATCHES_BEFORE_OPENING = 8;
  private static final int IDLE_POLLS = 1000;

  /** The next batch of a busy origin comes within so many spins. */
  private static final int SPINS = 32;

  /** Then the polling thread gets back to its own business. */
  private static final int BATCHES_PER_POLL = 32;

  private final Context context;
  private final long address;
  private final Clerk clerk;
  private final @Nullable Attendant[] attendants;
  private volatile boolean stopped;

  // For the server's thread.
  private int lastOrigin;
  private int streak;

  /** The clerk must be used nowhere else. */
  Desks(Context context, long address, Clerk clerk) {
    this.context = context;
    this.address = address;
    this.clerk = clerk;
    this.attendants = new Attendant[context.size()];
  }

  /** Says that the server has carried out a batch. */
  void served(int origin) {
    streak = origin == lastOrigin ? streak + 1 : 1;
    lastOrigin = origin;
    if (streak == BATCHES_BEFORE_OPENING) {
      streak = 0;
      if (!context.engine().isCrowded() && context.peer(origin).memory() != null) {
        attendant(origin).open();
      }
    }
  }

  /** Returns once no batch of that origin's waits or is under way. */
  void remind(int origin) {
    attendant(origin).serve();
  }

  private Attendant attendant(int origin) {
    Attendant attendant = attendants[origin];
    if (attendant == null) {
      attendant = new Attendant(origin);
      attendants[origin] = attendant;
    }
    return attendant;
  }

  /** After this the desks are only read, since their memory goes back to the heap. */
  synchronized void stop() {
    stopped = true;
  }

  private final class Attendant extends Task {
    private final int origin;
    private final Desk desk;
    private int idlePolls;

    Attendant(int origin) {
      this.origin = origin;
      this.desk = Desk.of(address, origin);
    }

    void open() {
      if (isDone()) {
        idlePolls = 0;
        show(true);
        context.engine().start(this);
      }
    }

    private void show(boolean open) {
      synchronized (Desks.this) {
        if (!stopped) {
          desk.setOpen(open);
        }
      }
    }

    @Override
    protected Step advance() {
      if (desk.stateAcquire() > 0 && serve()) {
        idlePolls = 0;
        linger();
        return Step.MOVED;
      } else if (++idlePolls < IDLE_POLLS && !stopped) {
        return Step.STUCK;
      }
      show(false);
      return Step.FINISHED;
    }

    private void linger() {
      int spins = context.engine().maySpin() ? SPINS : 0;
      for (int batches = 1, idle = 0; batches < BATCHES_PER_POLL && idle < spins; idle++) {
        if (desk.stateAcquire() > 0 && serve()) {
          batches++;
          idle = 0;
        }
        Thread.onSpinWait();
      }
    }

    /** Returns whether there was a batch. */
    boolean serve() {
      synchronized (Desks.this) {
        long bytes = stopped ? 0 : desk.stateAcquire();
        if (bytes > 0) {
          desk.setStateRelease(clerk.serveAt(desk, origin, bytes) ? Desk.DONE : Desk.FAILED);
        }
        return bytes > 0;
      }
    }
  }
}
