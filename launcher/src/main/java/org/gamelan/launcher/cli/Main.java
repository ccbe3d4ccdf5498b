package org.gamelan.launcher.cli;

import java.io.IOException;
import java.util.List;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of every command in {@code bin}. The first argument says which it is. */
public final class Main {
  private Main() {}

  /** Runs a command and exits with its status. */
  public static void main(String[] arguments) throws InterruptedException {
    System.exit(run(arguments[0], List.of(arguments).subList(1, arguments.length)));
  }

  private static int run(String name, List<String> words) throws InterruptedException {
    var installation = Installation.current();
    try {
      return switch (name) {
        case "mpiexec" -> Mpiexec.run(words, installation);
        case "mpijavac" -> Mpijavac.run(words, installation);
        case "gamelan" -> Gamelan.run(words, installation);
        default -> throw new LaunchException(LaunchException.NOT_FOUND, "no such command.");
      };
    } catch (LaunchException e) {
      System.err.println(name + ": " + e.getMessage());
      return e.status();
    } catch (ParameterException e) {
      System.err.println(name + ": " + e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, System.err);
      System.err.println("Try \"" + name + " --help\".");
      return LaunchException.USAGE;
    } catch (IOException e) {
      System.err.println(name + ": " + e);
      return 1;
    }
  }
}
