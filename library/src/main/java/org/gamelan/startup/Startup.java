package org.gamelan.startup;

import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ObjIntConsumer;
import org.gamelan.collective.Team;
import org.gamelan.collective.call.Kind;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.communicator.Port;
import org.gamelan.creation.OtherJobs;
import org.gamelan.diagnosis.Diagnosis;
import org.gamelan.diagnosis.Reports;
import org.gamelan.dynamic.Spawner;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.MpiException;
import org.gamelan.group.Group;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.profile.Recording;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Processes;
import org.gamelan.transport.shm.ThreadHost;
import org.jspecify.annotations.Nullable;

/** A rank that has joined its job, with the two communicators that it starts with. */
public final class Startup {
  private static final long RENEWAL_SALT = 0x72656e65_77616c21L;
  private static final long FINALE_SALT = 0x66696e61_6c697a65L;

  private final LocalRank local;
  private volatile Communicator world;
  private volatile Communicator self;
  private volatile @Nullable Intercommunicator parent;
  private final int programIndex;
  private final int universeSize;
  private final Runnable afterClose;
  private final Diagnosis diagnosis;
  private final LossWatch losses;
  private @Nullable Recording recording;

  Startup(
      Wiring wiring,
      long jobId,
      ObjIntConsumer<String> aborter,
      int programIndex,
      int universeSize,
      Reports reports,
      Runnable afterClose) {
    long me = wiring.routes().self();
    long[] processes = wiring.processes();
    var engine =
        new Engine(
            wiring.routes(),
            processes.length,
            wiring.ranksOnMachine(),
            wiring.losses().isTolerant());
    this.losses = wiring.losses();
    losses.serve(engine);
    this.local = new LocalRank(engine, jobId, aborter);
    local.provide(
        OtherJobs.class, new OtherJobs(local, losses, wiring.ranksOnMachine() < processes.length));
    local.provide(Spawner.class, new SideLaunchers(local));
    this.world = new Communicator(local, Context.deriveId(jobId, -1), Group.of(processes, me));
    this.self = new Communicator(local, Context.deriveId(jobId, me), Group.of(new long[] {me}, me));
    this.programIndex = programIndex;
    this.universeSize = universeSize;
    this.afterClose = afterClose;
    this.diagnosis = new Diagnosis(local, world.endpoint().context(), reports);
    nameWorld();
  }

  private void nameWorld() {
    world.setName("MPI_COMM_WORLD");
    self.setName("MPI_COMM_SELF");
  }

  /** Replaces the two communicators, which a finalize has ended while sessions kept the rank. */
  void renewWorld() {
    world = successor(world);
    self = successor(self);
    nameWorld();
  }

  private Communicator successor(Communicator old) {
    return new Communicator(
        local, Context.deriveId(old.endpoint().context().id(), RENEWAL_SALT), old.group());
  }

  /** Joins the job that a launcher started. Collective. */
  public static Startup launched(JobManager manager) {
    Setting.checkAll();
    long jobId = jobId(manager.jobName());
    ObjIntConsumer<String> aborter = (reason, status) -> manager.abort(status, reason);
    var startup =
        new Startup(
            Wiring.launched(manager, Processes.ofJob(jobId, manager.size()), aborter),
            jobId,
            aborter,
            manager.programIndex(),
            manager.universeSize(),
            manager,
            manager::finish);
    manager.answerWith(startup.diagnosis::standing);
    String order = System.getenv(Recording.VARIABLE);
    if (order != null) {
      startup.recording = Recording.start(order, startup.world);
    }
    if (manager.toleratesFaults()) {
      Context world = startup.world.endpoint().context();
      manager.whenRankDies(rank -> world.engine().died(world.process(rank)));
    }
    startup.local.provide(Spawner.class, manager.spawner());
    manager.takeParentPort().ifPresent(startup::meetParent);
    return startup;
  }

  /** The id of the job that has that {@link JobManager#jobName}. */
  public static long jobId(String jobName) {
    long jobId = 0;
    for (int i = 0; i < jobName.length(); i++) {
      jobId = Context.deriveId(jobId, jobName.charAt(i));
    }
    return jobId;
  }

  private void meetParent(String port) {
    Intercommunicator parents = Port.connect(world, port, 0);
    parents.setName("MPI_COMM_PARENT");
    parent = parents;
  }

  public Optional<Intercommunicator> parent() {
    return Optional.ofNullable(parent).filter(parents -> !parents.endpoint().isFreed());
  }

  /** A job of this process alone. */
  public static Startup alone() {
    Setting.checkAll();
    long jobId = newJobId();
    long[] job = Processes.ofJob(jobId, 1);
    return new Startup(
        Wiring.threads(new ThreadHost(job), 0, job, new LossWatch(Startup::abortAlone, false)),
        jobId,
        Startup::abortAlone,
        0,
        1,
        new Reports() {},
        () -> {});
  }

  private static void abortAlone(String reason, int status) {
    System.out.flush();
    System.err.println(
        "Rank 0 aborted with status " + status + (reason.isEmpty() ? "." : ": " + reason));
    System.err.flush();
    // An abort is a failure, whatever the low byte of its code.
    Runtime.getRuntime().halt((status & 0xff) == 0 ? 1 : status);
  }

  static long newJobId() {
    return Context.deriveId(System.nanoTime(), ThreadLocalRandom.current().nextLong());
  }

  /** Makes this thread the rank's main one. */
  public void begin(Object owner) {
    local.setOwner(owner);
    diagnosis.start();
  }

  public LocalRank local() {
    return local;
  }

  public Communicator world() {
    return world;
  }

  public Communicator self() {
    return self;
  }

  public int programIndex() {
    return programIndex;
  }

  public int universeSize() {
    return universeSize;
  }

  /**
   * The first step of finalizing. The attributes of {@link #self} go first, while MPI still works.
   *
   * @param together whether to wait for the other ranks to do the same
   */
  void leaveWorld(boolean together) {
    self.attributes().deleteAll();
    world.attributes().deleteAll();
    if (together) {
      awaitOthers();
    }
  }

  /** Leaves the job. */
  void close() {
    if (recording != null) {
      recording.stop();
    }
    boolean hasFailed = local.engine().stoppedBy() != null;
    closeEngine();
    try {
      if (!hasFailed && !local.engine().faults().haveHappened()) {
        diagnosis.reportLeftovers();
      }
    } finally {
      afterClose.run();
    }
  }

  void closeEngine() {
    boolean hasFailed = local.engine().stoppedBy() != null;
    try {
      local.engine().close();
    } finally {
      losses.stop();
      local.end(hasFailed);
    }
  }

  /**
   * A deadlock is not thrown here, where it would replace the exception that a {@code finally}
   * block is passing on. The launcher knows of it already.
   */
  private void awaitOthers() {
    Context context = world.endpoint().context().derive(FINALE_SALT);
    try {
      new Team(new Endpoint(local, context, _ -> {}), context, null)
          .blocking()
          .perform(Kind.BARRIER, null, null, null, null, 0);
    } catch (MpiException e) {
      if (!Diagnosis.isDeadlock(e.explanation()) && !local.engine().faults().haveHappened()) {
        throw e;
      }
    }
  }
}
