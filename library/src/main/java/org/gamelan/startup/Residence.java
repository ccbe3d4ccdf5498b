package org.gamelan.startup;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.gamelan.communicator.Communicator;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * A rank's stay in its job, which its world and its sessions share. The first of them joins the
 * job, and the last leaves it. Joining is collective and a session's start is not, so a process
 * that has had a session stays in a job of several until it exits.
 */
public final class Residence {
  /** The process's latest. Joining holds its monitor. */
  private static final AtomicReference<@Nullable Residence> OF_PROCESS = new AtomicReference<>();

  /** Of a rank that is a thread, and of the threads that it starts. */
  private static final InheritableThreadLocal<@Nullable Residence> OF_THREAD =
      new InheritableThreadLocal<>();

  private final Startup rank;
  private final boolean ownsProcess;
  private volatile @Nullable Object worldOwner;
  private boolean worldIsOpen;
  private boolean hadWorld;
  private int sessions;
  private boolean staysUntilExit;
  private boolean isExiting;
  private boolean hasLeft;

  private Residence(Startup rank, boolean ownsProcess) {
    this.rank = rank;
    this.ownsProcess = ownsProcess;
    rank.begin(this);
  }

  /** Opens the world of a rank that is this thread. */
  public static Residence openWorldOfThread(Startup rank) {
    var residence = new Residence(rank, false);
    OF_THREAD.set(residence);
    residence.openWorld();
    return residence;
  }

  /** Opens the process's world. If that is open already, the new one is another rank's. */
  public static Residence openWorld(Supplier<Startup> join) {
    synchronized (OF_PROCESS) {
      Residence known = OF_PROCESS.get();
      if (known == null || !known.openWorld()) {
        known = new Residence(join.get(), true);
        known.openWorld();
        OF_PROCESS.set(known);
      }
      return known;
    }
  }

  /** Opens a session of the calling thread's rank. */
  public static Residence openSession(Supplier<Startup> join) {
    Residence known = OF_THREAD.get();
    if (known != null) {
      if (!known.openSession()) {
        throw new MpiException(
            ErrorClass.SESSION,
            "this thread's rank has finalized, and a rank that is a thread cannot join again."
                + " Start its sessions before its Mpi is closed.");
      }
      return known;
    }
    synchronized (OF_PROCESS) {
      known = OF_PROCESS.get();
      if (known == null || !known.openSession()) {
        known = new Residence(join.get(), true);
        known.openSession();
        OF_PROCESS.set(known);
      }
      return known;
    }
  }

  /** Whether the calling thread's rank has opened its world, which may have closed since. */
  public static boolean hasOpenedWorld() {
    Residence known = OF_THREAD.get() == null ? OF_PROCESS.get() : OF_THREAD.get();
    return known != null && known.hadWorld();
  }

  /** The stay of a rank that has begun one. */
  public static Residence of(LocalRank local) {
    return (Residence) Objects.requireNonNull(local.owner());
  }

  public Startup rank() {
    return rank;
  }

  /** The object through which the user opened the latest world. */
  public @Nullable Object worldOwner() {
    return worldOwner;
  }

  /** Makes this thread the rank's main one. */
  public void beginWorld(Object owner) {
    worldOwner = owner;
    rank.begin(this);
  }

  private synchronized boolean hadWorld() {
    return hadWorld;
  }

  private synchronized boolean openWorld() {
    if (hasLeft || worldIsOpen) {
      return false;
    } else if (hadWorld) {
      rank.renewWorld();
    }
    worldIsOpen = true;
    hadWorld = true;
    return true;
  }

  private synchronized boolean openSession() {
    if (hasLeft) {
      return false;
    }
    if (ownsProcess && !staysUntilExit && rank.world().size() > 1) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::leaveAtExit, "gamelan-finalize"));
      staysUntilExit = true;
    }
    sessions++;
    return true;
  }

  /**
   * Ends the world, and leaves the job unless sessions need it.
   *
   * @param together whether to wait for the other ranks to do the same
   */
  public void closeWorld(boolean together) {
    Communicator world = rank.world();
    Communicator self = rank.self();
    try {
      rank.leaveWorld(together);
    } finally {
      if (!leaveIfUnusedAfter(() -> worldIsOpen = false)) {
        self.members().close();
        world.members().close();
      }
    }
  }

  public void closeSession() {
    leaveIfUnusedAfter(() -> sessions--);
  }

  /** Ends a rank whose program has returned, whatever sessions it has left open. */
  public void evict() {
    leaveIfUnusedAfter(
        () -> {
          if (sessions > 0) {
            rank.local().warn("never closed a session. Start each in a try-with-resources.");
          }
          sessions = 0;
        });
  }

  /** A process that exits with anything open has not finalized, which its launcher reports. */
  private void leaveAtExit() {
    try {
      leaveIfUnusedAfter(() -> isExiting = true);
    } catch (MpiException e) {
      rank.local().abort(1, e.in(rank.world().rank(), "finalize").toString());
    }
  }

  private boolean leaveIfUnusedAfter(Runnable change) {
    synchronized (this) {
      change.run();
      if (hasLeft || worldIsOpen || sessions > 0 || (staysUntilExit && !isExiting)) {
        return false;
      }
      hasLeft = true;
    }
    rank.close();
    return true;
  }
}
