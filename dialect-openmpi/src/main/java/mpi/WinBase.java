package mpi;

import java.util.function.Consumer;
import java.util.function.Function;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.window.LockType;
import org.gamelan.window.Window;
import org.jspecify.annotations.Nullable;

/** The state and the epochs of a {@link Win}. Public only so that reflection can reach them. */
public abstract class WinBase extends Handled {
  private static final int ASSERTIONS =
      MPI.MODE_NOCHECK
          | MPI.MODE_NOPRECEDE
          | MPI.MODE_NOPUT
          | MPI.MODE_NOSTORE
          | MPI.MODE_NOSUCCEED;

  private final Window window;

  WinBase(Window window) {
    this.window = window;
  }

  /** {@code MPI_Win_fence}. */
  public void fence(int assertion) throws MPIException {
    run(assertion, (assertion & MPI.MODE_NOSUCCEED) == 0 ? Window::fence : Window::lastFence);
  }

  /** {@code MPI_Win_start}. */
  public void start(Group group, int assertion) throws MPIException {
    run(assertion, w -> w.start(Group.library(group)));
  }

  /** {@code MPI_Win_complete}. */
  public void complete() throws MPIException {
    run(Window::complete);
  }

  /** {@code MPI_Win_post}. */
  public void post(Group group, int assertion) throws MPIException {
    run(assertion, w -> w.post(Group.library(group)));
  }

  /** {@code MPI_Win_wait}. */
  public void waitFor() throws MPIException {
    run(Window::awaitOrigins);
  }

  /** {@code MPI_Win_test}. */
  public boolean test() throws MPIException {
    return ask(Window::testOrigins);
  }

  /** {@code MPI_Win_lock}. */
  public void lock(int lockType, int rank, int assertion) throws MPIException {
    run(assertion, w -> w.lock(lockType(lockType), Numbers.destination(rank)));
  }

  /** {@code MPI_Win_unlock}. */
  public void unlock(int rank) throws MPIException {
    run(w -> w.unlock(Numbers.destination(rank)));
  }

  /** {@code MPI_Win_lock_all}. */
  public void lockAll(int assertion) throws MPIException {
    run(assertion, Window::lockAll);
  }

  /** {@code MPI_Win_unlock_all}. */
  public void unlockAll() throws MPIException {
    run(Window::unlockAll);
  }

  /** {@code MPI_Win_sync}. */
  public void sync() throws MPIException {
    run(Window::sync);
  }

  /** {@code MPI_Win_flush}. */
  public void flush(int targetRank) throws MPIException {
    run(w -> w.flush(Numbers.destination(targetRank)));
  }

  /** {@code MPI_Win_flush_all}. */
  public void flushAll() throws MPIException {
    run(Window::flushAll);
  }

  /** {@code MPI_Win_flush_local}. */
  public void flushLocal(int targetRank) throws MPIException {
    run(w -> w.flushLocal(Numbers.destination(targetRank)));
  }

  /** {@code MPI_Win_flush_local_all}. */
  public void flushLocalAll() throws MPIException {
    run(Window::flushLocalAll);
  }

  private static LockType lockType(int number) {
    if (number != MPI.LOCK_EXCLUSIVE && number != MPI.LOCK_SHARED) {
      throw WinErrors.lockType(number);
    }
    return number == MPI.LOCK_EXCLUSIVE ? LockType.EXCLUSIVE : LockType.SHARED;
  }

  private void run(int assertion, Consumer<Window> call) throws MPIException {
    if ((assertion & ~ASSERTIONS) != 0) {
      throw raise(WinErrors.assertion(assertion));
    }
    run(call);
  }

  final void run(Consumer<Window> call) throws MPIException {
    try {
      call.accept(library());
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  final <T extends @Nullable Object> T ask(Function<Window, T> call) throws MPIException {
    try {
      return call.apply(library());
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  private Window library() {
    if (!World.LIFETIME.isRunning()) {
      throw World.LIFETIME.notRunning();
    } else if (window.isClosed()) {
      throw DialectErrors.freed(ErrorClass.WIN, "window");
    }
    return window;
  }
}
