package org.gamelan.dialect;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * The MPI that a dialect keeps for its whole process, from an {@code Init} to a {@code Finalize}.
 * The dialect runs those one at a time; any thread may ask.
 *
 * @param <M> the library's {@code Mpi}, which lies above this package
 */
public final class Lifetime<M> {
  private final Supplier<MpiException> notStarted;
  private final Function<String, MpiException> finished;
  private volatile @Nullable M running;
  private volatile @Nullable String finalizer;
  private volatile int rank = -1;

  /** Takes the dialect's words for a call that comes too early, and for one that comes too late. */
  public Lifetime(Supplier<MpiException> notStarted, Function<String, MpiException> finished) {
    this.notStarted = notStarted;
    this.finished = finished;
  }

  public void begin(M mpi, int worldRank) {
    running = mpi;
    rank = worldRank;
  }

  /** Closes MPI, and remembers the place in the program that did so. */
  public void end(Consumer<M> close, String place) {
    close.accept(get());
    finalizer = place;
    running = null;
  }

  /** Throws unless MPI is running. */
  public M get() {
    M mpi = running;
    if (mpi == null) {
      throw notRunning();
    }
    return mpi;
  }

  public MpiException notRunning() {
    String place = finalizer;
    return place == null ? notStarted.get() : finished.apply(place);
  }

  public boolean isRunning() {
    return running != null;
  }

  public boolean hasStarted() {
    return rank >= 0;
  }

  public boolean hasFinished() {
    return finalizer != null;
  }

  /** The rank in the world, which messages still name after the end; negative before the start. */
  public int rank() {
    return rank;
  }
}
