package mpi;

import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.request.SendMode;
import org.jspecify.annotations.Nullable;

/**
 * A communicator. A buffer is an array of the datatype's elements, an offset in those elements, and
 * a count of items.
 */
public class Comm {
  /** The same as {@link #Group}. */
  public Group group = new Group(null);

  /** Null before MPI starts, and at a rank that is not a member. */
  private @Nullable Communicator communicator;

  /** The line whose {@code Create} left this rank out. */
  private @Nullable String excludedAt;

  private int rank = Numbers.UNDEFINED;

  Comm() {}

  final void attach(Communicator library) {
    communicator = library;
    group = new Group(library.group());
    rank = library.rank();
  }

  final void leaveOutOf(Group members) {
    group = members;
    excludedAt = Errors.caller();
  }

  static <C extends Comm> C over(C comm, Communicator library) {
    comm.attach(library);
    return comm;
  }

  final Communicator library() {
    Communicator known = communicator;
    if (known == null || !World.LIFETIME.isRunning()) {
      throw Errors.raise(unusable());
    }
    return known;
  }

  private MpiException unusable() {
    if (!World.LIFETIME.isRunning()) {
      return World.LIFETIME.notRunning();
    }
    return excludedAt != null
        ? DialectErrors.notMember(excludedAt)
        : DialectErrors.missing(ErrorClass.COMM, "communicator");
  }

  /** It may be asked after {@code MPI.Finalize} too ({@code MPI_Comm_size}). */
  public int Size() throws MPIException {
    return Group().Size();
  }

  /**
   * {@code MPI.UNDEFINED} at a rank that {@code Create} left out. It may be asked after {@code
   * MPI.Finalize} too ({@code MPI_Comm_rank}).
   */
  public int Rank() throws MPIException {
    checkKnown();
    return rank;
  }

  /** {@code MPI_Comm_group}. */
  public Group Group() throws MPIException {
    checkKnown();
    return group;
  }

  private void checkKnown() {
    if (communicator == null && excludedAt == null) {
      throw Errors.raise(unusable());
    }
  }

  /** mpiJava's test for a rank that was left out, and for {@code MPI.COMM_NULL}. */
  public boolean Is_null() {
    return communicator == null;
  }

  /** {@code MPI_Comm_compare}. */
  public static int Compare(Comm comm1, Comm comm2) throws MPIException {
    return Numbers.fromLibrary(Errors.get(() -> comm1.library().compare(comm2.library())));
  }

  /** Predefined and null communicators stay as they are ({@code MPI_Comm_free}). */
  public void Free() throws MPIException {
    if (communicator != null
        && World.LIFETIME.isRunning()
        && this != MPI.COMM_WORLD
        && this != MPI.COMM_SELF) {
      communicator.close();
    }
  }

  /** {@code MPI_Comm_dup}. */
  @Override
  public Object clone() throws MPIException {
    return duplicateAs(new Comm());
  }

  final Comm duplicateAs(Comm blank) {
    return over(blank, Errors.get(() -> library().duplicate()));
  }

  /** {@code MPI_Comm_test_inter}. */
  public boolean Test_inter() throws MPIException {
    return this instanceof Intercomm;
  }

