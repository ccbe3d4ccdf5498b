package org.gamelan.startup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.gamelan.dynamic.DynamicErrors;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.dynamic.Spawner;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.MpiException;

/**
 * The launcher process of one job that this rank has spawned. It reads the request from its input.
 * If that input ends before a second line, which says that the jobs have disconnected, it ends the
 * job. It leaves the report on a failure in a file.
 */
final class SideLauncher implements Spawner.Brood {
  private static final int NO_JOB = -1;

  private final LocalRank local;
  private final Path reportFile =
      Path.of(System.getProperty("java.io.tmpdir"), "gamelan-report-" + UUID.randomUUID());
  private final Process process;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile String report = "";
  private volatile int job = NO_JOB;
  private volatile boolean isIndependent;
  private volatile boolean isOrphaned;

  SideLauncher(LocalRank local, SpawnRequest request) {
    this.local = local;
    try {
      process = new ProcessBuilder(command()).inheritIO().redirectInput(Redirect.PIPE).start();
    } catch (IOException e) {
      throw DynamicErrors.cannotSpawn("the launcher could not be started: " + e.getMessage() + ".");
    } catch (MpiException e) {
      throw DynamicErrors.cannotSpawn(e.explanation());
    }
    say(request.encode());
  }

  private List<String> command() {
    Path lib = OwnLauncher.lib();
    var words = new ArrayList<String>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(
        words, "--enable-native-access=ALL-UNNAMED", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1");
    if (lib != null) {
      words.add("-Dgamelan.lib=" + lib);
      Path cache = lib.resolve("launcher-" + System.getProperty("java.version") + ".aot");
      if (Files.exists(cache)) {
        Collections.addAll(words, "-XX:AOTCache=" + cache, "-Xlog:aot*=off,cds*=off");
      }
    }
    List<String> jars = OwnLauncher.jars(lib).stream().map(Path::toString).toList();
    Collections.addAll(words, "-cp", String.join(File.pathSeparator, jars));
    Collections.addAll(words, "org.gamelan.launcher.cli.Main", "spawn", reportFile.toString());
    return words;
  }

  private void say(String line) {
    try {
      process.getOutputStream().write(line.concat("\n").getBytes(US_ASCII));
      process.getOutputStream().flush();
    } catch (IOException e) {
      // It has ended, and its status says how.
    }
  }

  /** Judges the launcher's exit when it comes. The action runs unless a failure is left to tell. */
  void watch(Runnable forget) {
    Thread.ofPlatform().daemon().name("gamelan-spawned").start(() -> judge(forget));
  }

  private void judge(Runnable forget) {
    try {
      int status = process.waitFor();
      report = status == 0 ? "" : takeReport(status);
      ended.countDown();
      if (status == 0 || isIndependent || job == NO_JOB) {
        forget.run();
        if (status != 0 && isIndependent && job != NO_JOB) {
          System.err.print(report.isEmpty() ? "" : "Gamelan: " + report + "\n");
        }
      } else if (!isOrphaned && local.engine().stoppedBy() == null) {
        local.abort(status, report);
      }
    } catch (InterruptedException | MpiException jobOfThreadsHasEnded) {
      // Its ranks have been told.
    }
  }

  private String takeReport(int status) {
    try {
      String text = Files.readString(reportFile);
      Files.delete(reportFile);
      return text;
    } catch (IOException e) {
      return isIndependent || isOrphaned
          ? ""
          : "the launcher of the spawned job ended with status " + status + ".";
    }
  }

  @Override
  public void check() {
    if (ended.getCount() == 0) {
      throw DynamicErrors.cannotSpawn(report);
    }
  }

  @Override
  public void arrived(int newJob) {
    job = newJob;
  }

  void disconnected(int other) {
    if (other == job) {
      isIndependent = true;
      say("disconnected");
    }
  }

  /** Keeps this JVM alive for a job that is still connected, without holding up the caller. */
  void outlast() {
    if (!isIndependent && job != NO_JOB) {
      Thread.ofPlatform().daemon(false).name("gamelan-parent").start(this::awaitEnd);
    }
  }

  private void awaitEnd() {
    try {
      ended.await();
    } catch (InterruptedException e) {
      return;
    }
    if (!report.isEmpty()) {
      System.err.println("Gamelan: " + report);
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(process.exitValue())));
    }
  }

  /** Ends the job, unless it has disconnected. The parent's exception is the report on that. */
  void parentHasThrown() {
    isOrphaned = true;
    abandon();
  }

  @Override
  public void abandon() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // It has ended.
    }
  }
}
