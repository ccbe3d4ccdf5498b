package mpi;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.DistributedGraph;
import org.gamelan.topology.Graph;
import org.jspecify.annotations.Nullable;

/** A group of ranks and a private space for their messages. */
public class Comm extends CommBufferForms implements Freeable, Cloneable {
  /** For {@link Intracomm#splitType}: the ranks that can share memory. */
  public static final int TYPE_SHARED = 0;

  private static final Keyvals KEYS = new Keyvals("Comm");

  private @Nullable Request request;

  Comm() {}

  /** The same as {@link #dup}. */
  @Override
  public Comm clone() {
    return Errors.unchecked(this::dup);
  }

  /** {@code MPI_Comm_dup}. */
  public Comm dup() throws MPIException {
    return dupWithInfo(MPI.INFO_NULL);
  }

  /** Complete the duplicate's {@link #getRequest} before using it ({@code MPI_Comm_idup}). */
  public Comm iDup() throws MPIException {
    return startDuplicate(new Comm());
  }

  /** {@code MPI_Comm_dup_with_info}. */
  public Comm dupWithInfo(Info info) throws MPIException {
    return duplicate(new Comm(), info);
  }

  /** The request of the {@link #iDup} that made this communicator; otherwise null. */
  public final @Nullable Request getRequest() {
    return request;
  }

  /** {@code MPI_Comm_size}. */
  public final int getSize() throws MPIException {
    return get(Communicator::size);
  }

  /** {@code MPI_Comm_rank}. */
  public final int getRank() throws MPIException {
    return get(Communicator::rank);
  }

  /** {@code MPI_Comm_group}. */
  public final Group getGroup() throws MPIException {
    return new Group(get(Communicator::group));
  }

  /** {@code MPI_Comm_test_inter}. */
  public final boolean isInter() throws MPIException {
    return get(c -> c instanceof Intercommunicator);
  }

  /** {@code MPI_Comm_compare}. */
  public static int compare(Comm comm1, Comm comm2) throws MPIException {
    return Numbers.fromLibrary(comm1.get(c -> c.compare(comm2.library())));
  }

  /** {@code MPI_Comm_free}. */
  @Override
  public final void free() throws MPIException {
    run(this::close);
  }

  /** Waits for all ranks, and frees the communicator ({@code MPI_Comm_disconnect}). */
  public final void disconnect() throws MPIException {
    run(
        c -> {
          c.disconnect();
          close(c);
        });
  }

  /** {@code MPI_Comm_set_info}. */
  public final void setInfo(Info info) throws MPIException {
    run(c -> c.setHints(Info.library(info)));
  }

  /** {@code MPI_Comm_get_info}. */
  public final Info getInfo() throws MPIException {
    return new Info(get(Communicator::hints));
  }

  /** {@code MPI_Comm_set_name}. */
  public final void setName(String name) throws MPIException {
    run(c -> c.setName(name));
  }

  /** {@code MPI_Comm_get_name}. */
  public final String getName() throws MPIException {
    return get(Communicator::name);
  }

  /** This communicator holds both leaders, and counts only there ({@code MPI_Intercomm_create}). */
  public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    return localComm.create(
        new Intercomm(),
        local ->
            Intercommunicator.create(
                local,
                localLeader,
                local.rank() == localLeader ? library() : null,
                remoteLeader,
                tag));
  }

  /**
   * {@code MPI.CART}, {@code GRAPH}, {@code DIST_GRAPH} or {@code UNDEFINED} ({@code
   * MPI_Topo_test}).
   */
  public final int getTopology() throws MPIException {
    return switch (get(c -> c)) {
      case Cartesian _ -> MPI.CART;
      case Graph _ -> MPI.GRAPH;
      case DistributedGraph _ -> MPI.DIST_GRAPH;
      default -> MPI.UNDEFINED;
    };
  }

  /** {@code MPI_Comm_create_keyval}. */
  public static int createKeyval() throws MPIException {
    return KEYS.create();
  }

  /** {@code MPI_Comm_free_keyval}. */
  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> KEYS.free(keyval));
  }

  /** Stores a serialized copy, which duplicates inherit ({@code MPI_Comm_set_attr}). */
  public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
    run(c -> KEYS.set(c.attributes(), keyval, value));
  }

  /** Null if there is none ({@code MPI_Comm_get_attr}). */
  public final @Nullable Object getAttr(int keyval) throws MPIException {
    Object predefined = this.<@Nullable Object>get(_ -> World.attribute(keyval));
    return predefined != null
        ? predefined
        : this.<@Nullable Object>get(c -> KEYS.get(c.attributes(), keyval));
  }

  /** {@code MPI_Comm_delete_attr}. */
  public final void deleteAttr(int keyval) throws MPIException {
    run(c -> KEYS.delete(c.attributes(), keyval));
  }

  /** Ends the whole job with that exit status ({@code MPI_Abort}). */
  public final void abort(int errorcode) throws MPIException {
    Errors.run(() -> World.mpi().world().abort(errorcode));
  }

  /** {@code MPI_Comm_set_errhandler}. */
  public final void setErrhandler(Errhandler errhandler) throws MPIException {
    run(_ -> handler = Objects.requireNonNull(errhandler, "errhandler"));
  }

  /** {@code MPI_Comm_get_errhandler}. */
  public final Errhandler getErrhandler() throws MPIException {
    return get(_ -> handler);
  }

  /**
   * Ends the job, unless the handler is {@code ERRORS_RETURN} ({@code MPI_Comm_call_errhandler}).
   */
  public void callErrhandler(int errorCode) throws MPIException {
    if (getErrhandler() != Errhandler.RETURN) {
      throw raise(DialectErrors.raisedByProgram(errorCode));
    }
  }

  /** Makes {@code child} stand for the communicator that a call makes from this one. */
  final <C extends Comm> C create(C child, UnaryOperator<Communicator> call) throws MPIException {
    return createIfMember(child, c -> Optional.of(call.apply(c)));
  }

  final <C extends Comm> C createIfMember(
      C child, Function<Communicator, Optional<? extends Communicator>> call) throws MPIException {
    child.communicator = get(call).orElse(null);
    child.excludedBy = child.isNull() ? CallSite.current() : null;
    child.handler = handler;
    return child;
  }

  final <C extends Comm> C duplicate(C child, Info info) throws MPIException {
    return create(child, c -> c.duplicate(Info.library(info)));
  }

  final <C extends Comm> C startDuplicate(C child) throws MPIException {
    child.duplication = get(c -> c.nonblocking().duplicate());
    child.handler = handler;
    ((Comm) child).request = new Request(child.duplication, this);
    return child;
  }

  private void close(Communicator live) {
    if (this == MPI.COMM_WORLD || this == MPI.COMM_SELF) {
      throw DialectErrors.predefined(ErrorClass.COMM, "communicator");
    }
    live.close();
    communicator = null;
  }
}
