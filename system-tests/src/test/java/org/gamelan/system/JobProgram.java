package org.gamelan.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.startup.JobManager;
import org.gamelan.startup.pmi.LauncherConnection;

/** A rank that talks to the launcher directly. Its first argument says what it does. */
final class JobProgram {
  private JobProgram() {}

  static void main(String[] arguments) throws Exception {
    boolean isOne = "1".equals(System.getenv("OMPI_COMM_WORLD_RANK"));
    switch (arguments[0]) {
      case "exchange" -> exchange();
      case "describe" -> describe();
      case "parent" -> startChild();
      case "child" -> IO.println("child launched: " + LauncherConnection.join().isPresent());
      case "throwEarly" -> throwBesideBusyThread();
      case "skipInit" -> {
        if (!isOne) {
          join().barrier();
        }
      }
      case "hang" -> {
        join();
        hang();
      }
      case "hangEarly" -> hang();
      default -> failOnOne(join(), arguments);
    }
  }

  private static JobManager join() {
    return LauncherConnection.join().orElseThrow();
  }

  private static String card(int rank) {
    return rank == 1 ? "" : ("é =,\n" + rank).repeat(1 + rank % 3 * 200);
  }

  private static void exchange() {
    Thread.currentThread().interrupt();
    JobManager job = join();
    List<String> cards = job.exchange(card(job.rank()));
    List<String> names = job.exchange(job.jobName());
    for (int rank = 0; rank < job.size(); rank++) {
      if (!cards.get(rank).equals(card(rank)) || !names.get(rank).equals(job.jobName())) {
        throw new AssertionError("wrong card from " + rank);
      }
    }
    Path folder = Path.of(System.getenv("GAMELAN_LAUNCHER_SOCKET")).resolveSibling("");
    IO.println("interrupted " + Thread.interrupted() + ", folder " + Files.exists(folder));
    job.finish();
  }

  private static void describe() {
    JobManager job = join();
    IO.println(job.rank() + "/" + job.size() + " program " + job.programIndex());
    job.finish();
  }

  private static void startChild() throws IOException, InterruptedException {
    String java = System.getProperty("java.home") + "/bin/java";
    String classPath = System.getProperty("java.class.path");
    new ProcessBuilder(java, "-cp", classPath, JobProgram.class.getName(), "child")
        .inheritIO()
        .start()
        .waitFor();
    JobManager job = join();
    job.barrier();
    job.finish();
  }

  private static void failOnOne(JobManager job, String[] arguments) {
    job.barrier();
    if (job.rank() != 1) {
      job.barrier();
    }
    IO.print("last words");
    switch (arguments[0]) {
      case "abort" -> job.abort(Integer.parseInt(arguments[1]), "the mesh is torn");
      case "exit" -> System.exit(Integer.parseInt(arguments[1]));
      case "throw" -> throwBesideBusyThread();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  private static void throwBesideBusyThread() {
    new Thread(JobProgram::sleepForever).start();
    throw new IllegalStateException("out of tune");
  }

  private static void hang() throws IOException {
    Process child = new ProcessBuilder("sleep", "100").start();
    IO.println(ProcessHandle.current().pid() + "\n" + child.pid());
    sleepForever();
  }

  private static void sleepForever() {
    while (true) {
      LockSupport.park();
    }
  }
}
