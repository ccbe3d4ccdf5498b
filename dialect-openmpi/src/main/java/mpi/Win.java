package mpi;

import java.nio.Buffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.gamelan.window.Window;
import org.jspecify.annotations.Nullable;

/** Memory that other ranks read and write. Its size and unit count elements of its buffer. */
public final class Win extends WinAccesses implements Freeable {
  public static final int WIN_NULL = 0;
  public static final int FLAVOR_PRIVATE = 0;
  public static final int FLAVOR_SHARED = 1;

  private static final Keyvals KEYS = new Keyvals("Win");

  private final @Nullable Buffer base;

  /** What the library was given for each attached buffer. */
  private final Map<Buffer, Object> attached = Collections.synchronizedMap(new IdentityHashMap<>());

  /** A window over the first {@code size} elements of a buffer ({@code MPI_Win_create}). */
  public Win(@Nullable Buffer base, int size, int dispUnit, @Nullable Info info, Comm comm)
      throws MPIException {
    super(comm.get(c -> WinMemory.window(c, base, size, dispUnit, Info.library(info))));
    this.base = base;
  }

  /**
   * A window over {@code base} if that has {@code size} elements, or else over a new buffer of its
   * type. {@code getAttr(MPI.WIN_BASE)} gives the one that is used ({@code MPI_Win_allocate},
   * {@code MPI_Win_allocate_shared}).
   */
  public Win(
      int size, int dispUnit, @Nullable Info info, Comm comm, @Nullable Buffer base, int flavor)
      throws MPIException {
    this(comm.<Buffer>get(_ -> WinMemory.withRoom(base, size, flavor)), size, dispUnit, info, comm);
  }

  /** {@code MPI_Win_create_dynamic}. */
  public Win(@Nullable Info info, Comm comm) throws MPIException {
    super(comm.get(c -> Window.dynamic(c, Info.library(info))));
    this.base = null;
  }

  /**
   * Attaches the first {@code size} elements of a buffer ({@code MPI_Win_attach}). Displacements
   * count bytes: the first buffer starts at 0, and each later one at the next multiple of 8.
   */
  public void attach(Buffer base, int size) throws MPIException {
    run(w -> w.attach(attached.computeIfAbsent(base, _ -> WinMemory.firstOf(base, size))));
  }

  /** {@code MPI_Win_detach}. */
  public void detach(Buffer base) throws MPIException {
    run(w -> w.detach(Objects.requireNonNullElse(attached.remove(base), base)));
  }

  /** {@code MPI_Win_get_group}. */
  public Group getGroup() throws MPIException {
    return new Group(ask(Window::group));
  }

  /** {@code MPI_Win_set_errhandler}. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    run(_ -> handler = Objects.requireNonNull(errhandler, "errhandler"));
  }

  /** {@code MPI_Win_get_errhandler}. */
  public Errhandler getErrhandler() throws MPIException {
    return ask(_ -> handler);
  }

  /**
   * Ends the job, unless the handler is {@code ERRORS_RETURN} ({@code MPI_Win_call_errhandler}).
   */
  public void callErrhandler(int errorCode) throws MPIException {
    if (getErrhandler() != Errhandler.RETURN) {
      throw raise(DialectErrors.raisedByProgram(errorCode));
    }
  }

  /** {@code MPI_Win_create_keyval}. */
  public static int createKeyval() throws MPIException {
    return KEYS.create();
  }

  /** {@code MPI_Win_free_keyval}. */
  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> KEYS.free(keyval));
  }

  /** Stores a serialized copy ({@code MPI_Win_set_attr}). */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    run(w -> KEYS.set(w.attributes(), keyval, value));
  }

  /** The base is the window's buffer; its size and unit are in bytes ({@code MPI_Win_get_attr}). */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    return this.<@Nullable Object>ask(w -> attribute(w, keyval));
  }

  private @Nullable Object attribute(Window window, int keyval) {
    if (keyval == MPI.WIN_BASE) {
      return base;
    } else if (keyval == MPI.WIN_SIZE) {
      return Numbers.exact(window.bytes(window.rank()));
    } else if (keyval == MPI.WIN_DISP_UNIT) {
      return Numbers.exact(window.unit(window.rank()));
    }
    return KEYS.get(window.attributes(), keyval);
  }

  /** {@code MPI_Win_delete_attr}. */
  public void deleteAttr(int keyval) throws MPIException {
    run(w -> KEYS.delete(w.attributes(), keyval));
  }

  /** {@code MPI_Win_free}. */
  @Override
  public void free() throws MPIException {
    run(Window::close);
  }

  /** {@code MPI_Win_get_info}. */
  public Info getInfo() throws MPIException {
    return new Info(ask(Window::hints));
  }

  /** {@code MPI_Win_set_info}. */
  public void setInfo(Info info) throws MPIException {
    run(w -> w.setHints(Info.library(info)));
  }

  /** {@code MPI_Win_get_name}. */
  public String getName() throws MPIException {
    return ask(Window::name);
  }

  /** {@code MPI_Win_set_name}. */
  public void setName(String name) throws MPIException {
    run(w -> w.setName(name));
  }
}