  /** This is the communicator that both leaders are in ({@code MPI_Intercomm_create}). */
  public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    return over(
        new Intercomm(),
        Errors.get(
            () ->
                Intercommunicator.create(
                    localComm.library(), localLeader, communicator, remoteLeader, tag)));
  }

  /** {@code MPI.CART}, {@code MPI.GRAPH} or {@code MPI.UNDEFINED} ({@code MPI_Topo_test}). */
  public int Topo_test() throws MPIException {
    return Numbers.UNDEFINED;
  }

  /** The Integer for {@code MPI.TAG_UB}, {@code HOST} or {@code IO} ({@code MPI_Comm_get_attr}). */
  public Object Attr_get(int keyval) throws MPIException {
    if (keyval == MPI.TAG_UB) {
      return Mpi.MAX_TAG;
    } else if (keyval == MPI.HOST) {
      return Numbers.PROC_NULL;
    } else if (keyval == MPI.IO) {
      return Rank();
    }
    throw Errors.raise(DialectErrors.noSuchKey(keyval));
  }

  /** Always an error, since this API cannot set attributes ({@code MPI_Comm_delete_attr}). */
  @SuppressWarnings("DoNotCallSuggester")
  public void Attr_delete(int keyval) throws MPIException {
    throw Errors.raise(DialectErrors.predefinedKey());
  }

  /** Ends the whole job with that exit status, or with 1 for 0 ({@code MPI_Abort}). */
  public void Abort(int errorcode) throws MPIException {
    Errors.get(World::mpi).world().abort(errorcode, "Abort was called at " + Errors.caller());
  }

  /** Returns without its receive up to 128 KiB ({@code MPI_Send}). */
  public void Send(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Messages.send(this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD);
  }

  /** Returns once a receive has matched it ({@code MPI_Ssend}). */
  public void Ssend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Messages.send(this, buf, offset, count, datatype, dest, tag, SendMode.SYNCHRONOUS);
  }

  /** Never waits ({@code MPI_Bsend}). */
  public void Bsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Messages.send(this, buf, offset, count, datatype, dest, tag, SendMode.BUFFERED);
  }

  /** For a receive that has been posted ({@code MPI_Rsend}). */
  public void Rsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Messages.send(this, buf, offset, count, datatype, dest, tag, SendMode.READY);
  }

  /** The array may be changed at once ({@code MPI_Isend}). */
  public Request Isend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return Messages.startSend(
        new Request(), this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD);
  }

  /** The array may be changed at once ({@code MPI_Issend}). */
  public Request Issend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return Messages.startSend(
        new Request(), this, buf, offset, count, datatype, dest, tag, SendMode.SYNCHRONOUS);
  }

  /** The array may be changed at once ({@code MPI_Ibsend}). */
  public Request Ibsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return Messages.startSend(
        new Request(), this, buf, offset, count, datatype, dest, tag, SendMode.BUFFERED);
  }

  /** The array may be changed at once ({@code MPI_Irsend}). */
  public Request Irsend(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return Messages.startSend(
        new Request(), this, buf, offset, count, datatype, dest, tag, SendMode.READY);
  }

  /** {@code MPI_Send_init}. */
  public Prequest Send_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        r ->
            Messages.startSend(
                r, this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD));
  }

  /** {@code MPI_Ssend_init}. */
  public Prequest Ssend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        r ->
            Messages.startSend(
                r, this, buf, offset, count, datatype, dest, tag, SendMode.SYNCHRONOUS));
  }

  /** {@code MPI_Bsend_init}. */
  public Prequest Bsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        r ->
            Messages.startSend(
                r, this, buf, offset, count, datatype, dest, tag, SendMode.BUFFERED));
  }

  /** {@code MPI_Rsend_init}. */
  public Prequest Rsend_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(
        r -> Messages.startSend(r, this, buf, offset, count, datatype, dest, tag, SendMode.READY));
  }

  /** {@code MPI_Recv}. */
  public Status Recv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    return Messages.receive(this, buf, offset, count, datatype, source, tag);
  }

  /** Objects are stored by the wait or the test that completes it ({@code MPI_Irecv}). */
  public Request Irecv(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    return Messages.startReceive(new Request(), this, buf, offset, count, datatype, source, tag);
  }

  /** {@code MPI_Recv_init}. */
  public Prequest Recv_init(
      @Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    return new Prequest(
        r -> Messages.startReceive(r, this, buf, offset, count, datatype, source, tag));
  }

  /** The two buffers may overlap ({@code MPI_Sendrecv}). */
  public Status Sendrecv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    return Messages.exchange(
        this,
        sendbuf,
        sendoffset,
        sendcount,
        sendtype,
        dest,
        sendtag,
        recvbuf,
        recvoffset,
        recvcount,
        recvtype,
        source,
        recvtag);
  }

  /** {@code MPI_Sendrecv_replace}. */
  public Status Sendrecv_replace(
      @Nullable Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return Sendrecv(
        buf, offset, count, datatype, dest, sendtag, buf, offset, count, datatype, source, recvtag);
  }

  /** {@code MPI_Probe}. */
  public Status Probe(int source, int tag) throws MPIException {
    return Messages.probe(this, source, tag, true).orElseThrow();
  }

  /** Null if no such message has arrived ({@code MPI_Iprobe}). */
  public @Nullable Status Iprobe(int source, int tag) throws MPIException {
    return Messages.probe(this, source, tag, false).orElse(null);
  }

  /** Objects take more than this says, since their size depends on them ({@code MPI_Pack_size}). */
  public int Pack_size(int incount, Datatype datatype) throws MPIException {
    return Packs.size(incount, datatype);
  }

  /** Returns the position after the data, where the buffer then ends ({@code MPI_Pack}). */
  public int Pack(
      Object inbuf, int offset, int incount, Datatype datatype, mpjbuf.Buffer outbuf, int position)
      throws MPIException {
    return Packs.pack(inbuf, offset, incount, datatype, outbuf, position);
  }

  /** mpiJava's form of {@code MPI_Pack}. */
  public int Pack(
      Object inbuf, int offset, int incount, Datatype datatype, byte[] outbuf, int position)
      throws MPIException {
    return Packs.pack(inbuf, offset, incount, datatype, outbuf, position);
  }

  /** Returns the position after the data ({@code MPI_Unpack}). */
  public int Unpack(
      mpjbuf.Buffer inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype)
      throws MPIException {
    return Packs.unpack(Packs.contents(inbuf), position, outbuf, offset, outcount, datatype);
  }

  /** mpiJava's form of {@code MPI_Unpack}. */
  public int Unpack(
      byte[] inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype)
      throws MPIException {
    return Packs.unpack(inbuf, position, outbuf, offset, outcount, datatype);
  }
}
