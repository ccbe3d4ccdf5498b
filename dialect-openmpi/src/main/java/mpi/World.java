package mpi;

import java.util.Map;
import org.gamelan.Mpi;
import org.gamelan.dialect.Lifetime;
import org.jspecify.annotations.Nullable;

/** This process's one MPI, from {@code MPI.Init} to {@code MPI.Finalize}. */
final class World {
  static final Lifetime<Mpi> LIFETIME =
      new Lifetime<>(DialectErrors::notStarted, DialectErrors::finished);

  private static final Intercomm PARENT = new Intercomm();
  private static volatile int threadLevel;
  private static volatile byte @Nullable [] attached;

  private World() {}

  static synchronized void start(int level) {
    if (LIFETIME.hasStarted()) {
      throw LIFETIME.hasFinished() ? LIFETIME.notRunning() : DialectErrors.startedTwice();
    } else if (level < MPI.THREAD_SINGLE || level > MPI.THREAD_MULTIPLE) {
      throw DialectErrors.threadLevel(level);
    }
    Mpi mpi = Mpi.start();
    mpi.allowShortText();
    MPI.COMM_WORLD.communicator = mpi.world();
    MPI.COMM_SELF.communicator = mpi.self();
    PARENT.communicator = mpi.parent().orElse(null);
    threadLevel = level;
    LIFETIME.begin(mpi, mpi.world().rank());
  }

  static synchronized void finish() {
    LIFETIME.end(Mpi::closeTogether, CallSite.current().toString());
  }

  static Mpi mpi() {
    return LIFETIME.get();
  }

  static Intercomm parent() {
    var _ = mpi();
    return PARENT;
  }

  static int threadLevel() {
    if (!LIFETIME.isRunning()) {
      throw LIFETIME.notRunning();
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
