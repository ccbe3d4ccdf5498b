package org.gamelan;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gamelan.collective.call.ShortText;
import org.gamelan.communicator.BufferedSends;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.creation.HardwareSplits;
import org.gamelan.datatype.Blocks;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;
import org.gamelan.messaging.Ranks;
import org.gamelan.os.Os;
import org.gamelan.startup.JobManager;
import org.gamelan.startup.OwnLauncher;
import org.gamelan.startup.Residence;
import org.gamelan.startup.Startup;
import org.gamelan.startup.ThreadJob;
import org.gamelan.startup.pmi.LauncherConnection;
import org.jspecify.annotations.Nullable;

/**
 * One rank's MPI, from start to finalize. Any thread may make any call at any time ({@code
 * MPI_THREAD_MULTIPLE}).
 *
 * {@snippet :
 * try (var mpi = Mpi.start()) {
 *   var world = mpi.world();
 *   IO.println("rank " + world.rank() + " of " + world.size());
 * }
 * }
 */
public final class Mpi implements LocalCalls, AutoCloseable {
  /** As a source: a message from any rank ({@code MPI_ANY_SOURCE}). */
  public static final int ANY_SOURCE = Ranks.ANY_SOURCE;

  /** As a receive's tag: a message with any tag ({@code MPI_ANY_TAG}). */
  public static final int ANY_TAG = Ranks.ANY_TAG;

  /** As a source or destination: nobody. The call does nothing ({@code MPI_PROC_NULL}). */
  public static final int PROC_NULL = Ranks.PROC_NULL;

  /** As the root of a collective on an intercommunicator: this rank ({@code MPI_ROOT}). */
  public static final int ROOT = Ranks.ROOT;

  /** In place of a collective's buffer: the data is in the other one ({@code MPI_IN_PLACE}). */
  public static final Blocks IN_PLACE = Blocks.IN_PLACE;

  /** A count or a rank that does not exist ({@code MPI_UNDEFINED}). */
  public static final int UNDEFINED = Ranks.UNDEFINED;

  /** The largest tag ({@code MPI_TAG_UB}). */
  public static final int MAX_TAG = Integer.MAX_VALUE;

  /** The version of the standard, 5.0 ({@code MPI_Get_version}). */
  public static final int VERSION = 5;

  /** The second part of {@link #VERSION}. */
  public static final int SUBVERSION = 0;

  /** What each rank of {@link #run} does. */
  @FunctionalInterface
  public interface Program {
    void run(Communicator world) throws Exception;
  }

  /** What each rank of {@link #call} computes. */
  @FunctionalInterface
  public interface Computation<T extends @Nullable Object> {
    T compute(Communicator world) throws Exception;
  }

  private final Residence residence;
  private final Startup rank;
  private final Communicator world;
  private final Communicator self;
  private final Thread mainThread = Thread.currentThread();
  private final AtomicBoolean closing = new AtomicBoolean();
  private volatile boolean finalized;

  private Mpi(Residence residence) {
    this.residence = residence;
    rank = residence.rank();
    world = rank.world();
    self = rank.self();
  }

  private static Mpi over(Residence residence) {
    var mpi = new Mpi(residence);
    residence.beginWorld(mpi);
    return mpi;
  }

  /** Whether {@link #start} will join a launcher's job, or start one for {@code gamelan.np}. */
  public static boolean isLaunched() {
    return OwnLauncher.isUnderLauncher() || OwnLauncher.isWanted();
  }

  /**
   * Joins the launcher's job; with no launcher, this is a job of one rank ({@code MPI_Init}).
   *
   * <p>With {@code -Dgamelan.np=4} and no launcher, this call does not return: it runs the program
   * anew as four ranks, and exits with their status.
   */
  public static Mpi start() {
    return over(Residence.openWorld(Mpi::join));
  }

  /**
   * Whether {@link #start} has been called; it may have been closed since ({@code
   * MPI_Initialized}).
   */
  public static boolean hasStarted() {
    return Residence.hasOpenedWorld();
  }

  static Startup join() {
    if (OwnLauncher.isWanted()) {
      throw OwnLauncher.runJob();
    }
    Optional<JobManager> manager = LauncherConnection.join();
    return manager.isPresent() ? join(manager.get()) : Startup.alone();
  }

  private static Startup join(JobManager manager) {
    try {
      return Startup.launched(manager);
    } catch (MpiException e) {
      throw e.in(manager.rank(), "start");
    }
  }

