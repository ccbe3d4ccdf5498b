package mpi;

/** A name for {@link MPI#Errorhandler_set}. Errors throw, whichever is set. */
public class Errhandler {
  Errhandler() {}
}
