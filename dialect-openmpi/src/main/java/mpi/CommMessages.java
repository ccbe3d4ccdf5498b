package mpi;

import static mpi.Buffers.data;
import static mpi.Numbers.destination;
import static mpi.Numbers.receiveTag;

import org.gamelan.error.MpiException;
import org.gamelan.pack.Packing;
import org.gamelan.request.SendMode;
import org.jspecify.annotations.Nullable;

/** The point-to-point calls of a {@link Comm}. */
public abstract class CommMessages extends CommBase {
  CommMessages() {}

  /** {@code MPI_Send}. */
  public final void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    // No lambda and no Data, here and in recv, so that nothing is allocated.
    try {
      var items = Datatype.library(type);
      library().send(Buffers.memory(buf, type), count, items, destination(dest), tag);
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  /** {@code MPI_Recv}. */
  public final Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Status(receive(buf, count, type, source, tag));
  }

  /** Apart from {@link #recv}, so that the compiler inlines that and drops an unused status. */
  private org.gamelan.request.Status receive(
      @Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
    try {
      var items = Datatype.library(type);
      return library()
          .receive(
              Buffers.memory(buf, type), count, items, Numbers.source(source), receiveTag(tag));
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  /** {@code MPI_Bsend}. */
  public final void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(c -> c.send(data(buf, count, type, dest), destination(dest), tag, SendMode.BUFFERED));
  }

  /** {@code MPI_Ssend}. */
  public final void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(c -> c.send(data(buf, count, type, dest), destination(dest), tag, SendMode.SYNCHRONOUS));
  }

  /** {@code MPI_Rsend}. */
  public final void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(c -> c.send(data(buf, count, type, dest), destination(dest), tag, SendMode.READY));
  }

  /** {@code MPI_Sendrecv}. */
  public final Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    try {
      Object outgoing = data(sendbuf, sendcount, sendtype, dest);
      Object incoming = data(recvbuf, recvcount, recvtype, source);
      if (sendbuf == recvbuf) {
        outgoing = Packing.copyOf(outgoing);
      }
      return new Status(
          library()
              .sendReceive(
                  outgoing,
                  destination(dest),
                  sendtag,
                  incoming,
                  Numbers.source(source),
                  receiveTag(recvtag)));
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  /** {@code MPI_Sendrecv_replace}. */
  public final Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return new Status(
        get(
            c ->
                c.sendReceiveReplace(
                    data(buf, count, type),
                    destination(dest),
                    sendtag,
                    Numbers.source(source),
                    receiveTag(recvtag))));
  }

  /** {@code MPI_Isend}. */
  public final Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend(buf, count, type, dest, tag, SendMode.STANDARD);
  }

  /** {@code MPI_Ibsend}. */
  public final Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend(buf, count, type, dest, tag, SendMode.BUFFERED);
  }

  /** {@code MPI_Issend}. */
  public final Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
  }

  /** {@code MPI_Irsend}. */
  public final Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return startSend(buf, count, type, dest, tag, SendMode.READY);
  }

  /** {@code MPI_Irecv}. */
  public final Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return start(
        c ->
            c.nonblocking()
                .receive(data(buf, count, type, source), Numbers.source(source), receiveTag(tag)));
  }

  /** {@code MPI_Send_init}. */
  public final Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepareSend(buf, count, type, dest, tag, SendMode.STANDARD);
  }

  /** {@code MPI_Bsend_init}. */
  public final Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepareSend(buf, count, type, dest, tag, SendMode.BUFFERED);
  }

  /** {@code MPI_Ssend_init}. */
  public final Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepareSend(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
  }

  /** {@code MPI_Rsend_init}. */
  public final Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepareSend(buf, count, type, dest, tag, SendMode.READY);
  }

  /** {@code MPI_Recv_init}. */
  public final Prequest recvInit(
      @Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
    return new Prequest(
        get(
            c ->
                c.persistent()
                    .receive(
                        data(buf, count, type, source), Numbers.source(source), receiveTag(tag))),
        this);
  }

  /** {@code MPI_Probe}. */
  public final Status probe(int source, int tag) throws MPIException {
    return new Status(get(c -> c.probe(Numbers.source(source), receiveTag(tag))));
  }

  /** Null if there is no such message yet ({@code MPI_Iprobe}). */
  public final @Nullable Status iProbe(int source, int tag) throws MPIException {
    return Status.orNull(get(c -> c.tryProbe(Numbers.source(source), receiveTag(tag))));
  }

  /** Returns the position after the data, in bytes ({@code MPI_Pack}). */
  public final int pack(
      @Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
      throws MPIException {
    return get(_ -> (int) Packing.pack(data(inbuf, incount, type), outbuf, position));
  }

  /** Returns the position after the data, in bytes ({@code MPI_Unpack}). */
  public final int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
      throws MPIException {
    return get(_ -> (int) Packing.unpack(inbuf, position, data(outbuf, outcount, type)));
  }

  /** {@code MPI_Pack_size}. */
  public final int packSize(int incount, Datatype type) throws MPIException {
    return get(_ -> Numbers.exact(Packing.size(incount, Datatype.library(type))));
  }

  private Request startSend(
      @Nullable Object buf, int count, Datatype type, int dest, int tag, SendMode mode)
      throws MPIException {
    return start(
        c -> c.nonblocking().send(data(buf, count, type, dest), destination(dest), tag, mode));
  }

  private Prequest prepareSend(
      @Nullable Object buf, int count, Datatype type, int dest, int tag, SendMode mode)
      throws MPIException {
    return new Prequest(
        get(c -> c.persistent().send(data(buf, count, type, dest), destination(dest), tag, mode)),
        this);
  }
}
