package mpi;

import java.util.function.Consumer;
import java.util.function.Function;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.request.ValueRequest;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link Comm}. Its calls are spread over a chain of superclasses, one for each
 * subject. They are public only so that reflection can reach their methods.
 */
public abstract class CommBase extends Handled {
  /** Null before MPI starts, at a rank that is not a member, and once freed. */
  @Nullable Communicator communicator;

  /** The call that left this rank out. */
  @Nullable CallSite excludedBy;

  /** The {@code iDup} that makes this communicator, until its first use. */
  @Nullable ValueRequest<Communicator> duplication;

  CommBase() {}

  /** Whether this rank was left out of the communicator, or has freed it. */
  public final boolean isNull() {
    return communicator == null && duplication == null;
  }

  final Communicator library() {
    Communicator live = World.LIFETIME.isRunning() ? communicator : null;
    return live != null ? live : awaitDuplicate();
  }

  /** Throws, unless a duplication has yet to deliver this communicator. */
  private Communicator awaitDuplicate() {
    if (!World.LIFETIME.isRunning()) {
      throw World.LIFETIME.notRunning();
    } else if (duplication != null) {
      communicator = duplication.value();
      duplication = null;
      return communicator;
    }
    throw excludedBy != null
        ? DialectErrors.notMember(excludedBy)
        : DialectErrors.freed(ErrorClass.COMM, "communicator");
  }

  final <T extends @Nullable Object> T get(Function<Communicator, T> call) throws MPIException {
    try {
      return call.apply(library());
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  final void run(Consumer<Communicator> call) throws MPIException {
    try {
      call.accept(library());
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  final Request start(Function<Communicator, org.gamelan.request.Request> call)
      throws MPIException {
    return new Request(get(call), this);
  }

  /** A null communicator is no object to MPI, so the handler for such errors counts too. */
  @Override
  final MPIException raise(MpiException error) {
    boolean own = !isNull() || handler == Errhandler.RETURN;
    return Errors.raise(error, own ? handler : Errors.unattachedHandler());
  }
}
