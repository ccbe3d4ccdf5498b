package mpi;

/** The version of the standard that is implemented. */
public final class Version {
  Version() {}

  public int getVersion() {
    return MPI.VERSION;
  }

  public int getSubVersion() {
    return MPI.SUBVERSION;
  }
}
