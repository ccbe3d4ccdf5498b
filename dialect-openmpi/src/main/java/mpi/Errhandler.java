package mpi;

/** What a failed call does: it ends the job, or it throws {@link MPIException}. */
public final class Errhandler {
  static final Errhandler FATAL = new Errhandler();
  static final Errhandler ABORT = new Errhandler();
  static final Errhandler RETURN = new Errhandler();

  private Errhandler() {}
}