  /**
   * Joins the job of that manager, with this thread as the rank.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Mpi start(JobManager manager) {
    return over(Residence.openWorldOfThread(join(manager)));
  }

  /**
   * Runs a program as this process's rank, between {@link #start()} and {@link #close}.
   *
   * @throws MpiException around a checked exception of the program; others pass as they are
   */
  public static void run(Program program) {
    try (var mpi = start()) {
      try {
        program.run(mpi.world());
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new MpiException(ErrorClass.OTHER, "rank " + mpi.world().rank() + " threw " + e, e);
      }
    }
  }

  /**
   * Runs a program on that many ranks, each a thread of this process, and waits for them.
   *
   * @throws MpiException the first failure of any rank, which also ends the others
   */
  public static void run(int ranks, Program program) {
    ThreadJob.run(
        ranks,
        rank -> {
          Mpi mpi = over(Residence.openWorldOfThread(rank));
          program.run(mpi.world());
          mpi.close();
          mpi.residence.evict();
        });
  }

  /** Like {@link #run(int, Program)}, and returns each rank's result, in rank order. */
  public static <T extends @Nullable Object> List<T> call(int ranks, Computation<T> computation) {
    @SuppressWarnings("unchecked")
    T[] results = (T[]) new Object[Math.clamp(ranks, 0, ThreadJob.MOST_RANKS)];
    run(ranks, world -> results[world.rank()] = computation.compute(world));
    return Collections.unmodifiableList(Arrays.asList(results));
  }

  /**
   * The {@code Mpi} of the rank that a communicator belongs to.
   *
   * @throws MpiException if the rank has only sessions
   */
  public static Mpi of(Communicator communicator) {
    if (Residence.of(communicator.endpoint().local()).worldOwner() instanceof Mpi mpi) {
      return mpi;
    }
    throw communicator.endpoint().report("Mpi.of", SessionErrors.noWorld());
  }

  /** All ranks of the job ({@code MPI_COMM_WORLD}). */
  public Communicator world() {
    return world;
  }

  /** This rank alone ({@code MPI_COMM_SELF}). Its handler gets the errors that have no object. */
  public Communicator self() {
    return self;
  }

  /**
   * The link to the group that spawned this job ({@code MPI_Comm_get_parent}). Empty if none did,
   * or once it has been closed or disconnected.
   */
  public Optional<Intercommunicator> parent() {
    return rank.parent();
  }

  @Override
  @SuppressWarnings("exports")
  public Endpoint endpoint() {
    return self.endpoint();
  }

  /** The room for this rank's buffered sends ({@code MPI_Buffer_attach} and so on). */
  public BufferedSends bufferedSends() {
    return new BufferedSends(self().endpoint(), rank.local().sendBuffer());
  }

  /**
   * Lets a broadcast of text be shorter at its root, with a warning.
   *
   * @hidden
   */
  public void allowShortText() {
    ShortText.of(rank.local()).allow();
  }

  /** Which of the launcher's programs this rank runs, from 0 ({@code MPI_APPNUM}). */
  public int programIndex() {
    return rank.programIndex();
  }

  /** How many ranks could usefully run ({@code MPI_UNIVERSE_SIZE}). */
  public int universeSize() {
    return rank.universeSize();
  }

  /** Whether this thread started the rank ({@code MPI_Is_thread_main}). */
  public boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  /** Whether {@link #close} has finished ({@code MPI_Finalized}). */
  public boolean isFinalized() {
    return finalized;
  }

  /** Seconds since some moment in the past ({@code MPI_Wtime}). */
  public static double time() {
    return System.nanoTime() * tick();
  }

  /** The unit in which {@link #time} counts, in seconds ({@code MPI_Wtick}). */
  public static double tick() {
    return 1e-9;
  }

  /** The name of this host ({@code MPI_Get_processor_name}). */
  public static String processorName() {
    return Os.CURRENT.hostName();
  }

  /**
   * For each kind of hardware, such as {@code hwloc://Core}, "true" if this thread may run on only
   * one of that kind, and otherwise "false" ({@code MPI_Get_hw_resource_info}).
   */
  public static Info hardware() {
    return HardwareSplits.resources();
  }

  /** This library's name and version ({@code MPI_Get_library_version}). */
  public static String libraryVersion() {
    return "Gamelan 0.1.0, MPI 5.0";
  }

  /**
   * Finalizes this rank ({@code MPI_Finalize}). What it has sent still arrives. It does not wait
   * for the other ranks to finalize, so an exception that ends a rank is reported at once.
   */
  @Override
  public void close() {
    close(false);
  }

  /** Like {@link #close}, but waits until every rank has called this, as the dialects do. */
  public void closeTogether() {
    close(true);
  }

  private void close(boolean together) {
    if (closing.compareAndSet(false, true)) {
      try {
        residence.closeWorld(together);
      } catch (MpiException e) {
        throw self().endpoint().report("finalize", e);
      } finally {
        finalized = true;
      }
    }
  }
}
