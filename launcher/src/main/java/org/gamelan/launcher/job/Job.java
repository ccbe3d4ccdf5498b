package org.gamelan.launcher.job;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.output.JobOutput;
import org.gamelan.launcher.output.RankOutput;
import org.gamelan.launcher.place.Host;
import org.gamelan.launcher.pmi.PmiService;
import org.gamelan.launcher.profile.Run;
import org.gamelan.launcher.remote.Forwarding;
import org.gamelan.launcher.remote.RemoteHost;
import org.gamelan.launcher.remote.RemoteShell;
import org.gamelan.settings.Setting;

/** Runs one job from start to end. */
public final class Job {
  private final JobPlan plan;
  private final Installation installation;
  private final String name;
  private final Supervisor supervisor;
  private final JobOutput output;
  private final List<RemoteHost> logins = new CopyOnWriteArrayList<>();
  private final List<RemoteRanks> remotes = new ArrayList<>();

  /** A job that has not started. */
  public Job(JobPlan plan, Installation installation) {
    this.plan = plan;
    this.installation = installation;
    name =
        "gamelan-"
            + ProcessHandle.current().pid()
            + "-"
            + Long.toString(System.currentTimeMillis(), 36)
            + Long.toString(System.nanoTime() & 0xffffffffL, 36);
    supervisor = new Supervisor(name, Program.ofEachRank(plan.programs()));
    output =
        new JobOutput(
            plan.tagOutput(), plan.outputFiles(), e -> supervisor.fail(Failure.unwritable(e)));
  }

  /** Runs the job and returns its exit status. No rank starts unless every host is ready. */
  public int run() throws IOException, InterruptedException {
    Map<Host, List<Integer>> ranks = plan.layout().ranksByHost();
    List<Integer> localRanks = Objects.requireNonNullElse(ranks.remove(Host.LOCAL), List.of());
    try (var _ = new CleanUp(this::interrupt, plan.profile().isWanted());
        var local = new LocalRanks(hostPlan(name, localRanks, Map.of()), new Direct())) {
      try {
        ranks.forEach(this::logIn);
        local.prepare(installation);
        RemoteHost.awaitAnswers(logins);
        runRanks(local);
      } finally {
        RemoteHost.closeAll(logins);
      }
    }
    return supervisor.failure().map(Failure::status).orElse(0);
  }

  private void interrupt() {
    supervisor.fail(Failure.interrupted());
    logins.forEach(RemoteHost::giveUp);
  }

  private HostPlan hostPlan(String folder, List<Integer> ranks, Map<String, String> forwarded) {
    return new HostPlan(
        folder,
        List.copyOf(plan.programs()),
        plan.dialect(),
        ranks,
        plan.layout().placement(),
        forwarded,
        plan.debugging(),
        output.wantsOnePipe(),
        plan.profile().isWanted());
  }

  private void logIn(Host host, List<Integer> ranks) {
    // The launcher must be as patient as the ranks.
    plan.programs().getFirst().given(Setting.HOST_TIMEOUT).ifPresent(Setting.HOST_TIMEOUT::set);
    HostPlan part = hostPlan(name + "-" + logins.size(), ranks, Forwarding.of(System.getenv()));
    RemoteShell shell = plan.layout().shell();
    logins.add(
        new RemoteHost(host, part.isRecorded() ? shell.outlivingCtrlC() : shell, installation));
    remotes.add(new RemoteRanks(host, part, new Direct(), logins.getLast()));
    remotes.getLast().prepare();
  }

  private void runRanks(LocalRanks local) throws IOException, InterruptedException {
    long began = System.nanoTime();
    if (plan.toleratesFaults()) {
      supervisor.tolerateFaults(
          death ->
              new Direct().note(death.summary(plan.layout().hostOfRank()) + ". The job goes on."));
    }
    local.records().ifPresent(records -> records.setEpoch(began, 0));
    remotes.forEach(remote -> remote.start(began));
    local.start();
    await(began);
    Optional<Failure> failure = supervisor.failure();
    remotes.forEach(remote -> remote.end(failure));
    if (failure.isPresent()) {
      local.endAll(logins.stream().map(RemoteHost::process).toList());
    }
    local.disconnect();
    Optional<Run> run = collectRecords(local);
    for (RemoteRanks remote : remotes) {
      remote.awaitEnd();
    }
    output.drain();
    if (supervisor.failure().isEmpty()) {
      supervisor.job().warnings().ifPresent(output::report);
    }
    supervisor
        .failure()
        .filter(cause -> !cause.deed().isEmpty())
        .ifPresent(cause -> output.report(report(cause, local)));
    run.ifPresent(this::writeProfile);
  }

  private Optional<Run> collectRecords(LocalRanks local) throws IOException {
    if (local.records().isEmpty()) {
      return Optional.empty();
    }
    var command = new StringJoiner(" : ");
    plan.programs().forEach(program -> command.add(program.title()));
    var run =
        new Run(command.toString(), plan.layout().hostOfRank().stream().map(Host::title).toList());
    local.records().get().addTo(run);
    remotes.forEach(remote -> remote.addRecordsTo(run));
    return Optional.of(run);
  }

  private void writeProfile(Run run) {
    String cause =
        supervisor.failure().map(each -> each.summary(plan.layout().hostOfRank())).orElse("");
    try {
      plan.profile().write(run.end(cause), new Direct()::note);
    } catch (IOException e) {
      new Direct().note("the profile cannot be written: " + e.getMessage() + ".");
      supervisor.fail(new Failure(1, -1, "", ""));
    }
  }

  private void await(long began) throws InterruptedException {
    if (!supervisor.awaitEnd(0)) {
      String headline = plan.dialect().launcher() + ": this is what the ranks are doing.";
      StatusSignal.handle(() -> output.report(headline + Survey.table(supervisor.job())));
    }
    long limit = plan.timeout().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    if (!supervisor.awaitEnd(limit - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began))) {
      supervisor.fail(Failure.timedOut(limit, Survey.table(supervisor.job())));
    }
  }

  /**
   * Ranks may fail for want of a host before the launcher misses it, so all lost hosts are named.
   */
  private String report(Failure failure, LocalRanks local) {
    String prefix = plan.dialect().launcher() + ": ";
    var report = new StringJoiner("\n").add(prefix + failure.report(plan.layout().hostOfRank()));
    local.advice(failure.rank()).ifPresent(report::add);
    remotes.forEach(remote -> remote.advice().ifPresent(report::add));
    for (RemoteRanks remote : remotes) {
      remote
          .loss()
          .filter(loss -> !loss.deed().equals(failure.deed()))
          .ifPresent(loss -> report.add(prefix + loss.deed() + "."));
    }
    return report.toString();
  }

  /** Takes what happens on any host straight to the job's supervisor and output. */
  private final class Direct implements Overseer {
    @Override
    public PmiService pmi() {
      return supervisor.job();
    }

    @Override
    public RankOutput output() {
      return output;
    }

    @Override
    public Optional<InputStream> input() {
      return Optional.empty();
    }

    @Override
    public void note(String text) {
      output.report(plan.dialect().launcher() + ": " + text);
    }

    @Override
    public void exited(int rank, int status) throws InterruptedException {
      supervisor.exited(rank, status);
    }

    @Override
    public void fail(Failure cause) {
      supervisor.fail(cause);
    }

    @Override
    public void lost(List<Integer> ranks, Failure cause) {
      supervisor.lost(ranks, cause);
    }

    @Override
    public boolean hasFailed() {
      return supervisor.failure().isPresent();
    }
  }
}
