package mpi;

import java.nio.Buffer;
import java.util.function.BiFunction;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** A holder for a message that a probe has set aside, so that no other receive can take it. */
public final class Message {
  private org.gamelan.communicator.@Nullable Message message;
  private Comm comm = MPI.COMM_WORLD;

  /** A holder with no message. */
  public Message() {}

  /** Whether no message is held. */
  public boolean isNull() {
    return message == null;
  }

  /** Whether the message is that of a probe of {@code MPI.PROC_NULL}. */
  public boolean isNoProc() {
    return message != null && message.status().source() == Mpi.PROC_NULL;
  }

  /** {@code MPI_Mprobe}. */
  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    return hold(comm.get(c -> c.claim(Numbers.source(source), Numbers.receiveTag(tag))), comm);
  }

  /** Null if there is no such message yet ({@code MPI_Improbe}). */
  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    return comm.get(c -> c.tryClaim(Numbers.source(source), Numbers.receiveTag(tag)))
        .map(found -> hold(found, comm))
        .orElse(null);
  }

  /** {@code MPI_Mrecv}. */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(take(buf, count, type, org.gamelan.communicator.Message::receive));
  }

  /** {@code MPI_Imrecv}. */
  public Request imRecv(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return imRecv((Object) buf, count, type);
  }

  /** {@code MPI_Imrecv} into any memory. */
  public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Request(
        take(buf, count, type, org.gamelan.communicator.Message::startReceive), comm);
  }

  private Status hold(org.gamelan.communicator.Message found, Comm from) {
    message = found;
    comm = from;
    return new Status(found.status());
  }

  private <T> T take(
      @Nullable Object buf,
      int count,
      Datatype type,
      BiFunction<org.gamelan.communicator.Message, Object, T> receive)
      throws MPIException {
    try {
      org.gamelan.communicator.Message held = message;
      if (held == null) {
        throw DialectErrors.noMessage();
      }
      Object data = Buffers.data(buf, count, type, Numbers.rankFromLibrary(held.status().source()));
      message = null;
      return receive.apply(held, data);
    } catch (MpiException e) {
      throw comm.raise(e);
    }
  }
}
