package org.gamelan.window;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.gamelan.attribute.Attributes;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.error.MpiException;
import org.gamelan.group.Group;
import org.gamelan.info.Info;
import org.gamelan.messaging.Ranks;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.window.access.AccessKind;
import org.gamelan.window.access.MemoryErrors;
import org.gamelan.window.access.Part;
import org.gamelan.window.core.Core;
import org.gamelan.window.core.Holdings;
import org.gamelan.window.core.Setup;
import org.gamelan.window.core.Shortcuts;
import org.gamelan.window.core.Target;
import org.jspecify.annotations.Nullable;

/**
 * Memory on each rank of a group that the others read and write without its owner's help ({@code
 * MPI_Win}). Making and closing a window are collective. Thread-safe. The memory model is {@code
 * MPI_WIN_UNIFIED}.
 *
 * {@snippet :
 * var cells = new double[100];
 * try (var window = Window.over(world, cells);
 *      var epoch = window.fenced()) {
 *   window.put(new double[] {1.5}, (world.rank() + 1) % world.size(), 7);
 * }
 * }
 */
public final class Window
    implements AccessCalls<Void>, AtomicCalls, EpochCalls, ErrorSource, AutoCloseable {
  private final Core core;
  private final Target[] targets;
  private final Flavor flavor;
  private final Hints hints;
  private final RequestedAccesses nonblocking = new RequestedAccesses(this);
  private final Attributes attributes = new Attributes(this);
  private volatile ErrorHandler errorHandler = ErrorHandler.THROW;
  private volatile String name = "";

  @SuppressWarnings("EnumOrdinal") // all ranks run the same library
  private Window(
      Communicator communicator,
      String call,
      Flavor flavor,
      Info given,
      Consumer<Holdings> memory) {
    this.hints = new Hints(given);
    this.core = Setup.create(communicator, call, flavor.ordinal(), given, memory);
    this.targets = core.targets();
    this.flavor = flavor;
  }

  /**
   * A window over all of a primitive array, an array of rows, a buffer, a segment or a {@code
   * Data}; null exposes nothing ({@code MPI_Win_create}). Displacements count its elements.
   */
  public static Window over(Communicator communicator, @Nullable Object memory) {
    return over(communicator, memory, Info.NONE);
  }

  /** Like {@link #over(Communicator, Object)}, with hints. */
  public static Window over(Communicator communicator, @Nullable Object memory, Info hints) {
    return new Window(
        communicator,
        "Window.over",
        Flavor.OVER,
        hints,
        own -> own.expose(Part.of(communicator.rank(), memory)));
  }

  /** A window over the first bytes of some memory, with displacements in units of so many bytes. */
  public static Window over(
      Communicator communicator, @Nullable Object memory, long bytes, long unit, Info hints) {
    return new Window(
        communicator,
        "Window.over",
        Flavor.OVER,
        hints,
        own -> own.expose(Part.of(communicator.rank(), memory, bytes, unit)));
  }

  /**
   * A window over so many new, zeroed items, which the ranks of this host reach with plain loads
   * and stores ({@code MPI_Win_allocate}). Displacements count items. Closing the window frees
   * them.
   */
  public static Window allocate(Communicator communicator, long count, Datatype type) {
    return allocate(communicator, count, type, Info.NONE);
  }

  /** Like {@link #allocate(Communicator, long, Datatype)}, with hints. */
  public static Window allocate(Communicator communicator, long count, Datatype type, Info hints) {
    return new Window(
        communicator, "Window.allocate", Flavor.ALLOCATED, hints, own -> own.allocate(count, type));
  }

  /**
   * Like {@link #allocate(Communicator, long, Datatype)} for ranks of one host, where each rank's
   * items follow those of the rank before ({@code MPI_Win_allocate_shared}).
   */
  public static Window allocateShared(Communicator communicator, long count, Datatype type) {
    return allocateShared(communicator, count, type, Info.NONE);
  }

  /** Like {@link #allocateShared(Communicator, long, Datatype)}, with hints. */
  public static Window allocateShared(
      Communicator communicator, long count, Datatype type, Info hints) {
    return new Window(
        communicator,
        "Window.allocateShared",
        Flavor.SHARED,
        hints,
        own -> own.allocateShared(communicator, count, type));
  }

  /** A window with no memory until some is attached ({@code MPI_Win_create_dynamic}). */
  public static Window dynamic(Communicator communicator) {
    return dynamic(communicator, Info.NONE);
  }

  /** Like {@link #dynamic(Communicator)}, with hints. */
  public static Window dynamic(Communicator communicator, Info hints) {
    return new Window(communicator, "Window.dynamic", Flavor.DYNAMIC, hints, Holdings::attachLater);
  }

  /**
   * Adds memory to this rank's part of a dynamic window ({@code MPI_Win_attach}).
   *
   * @return the displacement of its first byte, to tell the other ranks; displacements count bytes
   */
  public long attach(Object memory) {
    return ask("attach", () -> core.attachments().attach(memory));
  }

  /** Removes the very object that {@link #attach} was given ({@code MPI_Win_detach}). */
  public void detach(Object memory) {
    try {
      core.attachments().detach(memory);
    } catch (MpiException e) {
      throw report("detach", e);
    }
  }

  /** This rank's memory, if it came from the library ({@code MPI_WIN_BASE}). */
  public MemorySegment memory() {
    return memory(rank());
  }

  /**
   * The library's memory of any rank of this host, for loads and stores until the window is closed
   * ({@code MPI_Win_shared_query}). {@code PROC_NULL} gives the first that is not empty.
   */
  public MemorySegment memory(int rank) {
    return ask("memory", () -> core.map(rank));
  }

  /** The memory of all ranks of a window from {@code allocateShared}, as one segment. */
  public MemorySegment sharedMemory() {
    if (flavor != Flavor.SHARED) {
      throw report("sharedMemory", MemoryErrors.notShared());
    }
    return ask("sharedMemory", core::mapAll);
  }

  /** The size of a rank's window in bytes; 0 for a dynamic one ({@code MPI_WIN_SIZE}). */
  public long bytes(int rank) {
    return ask("bytes", () -> Math.max(0, core.target(rank).bounds().bytes()));
  }

  /** The bytes that a step of displacement stands for at a rank ({@code MPI_WIN_DISP_UNIT}). */
  public long unit(int rank) {
    return ask("unit", () -> core.target(rank).bounds().unit());
  }

  /** The window as a matrix on each rank, where it lies over arrays of equally long rows. */
  public Matrix matrix() {
    return new Matrix(this, Matrix.OWN_COLUMNS);
  }

  /** The window as a matrix on each rank, stored row by row with so many columns. */
  public Matrix matrix(int columns) {
    if (columns <= 0) {
      throw report("matrix", MatrixErrors.badColumns(columns));
    }
    return new Matrix(this, columns);
  }

  /**
   * The form of each access that returns a request. Completing it frees or fills the buffers; the
   * target's memory still needs a flush or the end of the epoch.
   */
  public AccessCalls<Request> nonblocking() {
    return nonblocking;
  }

  /** This process's rank in the window. */
  public int rank() {
    return core.rank();
  }

  /** The number of ranks. */
  public int size() {
    return core.group().size();
  }

  /** The ranks ({@code MPI_Win_get_group}). */
  public Group group() {
    return core.group();
  }

  /** How the window was made. */
  public Flavor flavor() {
    return flavor;
  }

  /** Values cached here ({@code MPI_Win_set_attr} and so on). */
  public Attributes attributes() {
    return attributes;
  }

  /** A copy of the hints in force ({@code MPI_Win_get_info}). */
  public Info hints() {
    return hints.toInfo();
  }

  /** Changes those of the given hints that can change ({@code MPI_Win_set_info}). */
  public void setHints(Info changes) {
    hints.change(changes);
  }

  /** A name of the user's; empty unless set ({@code MPI_Win_get_name}). */
  public String name() {
    return name;
  }

  /** {@code MPI_Win_set_name}. */
  public void setName(String name) {
    this.name = name.stripTrailing();
  }

  @Override
  public ErrorHandler errorHandler() {
    return errorHandler;
  }

  @Override
  public void setErrorHandler(ErrorHandler handler) {
    errorHandler = Objects.requireNonNull(handler, "handler");
  }

  @Override
  public void abort(int status, String reason) {
    core.local().abort(status, reason);
  }

  /** Whether the window has been closed. */
  public boolean isClosed() {
    return core.isClosed();
  }

  /**
   * Waits for every rank, and frees the window ({@code MPI_Win_free}). A second call does nothing.
   */
  @Override
  public void close() {
    try (var _ = core.begin("close", Ranks.UNDEFINED)) {
      core.close(attributes::deleteAll);
    } catch (MpiException e) {
      throw report("close", e);
    }
  }

  /**
   * Frees a window that is not from {@code allocateShared} without the other ranks, after a fault.
   *
   * @hidden
   */
  public void abandon() {
    core.abandon();
  }

  @Override
  @SuppressWarnings("NullAway") // Null is the only value of Void.
  public Void put(@Nullable Object origin, int target, long displacement) {
    return Shortcuts.copy(core, targets, origin, target, displacement, true)
        ? null
        : AccessCalls.super.put(origin, target, displacement);
  }

  @Override
  @SuppressWarnings("NullAway")
  public Void get(@Nullable Object result, int target, long displacement) {
    return Shortcuts.copy(core, targets, result, target, displacement, false)
        ? null
        : AccessCalls.super.get(result, target, displacement);
  }

  @Override
  @SuppressWarnings("NullAway")
  public Void accumulate(@Nullable Object origin, int target, long displacement, Op op) {
    return Shortcuts.accumulate(core, targets, origin, target, displacement, op)
        ? null
        : AccessCalls.super.accumulate(origin, target, displacement, op);
  }

  @Override
  public void flush(int target) {
    if (!Shortcuts.flush(core, targets, target)) {
      EpochCalls.super.flush(target);
    }
  }

  @Override
  @SuppressWarnings({"exports", "NullAway"}) // Null is the only value of Void.
  public Void access(
      AccessKind kind,
      @Nullable Object origin,
      @Nullable Object result,
      int target,
      long displacement,
      long count,
      @Nullable Datatype type,
      Op op) {
    try {
      core.access(kind, origin, result, target, displacement, count, type, op, false);
      return null;
    } catch (MpiException e) {
      throw report(kind.call(), e);
    }
  }

  @Override
  @SuppressWarnings("exports")
  public Core core() {
    return core;
  }

  @Override
  public MpiException report(String call, MpiException error) {
    MpiException placed =
        error.isPlaced() ? error : error.in(core.local().engine().worldRank(), call);
    callErrorHandler(placed);
    return placed;
  }

  <T> T ask(String call, Supplier<T> question) {
    try {
      return question.get();
    } catch (MpiException e) {
      throw report(call, e);
    }
  }
}
