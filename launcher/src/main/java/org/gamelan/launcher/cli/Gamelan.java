package org.gamelan.launcher.cli;

import java.io.File;
import java.util.List;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.Installation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line of {@code gamelan}. */
@Command(
    name = "gamelan",
    description = "Tells about this installation of Gamelan.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Version.class)
final class Gamelan {
  private final Installation installation;

  private Gamelan(Installation installation) {
    this.installation = installation;
  }

  static int run(List<String> words, Installation installation) {
    return new CommandLine(new Gamelan(installation))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (exception, command, _) -> {
              command.getErr().println("gamelan: " + exception.getMessage());
              return 1;
            })
        .execute(words.toArray(new String[0]));
  }

  @Command(description = "Prints a script for Bash. Use it as: source <(gamelan completion)")
  void completion() {
    System.out.print(Completion.script(new CommandLine(new Gamelan(installation))));
  }

  @Command(
      description =
          "Prints the JDK, launcher, transports, interfaces and settings that a job would use.")
  int doctor() {
    return Doctor.run(installation);
  }

  @Command(description = "Prints the class path of the library and one dialect.")
  void classpath(
      @Parameters(
              paramLabel = "openmpi|mpj",
              arity = "0..1",
              defaultValue = "openmpi",
              description = "Which \"import mpi.*\" API to include. Default: openmpi.")
          Dialect dialect) {
    System.out.println(String.join(File.pathSeparator, installation.classPath(dialect)));
  }
}
