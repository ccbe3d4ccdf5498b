package mpi;

/** An object that a program frees after its last use. */
public interface Freeable {
  void free() throws MPIException;
}
