package org.gamelan.window.core;

import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Peer;
import org.gamelan.messaging.Task;
import org.gamelan.os.Raw;
import org.gamelan.transport.PeerMemory;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.AccessKind;
import org.gamelan.window.access.Bounds;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Updates;
import org.gamelan.window.active.Channel;
import org.gamelan.window.active.Desk;
import org.jspecify.annotations.Nullable;

/** One rank of a window, as this rank reaches it: with loads and stores, or through its server. */
public final class Target {
  final Bounds bounds;
  final int columns;
  final boolean noLocks;

  /** Where the target's memory is mapped here, or 0 if it is not. */
  final long address;

  /** That mapping, or this rank's own memory. */
  final Data memory;

  /** Whether accesses go through the target's server, or else to {@link #memory}. */
  final boolean served;

  final Channel channel;

  /** Where the desks of its origins are mapped here, or 0. */
  final long desks;

  /** How many open epochs, fences aside, admit accesses. {@link Epochs} guards the writes. */
  int epochs;

  private final Context context;
  private final Engine engine;
  private final @Nullable Control control;
  private final boolean takesRollCalls;
  private final @Nullable KernelRoute kernel;

  // Copies from the bounds, which save the shortest calls some dependent loads.
  private final long windowBytes;
  private final long unit;
  private final long lastDisplacement;
  private final int foreignBasics;

  /** Only this rank has its own memory, and only where the window is not dynamic. */
  Target(
      Context context,
      Card card,
      @Nullable Control control,
      long address,
      @Nullable Data own,
      boolean takesRollCalls) {
    this.bounds = card.bounds();
    this.columns = card.columns();
    this.noLocks = card.noLocks();
    this.address = address;
    this.memory =
        address == 0
            ? Objects.requireNonNullElse(own, Data.EMPTY)
            : Data.of(Raw.ALL.asSlice(address, bounds.bytes()));
    this.served = address == 0 && own == null;
    this.takesRollCalls = takesRollCalls;
    this.context = context;
    this.engine = context.engine();
    this.control = control;
    this.desks = control != null && Card.hasDesks(card.home(), context.size()) ? control.end() : 0;
    this.channel =
        new Channel(context, bounds.rank(), desks == 0 ? null : Desk.of(desks, context.rank()));
    Peer peer = context.peer(bounds.rank());
    PeerMemory peerMemory = control == null || card.home() != Card.ANYWHERE ? null : peer.memory();
    this.kernel =
        peerMemory == null
            ? null
            : new KernelRoute(peer, peerMemory, card.offset(), engine.isCrowded());
    this.windowBytes = bounds.bytes();
    this.unit = bounds.unit();
    this.lastDisplacement = windowBytes / unit;
    this.foreignBasics = ~bounds.element().holds();
  }

  public Bounds bounds() {
    return bounds;
  }

  /** The length of each row, if the memory is an array of equal rows; else 0. */
  public int columns() {
    return columns;
  }

  /** Whether it has an address or a channel: all do, but this rank over memory of its own. */
  boolean isPlainlyReached() {
    return address != 0 || served;
  }

  /** The control words of a target on this host. */
  Control control() {
    return Objects.requireNonNull(control);
  }

  /** The byte offset of a run of such elements, or -1 if the window has no such run. */
  long locate(long displacement, long bytes, int basics) {
    long offset = displacement * unit;
    boolean fits =
        displacement >= 0
            && displacement <= lastDisplacement
            && bytes <= windowBytes - offset
            && (basics & foreignBasics) == 0;
    return fits ? offset : -1;
  }

  /** Does or starts an access; see {@link Channel#start}. */
  @Nullable Operation carryOut(Access access, boolean tracked) {
    if (served) {
      return goesThroughKernel(access) ? null : channel.start(access, tracked);
    }
    AccessKind kind = access.kind();
    long bytes = access.bytes();
    if (address == 0 || kind.isAtomic() || bytes > Integer.MAX_VALUE || !access.isContiguous()) {
      carryOut(access, access.openThere(memory, access.offset()));
    } else if (kind == AccessKind.PUT) {
      access.origin.pack(address + access.firstByte(), (int) bytes);
    } else {
      access.result.unpack(address + access.firstByte(), (int) bytes);
    }
    return null;
  }

  private boolean goesThroughKernel(Access access) {
    if (kernel == null || !kernel.suits(access)) {
      return false;
    } else if (takesRollCalls) {
      // The target may still have orders of the last epoch to carry out.
      channel.flush(true);
    }
    return kernel.attempt(access);
  }

  private void carryOut(Access access, Cursor there) {
    switch (access.kind()) {
      case PUT -> Cursor.copy(access.origin, there, access.bytes());
      case GET -> Cursor.copy(there, access.result, access.bytes());
      case ACCUMULATE, GET_ACCUMULATE -> {
        Cursor result = access.kind().fetches() ? access.result : null;
        Updates.accumulate(
            control(),
            access.reducer(),
            access.origin,
            access.sent(),
            there,
            result,
            access.bytes());
      }
      case COMPARE_AND_SWAP ->
          Updates.compareAndSwap(
              control(),
              access.origin,
              access.expected(),
              there,
              access.result,
              access.cells.scratch);
    }
  }

  /** Completes the accesses so far at this origin, and if asked at the target. */
  void flush(boolean atTarget) {
    if (served) {
      channel.flush(atTarget);
      return;
    } else if (address == 0) {
      // A rank that polls its own memory is waiting for accesses that it has to serve.
      engine.progress();
    }
    if (atTarget) {
      VarHandle.fullFence();
    }
  }

  /** Flushes several targets at once. All are flushed even if one reports an error. */
  static void flush(List<Target> targets, boolean atTarget) {
    boolean anyServed = false;
    for (int i = 0; i < targets.size(); i++) {
      if (targets.get(i).served) {
        targets.get(i).channel.startFlush(atTarget);
        anyServed = true;
      }
    }
    if (anyServed) {
      forEach(
          targets,
          atTarget ? target -> target.channel.flush(true) : target -> target.channel.flush(false));
    }
    VarHandle.fullFence();
  }

  /** Sends the accesses so far with the mark of a roll call, unless this is the rank itself. */
  void mark(boolean closing) {
    if (served) {
      channel.mark(closing);
    }
  }

  /** Does something to every target, and then throws the first error. */
  static void forEach(List<Target> targets, Consumer<Target> action) {
    MpiException first = null;
    for (int i = 0; i < targets.size(); i++) {
      try {
        action.accept(targets.get(i));
      } catch (MpiException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  void lock(boolean exclusive) {
    if (control == null) {
      channel.lock(exclusive);
    } else if (!control.tryLock(exclusive)) {
      Task wait = control.waitForLock(exclusive, () -> engine.faults().obstacle(context, true));
      engine.run(wait);
      MpiException failure = wait.failure();
      if (failure != null) {
        throw failure;
      }
    }
  }

  /** Flushes, and releases the lock whatever comes of that. */
  void unlock(boolean exclusive) {
    if (control == null) {
      channel.unlock(exclusive);
      return;
    }
    try {
      channel.flush(true);
    } finally {
      control.unlock(exclusive);
    }
  }
}
