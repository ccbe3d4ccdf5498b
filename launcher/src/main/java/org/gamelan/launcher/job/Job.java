package org.gamelan.launcher.job;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.jvm.RankCommand;
import org.gamelan.launcher.jvm.RankCommands;
import org.gamelan.launcher.output.JobOutput;
import org.gamelan.launcher.pmi.PmiServer;

/** Runs one job from start to end. */
public final class Job {
  /** Adopting orphans costs start-up time, so a job of JVMs does it once it is under way. */
  private static final long ADOPTION_DELAY_MILLIS = 400;

  /** How long a signalled launcher may take to clean up, when nobody reads its output. */
  private static final long CLEAN_UP_SECONDS = 3;

  private final JobPlan plan;
  private final Installation installation;
  private final List<Integer> programOfRank;
  private final Scratch scratch;
  private final Supervisor supervisor;

  /** A job that has not started. */
  public Job(JobPlan plan, Installation installation) {
    this.plan = plan;
    this.installation = installation;
    String name =
        "gamelan-"
            + ProcessHandle.current().pid()
            + "-"
            + Long.toString(System.currentTimeMillis(), 36)
            + Long.toString(System.nanoTime() & 0xffffffffL, 36);
    programOfRank = plan.programOfRank();
    scratch = new Scratch(name);
    supervisor = new Supervisor(name, programOfRank);
  }

  /** Runs the job and returns its exit status. */
  public int run() throws IOException, InterruptedException {
    var cleanedUp = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(cleanedUp)));
    try (var janitor = new Janitor(scratch.folder())) {
      scratch.create();
      try (scratch) {
        runRanks(commands(), janitor);
      }
    } finally {
      cleanedUp.countDown();
    }
    return supervisor.failure().map(Failure::status).orElse(0);
  }

  private void interrupt(CountDownLatch cleanedUp) {
    supervisor.fail(Failure.interrupted());
    try {
      var _ = cleanedUp.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS); // Or else the janitor does it.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private List<RankCommand> commands() throws IOException {
    var resolver = new RankCommands(installation, plan.dialect(), programOfRank.size());
    var commands = new ArrayList<RankCommand>();
    for (Program program : plan.programs()) {
      commands.add(
          resolver.resolve(
              program.jvmOptions(),
              program.words(),
              program.directory(),
              program.environment(),
              scratch.classes(commands.size())));
    }
    return commands;
  }

  private void runRanks(List<RankCommand> commands, Janitor janitor)
      throws IOException, InterruptedException {
    var output = new JobOutput(plan.tagOutput(), e -> supervisor.fail(Failure.unwritable(e)));
    var ranks = new LocalRanks(programOfRank, plan.binding(), scratch, janitor, output, supervisor);
    try (var _ = new PmiServer(supervisor.job(), scratch.socket(), scratch::removeSocket)) {
      boolean allJava = commands.stream().allMatch(RankCommand::isJava);
      if (!allJava) {
        Orphans.adopt();
      }
      long began = System.nanoTime();
      start(commands, ranks);
      if (allJava && !supervisor.awaitEnd(ADOPTION_DELAY_MILLIS)) {
        Orphans.adopt();
      }
      await(output, began);
      if (supervisor.failure().isPresent()) {
        ranks.endAll();
      }
    }
    output.drain();
    if (supervisor.failure().isEmpty()) {
      supervisor.job().warnings().ifPresent(output::report);
    }
    supervisor
        .failure()
        .filter(failure -> !failure.deed().isEmpty())
        .ifPresent(failure -> output.report(report(failure, commands)));
  }

  private void await(JobOutput output, long began) throws InterruptedException {
    if (!supervisor.awaitEnd(0)) {
      String headline = plan.dialect().launcher() + ": this is what the ranks are doing.";
      StatusSignal.handle(() -> output.report(headline + Survey.table(supervisor.job())));
    }
    long limit = plan.timeout().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    if (!supervisor.awaitEnd(limit - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began))) {
      supervisor.fail(Failure.timedOut(limit, Survey.table(supervisor.job())));
    }
  }

  private String report(Failure failure, List<RankCommand> commands) {
    String report = plan.dialect().launcher() + ": " + failure.report();
    return failure.rank() < 0
        ? report
        : commands
            .get(programOfRank.get(failure.rank()))
            .advice()
            .get()
            .map(advice -> report + "\n" + advice)
            .orElse(report);
  }

  private void start(List<RankCommand> commands, LocalRanks ranks) {
    for (int rank = 0; rank < programOfRank.size() && supervisor.failure().isEmpty(); rank++) {
      int program = programOfRank.get(rank);
      try {
        ranks.start(rank, plan.programs().get(program), commands.get(program).words());
      } catch (IOException e) {
        supervisor.fail(Failure.unstartable(rank, e));
      }
    }
  }
}
