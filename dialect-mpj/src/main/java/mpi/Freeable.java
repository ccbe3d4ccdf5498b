package mpi;

/** What MPJ lets a program free. The garbage collector does that here. */
interface Freeable {
  void free() throws MPIException;
}
