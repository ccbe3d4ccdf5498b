package mpi;

import java.util.Map;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** This process's one MPI, from {@code MPI.Init} to {@code MPI.Finalize}. */
final class World {
  private static volatile @Nullable Mpi running;
  private static volatile @Nullable CallSite finalizedBy;
  private static volatile int rank = -1;
  private static volatile int threadLevel;
  private static volatile byte @Nullable [] attached;

  private World() {}

  static synchronized void start(int level) {
    if (hasStarted()) {
      throw hasFinished() ? notRunning() : DialectErrors.startedTwice();
    } else if (level < MPI.THREAD_SINGLE || level > MPI.THREAD_MULTIPLE) {
      throw DialectErrors.threadLevel(level);
    }
    Mpi mpi = Mpi.start();
    mpi.allowShortText();
    MPI.COMM_WORLD.communicator = mpi.world();
    MPI.COMM_SELF.communicator = mpi.self();
    threadLevel = level;
    running = mpi;
    rank = mpi.world().rank();
  }

  static synchronized void finish() {
    Mpi mpi = mpi();
    CallSite site = CallSite.current();
    mpi.closeTogether();
    finalizedBy = site;
    running = null;
  }

  static Mpi mpi() {
    Mpi mpi = running;
    if (mpi == null) {
      throw notRunning();
    }
    return mpi;
  }

  static MpiException notRunning() {
    CallSite finalize = finalizedBy;
    return finalize == null ? DialectErrors.notStarted() : DialectErrors.finished(finalize);
  }

  static boolean isRunning() {
    return running != null;
  }

  static boolean hasStarted() {
    return rank >= 0;
  }

  static boolean hasFinished() {
    return finalizedBy != null;
  }

  /** The rank in the world, which messages still name after the end. */
  static int rank() {
    return rank;
  }

  static int threadLevel() {
    if (!isRunning()) {
      throw notRunning();
    }
    return threadLevel;
  }

  static void attach(byte[] buffer) {
    mpi().bufferedSends().attach(buffer.length);
    attached = buffer;
  }

  static byte @Nullable [] detach() {
    byte[] buffer = attached;
    mpi().bufferedSends().detach();
    attached = null;
    return buffer;
  }

  /** The value of a predefined attribute of communicators; null for any other key. */
  static @Nullable Integer attribute(int key) {
    return Map.of(
            MPI.TAG_UB, Mpi.MAX_TAG,
            MPI.HOST, MPI.PROC_NULL,
            MPI.IO, MPI.ANY_SOURCE,
            MPI.WTIME_IS_GLOBAL, 0,
            MPI.APPNUM, mpi().programIndex(),
            MPI.LASTUSEDCODE, MPI.ERR_LASTCODE,
            MPI.UNIVERSE_SIZE, mpi().universeSize())
        .get(key);
  }

  /** The deed completes "rank R ...". */
  static void warn(String deed) {
    mpi().world().endpoint().local().warn(deed);
  }
}
