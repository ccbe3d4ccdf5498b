package org.gamelan.launcher.job;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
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
final class Job {
  private final JobPlan plan;
  private final Installation installation;
  private final Kin kin;
  private final String name;
  private final Supervisor supervisor;
  private final JobOutput output;
  private final List<RemoteHost> logins = new CopyOnWriteArrayList<>();
  private final List<RemoteRanks> remotes = new ArrayList<>();

  /** A job that has not started. */
  Job(JobPlan plan, Installation installation, Kin kin, JobOutput output) {
    this.plan = plan;
    this.installation = installation;
    this.kin = kin;
    this.output = output;

    name =
        "gamelan-"
            + ProcessHandle.current().pid()
            + "-"
            + Long.toString(System.currentTimeMillis(), 36)
            + Long.toString(System.nanoTime() & 0xffffffffL, 36);
    supervisor =
        new Supervisor(
            name,
            Program.ofEachRank(plan.programs()),
            plan.layout().universe().withOwnCores().total(),
            kin);
  }

  String name() {
    return name;
  }

  Supervisor supervisor() {
    return supervisor;
  }

  /**
   * Runs the job and those that it spawns, which may use its folder, and returns its exit status.
   * No rank starts unless every host is ready.
   */
  int run() throws IOException, InterruptedException {
    Map<Host, List<Integer>> ranks = plan.layout().ranksByHost();
    List<Integer> localRanks = Objects.requireNonNullElse(ranks.remove(Host.LOCAL), List.of());
    try (var local =
        new LocalRanks(hostPlan(name, Host.LOCAL, localRanks, Map.of()), new Direct())) {
      try {
        ranks.forEach(this::logIn);
        local.prepare(installation);
        RemoteHost.awaitAnswers(logins);
        runRanks(local);
      } finally {
        RemoteHost.closeAll(logins);
      }
      kin.awaitChildren();
    }
    return supervisor.failure().map(Failure::status).orElse(0);
  }

  void interrupt() {
    supervisor.fail(Failure.interrupted());
    logins.forEach(RemoteHost::giveUp);
  }

  private HostPlan hostPlan(
      String folder, Host host, List<Integer> ranks, Map<String, String> forwarded) {
    return new HostPlan(
        folder,
        List.copyOf(plan.programs()),
        plan.dialect(),
        ranks,
        kin.neighboursOn(host),
        plan.layout().placement(),
        forwarded,
        plan.debugging(),
        output.wantsOnePipe(),
        plan.profile().isWanted());
  }

  private void logIn(Host host, List<Integer> ranks) {
    // The launcher must be as patient as the ranks.
    plan.programs().getFirst().given(Setting.HOST_TIMEOUT).ifPresent(Setting.HOST_TIMEOUT::set);
    HostPlan part =
        hostPlan(name + "-" + logins.size(), host, ranks, Forwarding.of(System.getenv()));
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
    kin.launched(began);
    var _ = supervisor.awaitEnd(Long.MAX_VALUE);
    Optional<Failure> failure = supervisor.failure();
    kin.ended(failure);
    remotes.forEach(remote -> remote.end(failure));
    if (failure.isPresent() && kin.isAlone()) {
      local.endAll(logins.stream().map(RemoteHost::process).toList());
    } else if (failure.isPresent()) {
      local.endOwn();
    }
    local.disconnect();
    Optional<Run> run = collectRecords(local);
    for (RemoteRanks remote : remotes) {
      remote.awaitEnd();
    }
    output.drain();
    if (supervisor.failure().isEmpty()) {
      supervisor.job().warnings().map(kin::headed).ifPresent(output::report);
    }
    kin.conclude(
        supervisor
            .failure()
            .filter(cause -> !cause.deed().isEmpty())
            .map(cause -> report(cause, local)));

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

  /**
   * Ranks may fail for want of a host before the launcher misses it, so all lost hosts are named.
   */
  private String report(Failure failure, LocalRanks local) {
    String prefix = plan.dialect().launcher() + ": ";
    var report = new StringJoiner("\n").add(failure.report(plan.layout().hostOfRank()));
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
      return kin.isSpawned() ? Optional.of(InputStream.nullInputStream()) : Optional.empty();
    }

    @Override
    public void note(String text) {
      output.report(plan.dialect().launcher() + ": " + kin.placed(text));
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
