package org.gamelan.window.core;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.gamelan.collective.Team;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Datatype;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.event.CallKind;
import org.gamelan.group.Group;
import org.gamelan.messaging.CallSpan;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Trace;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.BasicReducer;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.AccessErrors;
import org.gamelan.window.access.AccessKind;
import org.gamelan.window.access.Accesses;
import org.gamelan.window.access.Attachments;
import org.gamelan.window.access.MemoryErrors;
import org.gamelan.window.access.Part;
import org.gamelan.window.active.RollCall;
import org.gamelan.window.active.Server;
import org.jspecify.annotations.Nullable;

/** One rank's part in one window. The errors that it throws name no rank or call yet. */
public final class Core {
  final Epochs epochs;
  final PlainRuns runs = new PlainRuns();

  final Engine engine;
  final Trace trace;

  /** For {@link Shortcuts}. Races are harmless. */
  @Nullable BasicReducer lastReducer;

  private final LocalRank local;
  private final Context context;

  private final Holdings holdings;
  private final @Nullable Server server;
  private final Group group;
  private final Team team;
  private final Accesses accesses;
  private final Handshakes handshakes;
  private final Fences fences;
  private boolean released;
  private final Locks locks;

  Core(
      LocalRank local,
      Context context,
      Group group,
      Holdings holdings,
      Target[] targets,
      @Nullable Server server,
      @Nullable RollCall rollCall) {
    this.local = local;
    this.context = context;
    this.engine = context.engine();
    this.trace = context.engine().trace();
    this.group = group;
    this.holdings = holdings;
    this.server = server;
    team = new Team(new Endpoint(local, context, _ -> {}), context, null);
    accesses = local.shared(Accesses.class, () -> new Accesses(local.engine().checks()));
    epochs = new Epochs(local.engine(), targets);
    handshakes = new Handshakes(context, epochs, group);
    locks = new Locks(epochs, handshakes);
    fences = new Fences(local.engine(), team, epochs.all, rollCall);
  }

  /** Does or starts an access. Returns what a request for it must wait for, if it is tracked. */
  public @Nullable Operation access(
      AccessKind kind,
      @Nullable Object origin,
      @Nullable Object result,
      int rank,
      long displacement,
      long count,
      @Nullable Datatype type,
      Op op,
      boolean tracked) {
    Target target = epochs.admit(rank);
    if (target == null) {
      return null;
    }
    Access access = accesses.current();
    try {
      access.begin(kind, op);
      access.bind(origin, result, target.bounds, displacement, count, type);
      return access.bytes() == 0 ? null : target.carryOut(access, tracked);
    } finally {
      access.release();
    }
  }

  /** Tells tools of a call that synchronizes. Close the result when the call ends. */
  public CallSpan begin(String call, int target) {
    return trace.begin(CallKind.WINDOW, call, context, target, Ranks.UNDEFINED, 0);
  }

  Access currentAccess() {
    return accesses.current();
  }

  public void flush(int rank, boolean atTarget) {
    Target target = epochs.admit(rank);
    if (target != null) {
      target.flush(atTarget);
    }
  }

  public void flushAll(boolean atTarget) {
    epochs.admit(Ranks.PROC_NULL);
    Target.flush(epochs.all, atTarget);
  }

  /** A program that polls its own memory calls this in its loop, so it serves, or gives way. */
  public void sync() {
    epochs.checkUsable();
    if (server != null || engine.isCrowded()) {
      engine.progress();
    }
    VarHandle.fullFence();
  }

  /** Completes every rank's accesses. */
  public void fence(boolean opensEpoch) {
    checkNoneOpen();
    epochs.setFenced(opensEpoch);
    fences.pass(false, () -> {});
  }

  /** Frees the window once every rank has come here, unless that has been done. */
  public void close(Runnable first) {
    if (epochs.isClosed()) {
      return;
    }
    checkNoneOpen();
    first.run();
    epochs.close();
    fences.pass(true, this::release);
  }

  /**
   * Frees a window that a death or a revocation keeps from being closed. Unless faults are
   * tolerated, others may be working in its memory, and so it stays.
   */
  public void abandon() {
    if (!released && engine.faults().areTolerated()) {
      epochs.close();
      release();
    }
  }

  private void release() {
    released = true;
    team.close();
    if (server != null) {
      server.stop();
    }
    Part part = holdings.part();
    try {
      if (part != null) {
        part.checkAlive();
      }
    } finally {
      holdings.release();
    }
  }

  private void checkNoneOpen() {
    epochs.checkUsable();
    if (epochs.isExplicit() || handshakes.isPosted()) {
      throw EpochErrors.stillOpen(
          epochs.isExplicit() ? locks.describeOpen() : EpochErrors.OPEN_POST);
    }
  }

  /** A rank's memory for loads and stores; for {@code PROC_NULL}, the first that is not empty. */
  public MemorySegment map(int rank) {
    Target target = epochs.target(rank);
    if (target == null) {
      target =
          epochs.all.stream()
              .filter(each -> each.bounds.bytes() != 0)
              .findFirst()
              .orElse(epochs.all.getFirst());
    }
    if (target.address == 0 && target.bounds.bytes() != 0) {
      throw MemoryErrors.notShareable(target.bounds.rank());
    }
    return holdings.view(target.address, target.bounds.bytes());
  }

  /** The memory of all ranks of a shared window. */
  public MemorySegment mapAll() {
    long bytes = epochs.all.stream().mapToLong(each -> each.bounds.bytes()).sum();
    return holdings.view(map(0).address(), bytes);
  }

  /** Every rank of the window, for {@link Shortcuts}. */
  public Target[] targets() {
    return epochs.all.toArray(new Target[0]);
  }

  /** A rank of the window, whatever the epoch. */
  public Target target(int rank) {
    Target target = epochs.target(rank);
    if (target == null) {
      throw AccessErrors.badRank(rank, group.size());
    }
    return target;
  }

  public Attachments attachments() {
    epochs.checkUsable();
    return holdings.attachments();
  }

  public boolean isClosed() {
    return epochs.isClosed();
  }

  public Locks locks() {
    return locks;
  }

  public Handshakes handshakes() {
    return handshakes;
  }

  public Group group() {
    return group;
  }

  public int rank() {
    return context.rank();
  }

  public LocalRank local() {
    return local;
  }
}
