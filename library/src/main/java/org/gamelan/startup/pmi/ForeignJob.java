package org.gamelan.startup.pmi;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.gamelan.diagnosis.Diagnosis;
import org.gamelan.dynamic.Spawner;
import org.gamelan.os.Os;
import org.gamelan.startup.JobManager;
import org.gamelan.startup.Residence;
import org.gamelan.transport.fabric.Fabric;

/**
 * A job under another launcher. Those print no reports, may take an exit without finalizing for
 * success, and let a process join only once. So the rank reports and aborts by itself, and does not
 * leave the job until its JVM exits.
 */
final class ForeignJob implements Membership {
  private static final long WATCH_NANOS = 200_000_000;

  /** Time for the launcher to pass a report on, which an abort could overtake. */
  private static final long REPORT_NANOS = 100_000_000;

  /** How long a failure that may follow from another waits for that other to end the job. */
  private static final long DEFERENCE_NANOS = 700_000_000;

  private final JobManager launcher;
  private final Object ending = new Object();
  private volatile boolean isRunning;
  private volatile String condemnation = "";
  private boolean hasCountedCores;

  private ForeignJob(JobManager launcher) {
    this.launcher = launcher;
  }

  /** Takes charge of a connection. The rank halts if the launcher's process on this host ends. */
  static ForeignJob over(JobManager launcher, Optional<ProcessHandle> daemon) {
    var job = new ForeignJob(launcher);
    Runtime.getRuntime().addShutdownHook(new Thread(job::atExit, "gamelan-exit"));
    daemon.ifPresent(
        process ->
            Thread.ofPlatform()
                .daemon()
                .name("gamelan-launcher-watch")
                .start(() -> haltWith(process)));
    return job;
  }

  private static void haltWith(ProcessHandle daemon) {
    while (daemon.isAlive()) {
      LockSupport.parkNanos(WATCH_NANOS);
    }
    throw Halt.orphaned();
  }

  @Override
  public void init() {
    isRunning = true;
  }

  @Override
  public int rank() {
    return launcher.rank();
  }

  @Override
  public int size() {
    return launcher.size();
  }

  @Override
  public String jobName() {
    return launcher.jobName();
  }

  @Override
  public int programIndex() {
    return launcher.programIndex();
  }

  @Override
  public int universeSize() {
    return launcher.universeSize();
  }

  @Override
  public Optional<Fabric> fabric() {
    return launcher.fabric();
  }

  @Override
  public synchronized List<String> exchange(String card) {
    if (!hasCountedCores) {
      hasCountedCores = true;
      SharedCores.count(launcher);
    }
    return launcher.exchange(card);
  }

  @Override
  public Spawner spawner() {
    return launcher.spawner();
  }

  @Override
  public Optional<String> takeParentPort() {
    return launcher.takeParentPort();
  }

  @Override
  public void barrier() {
    launcher.barrier();
  }

  @Override
  public void finish() {
    isRunning = false;
  }

  @Override
  public void condemn(String report) {
    condemnation = report;
  }

  @Override
  public void abort(int status, String reason) {
    end(status, "aborted with code " + status, reason);
  }

  @Override
  public void fail(String deed, String detail) {
    if (Diagnosis.mayBeConsequence(detail)) {
      LockSupport.parkNanos(rank() == 0 ? DEFERENCE_NANOS : 2 * DEFERENCE_NANOS);
    }
    end(1, deed, detail);
  }

  private void end(int status, String deed, String detail) {
    String headline = "rank " + rank() + " on " + Os.CURRENT.hostName() + " " + deed;
    synchronized (ending) {
      System.out.flush();
      System.err.println(("Gamelan: " + headline + ", so the job was ended.\n" + detail).strip());
      System.err.flush();
      LockSupport.parkNanos(REPORT_NANOS);
      launcher.abort((status & 0xff) == 0 ? 1 : status & 0xff, headline);
    }
  }

  private void atExit() {
    if ((isRunning || !condemnation.isEmpty()) && isSignalled()) {
      return; // Whoever sent it is ending the job.
    }
    for (boolean mayFinalize = true; isRunning && mayFinalize; mayFinalize = isFinalizing()) {
      LockSupport.parkNanos(WATCH_NANOS);
    }
    if (!condemnation.isEmpty()) {
      fail("was in a deadlock", condemnation);
    } else if (isRunning) {
      fail("exited without finalizing MPI", FINALIZE_ADVICE);
    } else {
      launcher.finish();
    }
  }

  /** The JVM exits on a thread that is named after the signal. */
  static boolean isSignalled() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().matches("SIG[A-Z]+ handler"));
  }

  /**
   * The program may finalize in a shutdown hook of its own, and sessions do so in the library's.
   */
  private static boolean isFinalizing() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(
            frame ->
                frame.getClassName().equals(Residence.class.getName())
                    && !frame.getMethodName().startsWith("open"));
  }
}
