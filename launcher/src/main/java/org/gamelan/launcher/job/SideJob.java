package org.gamelan.launcher.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.place.Placement;
import org.gamelan.launcher.place.Slots;

/**
 * The launcher of a job that a process without a launcher has spawned. The request is the first
 * line of its input. If that ends before a second line says that the jobs have disconnected, the
 * parent has gone, and the job is ended.
 */
public final class SideJob {
  private final BufferedReader input =
      new BufferedReader(new InputStreamReader(System.in, US_ASCII));
  private final Path reportFile;
  private volatile boolean isIndependent;

  /** The parent looks for the report on a failure in that file. */
  public SideJob(Path reportFile) {
    this.reportFile = reportFile;
  }

  /** Runs the job, and returns its status. The plan gives the usual options. */
  public int run(JobPlan usual, Installation installation)
      throws IOException, InterruptedException {
    String line = input.readLine();
    if (line == null) {
      return 1;
    }
    SpawnRequest request = SpawnRequest.decode(line);
    var here = new Layout(List.of(), new Placement(), usual.layout().shell(), Slots.THIS_MACHINE);
    try {
      JobPlan plan = SpawnPlans.of(request, usual.spawned(List.of(), here), new HashMap<>());
      var family = new Family(plan, installation);
      Thread.ofPlatform().daemon().name("parent").start(() -> listen(family));
      return family.runSpawned(plan, request.port(), this::report);
    } catch (IOException | RuntimeException e) {
      report(SpawnPlans.explain(e));
      return 1;
    }
  }

  private void listen(Family family) {
    try {
      isIndependent = input.readLine() != null;
    } catch (IOException parentHasGone) {
      // As at the end of the input.
    }
    if (!isIndependent) {
      isIndependent = true;
      family.endAll(
          new Failure(1, -1, "the parent has ended or given up without disconnecting", ""));
    }
  }

  private void report(String text) {
    try {
      if (!isIndependent) {
        Files.writeString(reportFile, text, StandardOpenOption.CREATE_NEW);
        return;
      }
    } catch (IOException secondReport) {
      // It is printed.
    }
    System.err.println("Gamelan: " + text);
  }
}
