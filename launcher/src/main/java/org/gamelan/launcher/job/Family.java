package org.gamelan.launcher.job;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.output.JobOutput;
import org.gamelan.launcher.place.Host;
import org.gamelan.startup.Startup;
import org.gamelan.transport.Processes;
import org.jspecify.annotations.Nullable;

/** All jobs of one launcher: the first, and those spawned from it. It ends when they all have. */
public final class Family {
  final Installation installation;
  final JobOutput output;

  private final JobPlan first;
  private final List<Kin> running = new CopyOnWriteArrayList<>();
  private Consumer<String> reporter;
  private int jobs;
  private volatile int status;

  /** Set once all jobs are to end, those that have yet to start too. */
  private @Nullable Failure doom;

  /** The jobs that follow from that plan. None has started. */
  public Family(JobPlan first, Installation installation) {
    this.first = first;
    this.installation = installation;
    output =
        new JobOutput(first.tagOutput(), first.outputFiles(), e -> endAll(Failure.unwritable(e)));
    reporter = text -> output.report(first.dialect().launcher() + ": " + text);
  }

  /** Runs the jobs, and returns the exit status. */
  public int run() throws IOException, InterruptedException {
    return run(add(first, null, null));
  }

  /** Runs a job that a process outside has spawned. The reports are for that process. */
  int runSpawned(JobPlan plan, String port, Consumer<String> reports)
      throws IOException, InterruptedException {
    reporter = reports;
    Kin kin = add(plan, null, port);
    var _ =
        kin.refusal.thenAccept(
            why -> {
              status = 1;
              report(why);
            });
    return run(kin);
  }

  private int run(Kin kin) throws IOException, InterruptedException {
    try (var _ = new CleanUp(this::interrupt, first.profile().isWanted())) {
      int own = kin.job.run();
      int overall = own != 0 ? own : status;
      if (overall != 0 && !hasOneJob()) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      }
      return overall;
    }
  }

  private synchronized Kin add(JobPlan plan, @Nullable Kin parent, @Nullable String port) {
    var kin = new Kin(this, plan, ++jobs, parent, port);
    running.add(kin);
    if (doom != null) {
      kin.job.supervisor().fail(doom.asConsequence());
    }
    return kin;
  }

  boolean isRunning(Kin kin) {
    return running.contains(kin);
  }

  synchronized boolean hasOneJob() {
    return jobs == 1;
  }

  /** How many ranks run on each host. */
  Map<Host, Integer> load() {
    var load = new HashMap<Host, Integer>();
    for (Kin kin : running) {
      kin.plan.layout().hostOfRank().forEach(host -> load.merge(host, 1, Integer::sum));
    }
    return load;
  }

  /** Runs a job that a rank has asked for, to its end. */
  void spawn(Kin parent, SpawnRequest request, Consumer<Optional<String>> outcome) {
    Kin kin;
    try {
      kin = addChild(parent, request);
    } catch (RuntimeException e) {
      outcome.accept(Optional.of(SpawnPlans.explain(e)));
      return;
    }
    parent.expect(request.port(), kin);
    outcome.accept(Optional.empty());
    try {
      var _ = kin.job.run();
    } catch (IOException | InterruptedException | RuntimeException e) {
      var cause = new Failure(1, -1, SpawnPlans.explain(e), "");
      kin.ended(Optional.of(cause));
      kin.conclude(Optional.of(cause.deed()));
    }
  }

  private synchronized Kin addChild(Kin parent, SpawnRequest request) {
    if (!running.contains(parent)) {
      throw new LaunchException(1, "the job has ended.");
    }
    return add(SpawnPlans.of(request, parent.plan, load()), parent, request.port());
  }

  void untie(Kin kin, int otherJob) {
    for (Kin other : running) {
      if (Processes.jobOfId(Startup.jobId(other.job.name())) == otherJob) {
        kin.untie(other);
      }
    }
  }

  /** A failure also ends the jobs that are tied to this one. */
  synchronized void ended(Kin kin, Optional<Failure> failure) {
    running.remove(kin);
    if (failure.isPresent()) {
      status = status == 0 ? failure.get().status() : status;
      for (Kin other : running) {
        if (kin.isTiedTo(other)) {
          other.job.supervisor().fail(failure.get().asConsequence());
        }
      }
    }
  }

  void report(String text) {
    reporter.accept(text);
  }

  /** The oldest job reports the cause. Output can also fail when the ranks are gone. */
  synchronized void endAll(Failure cause) {
    if (doom == null && running.isEmpty() && !cause.deed().isEmpty()) {
      report(cause.report(List.of()));
    }
    doom = cause;
    status = status == 0 ? cause.status() : status;
    Failure next = cause;
    for (Kin kin : running) {
      kin.job.supervisor().fail(next);
      next = cause.asConsequence();
    }
  }

  private void interrupt() {
    endAll(Failure.interrupted());
    running.forEach(kin -> kin.job.interrupt());
  }

  /** Answers the status signal from now on, and keeps the time limit. */
  void watchFrom(long began) {
    String headline = first.dialect().launcher() + ": this is what the ranks are doing.";
    StatusSignal.handle(() -> output.report(headline + survey()));
    if (first.timeout().isPresent()) {
      long limit = first.timeout().get().toMillis();
      CompletableFuture.delayedExecutor(
              limit - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began),
              TimeUnit.MILLISECONDS)
          .execute(
              () -> {
                if (!running.isEmpty()) {
                  endAll(Failure.timedOut(limit, survey()));
                }
              });
    }
  }

  /** Each line comes after a newline. */
  private String survey() {
    var tables = new StringJoiner("\n", "\n", "");
    for (Kin kin : running) {
      tables.add(kin.headed(Survey.table(kin.job.supervisor().job()).substring(1)));
    }
    return tables.toString();
  }
}
