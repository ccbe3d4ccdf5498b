package mpi;

/** A program's own reduction ({@code MPI_User_function}). */
public abstract class User_function {
  public User_function() {}

  /**
   * Computes {@code inoutvec = invec op inoutvec} for so many items, from the two offsets. The
   * arrays are of the send buffer's class, and {@code invec} comes from the lower ranks.
   */
  public abstract void Call(
      Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype)
      throws MPIException;
}
