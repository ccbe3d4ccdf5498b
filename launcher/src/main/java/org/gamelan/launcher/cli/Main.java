package org.gamelan.launcher.cli;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.gamelan.error.MpiException;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.job.Agent;
import org.gamelan.launcher.job.Family;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.SideJob;
import org.gamelan.launcher.pmi.PmiServer;
import picocli.CommandLine.ParameterException;

/** The entry point of every command in {@code bin}. The first argument says which it is. */
public final class Main {
  private static final long PARENT_WATCH_NANOS = 200_000_000;

  /** A command's work. It gives its exit status, and prints its notes with the printer. */
  interface Work {
    int run(Consumer<String> printer) throws IOException, InterruptedException;
  }

  private Main() {}

  /** Runs a command and exits with its status. */
  public static void main(String[] arguments) throws InterruptedException {
    if (Boolean.getBoolean("gamelan.ends.with.parent")) {
      ProcessHandle.current().parent().ifPresent(Main::endWith);
    }
    PmiServer.prepare();
    String name = arguments[0];
    List<String> words = List.of(arguments).subList(1, arguments.length);
    var installation = Installation.current();
    System.exit(
        guarded(
            name,
            printer ->
                switch (name) {
                  case "mpiexec" -> runJob(Mpiexec.parse(words, printer), installation);
                  case "mpjrun" -> runJob(Mpjrun.parse(words, printer), installation);
                  case "agent" -> Agent.run(words, installation);
                  case "spawn" ->
                      new SideJob(Path.of(words.getFirst()))
                          .run(
                              Mpiexec.parseOne(List.of("-n", "1", name), printer).orElseThrow(),
                              installation);
                  case "mpijavac" -> Mpijavac.run(words, installation);
                  case "gamelan" -> Gamelan.run(words, installation);
                  default ->
                      throw new LaunchException(LaunchException.NOT_FOUND, "no such command.");
                }));
  }

  /** An IDE's stop button kills starter.jar outright, and the job must not outlive that. */
  private static void endWith(ProcessHandle parent) {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              while (parent.isAlive()
                  && ProcessHandle.current().parent().equals(Optional.of(parent))) {
                LockSupport.parkNanos(PARENT_WATCH_NANOS);
              }
              System.exit(1);
            });
  }

  static int runJob(Optional<JobPlan> plan, Installation installation)
      throws IOException, InterruptedException {
    return plan.isPresent() ? new Family(plan.get(), installation).run() : 0;
  }

  /** Does the work, and turns a refusal into its message and exit status. */
  static int guarded(String name, Work work) throws InterruptedException {
    Consumer<String> printer = text -> System.err.println(name + ": " + text);
    try {
      return work.run(printer);
    } catch (LaunchException e) {
      printer.accept(String.valueOf(e.getMessage()));
      return e.status();
    } catch (ParameterException | InvalidPathException | MpiException e) {
      printer.accept(
          String.valueOf((e.getCause() instanceof LaunchException cause ? cause : e).getMessage()));
      return LaunchException.USAGE;
    } catch (IOException e) {
      printer.accept(e.toString());
      return 1;
    }
  }
}
