package mpi;

import org.gamelan.communicator.Intercommunicator;

/** A communicator between two groups. */
public final class Intercomm extends Comm {
  Intercomm() {}

  @Override
  public Intercomm clone() {
    return Errors.unchecked(this::dup);
  }

  @Override
  public Intercomm dup() throws MPIException {
    return dupWithInfo(MPI.INFO_NULL);
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return startDuplicate(new Intercomm());
  }

  @Override
  public Intercomm dupWithInfo(Info info) throws MPIException {
    return duplicate(new Intercomm(), info);
  }

  /**
   * The link to the group that spawned this job. It {@link #isNull} if none did, or once it has
   * been freed ({@code MPI_Comm_get_parent}).
   */
  public static Intercomm getParent() throws MPIException {
    return Errors.get(World::parent);
  }

  /** {@code MPI_Comm_remote_size}. */
  public int getRemoteSize() throws MPIException {
    return get(c -> ((Intercommunicator) c).remoteSize());
  }

  /** {@code MPI_Comm_remote_group}. */
  public Group getRemoteGroup() throws MPIException {
    return new Group(get(c -> ((Intercommunicator) c).remoteGroup()));
  }

  /** {@code MPI_Intercomm_merge}. */
  public Intracomm merge(boolean high) throws MPIException {
    return create(new Intracomm(), c -> ((Intercommunicator) c).merge(high));
  }
}
