package mpi;

import org.gamelan.communicator.Intercommunicator;

/** A communicator between two groups. */
public class Intercomm extends Comm {
  Intercomm() {}

  @Override
  public Object clone() throws MPIException {
    return duplicateAs(new Intercomm());
  }

  /** {@code MPI_Comm_remote_size}. */
  public int Remote_size() throws MPIException {
    return between().remoteSize();
  }

  /** {@code MPI_Comm_remote_group}. */
  public Group Remote_group() throws MPIException {
    return new Group(between().remoteGroup());
  }

  /** {@code MPI_Intercomm_merge}. */
  public Intracomm Merge(boolean high) throws MPIException {
    return over(new Intracomm(), Errors.get(() -> between().merge(high)));
  }

  private Intercommunicator between() {
    return (Intercommunicator) library();
  }
}
