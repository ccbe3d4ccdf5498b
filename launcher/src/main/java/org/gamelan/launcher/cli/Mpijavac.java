package org.gamelan.launcher.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.jvm.Javac;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command line of {@code mpijavac}. All but three of its options are the compiler's. */
final class Mpijavac {
  private static final String HELP =
      """
      Usage: mpijavac [--showme] [--verbose] [JAVAC OPTIONS] FILES
      Runs javac with the library and the Open MPI dialect added to its paths.
        --showme    Prints the javac command and does not run it.
        --verbose   Prints the javac command and runs it.
        --help      Prints this help. For the compiler's own, use -help.
      """;

  private Mpijavac() {}

  static CommandLine options() {
    var command = CommandSpec.create();
    for (String name : List.of("--showme", "--verbose", "--help")) {
      command.addOption(OptionSpec.builder(name).build());
    }
    return new CommandLine(command);
  }

  static int run(List<String> words, Installation installation) {
    if (words.isEmpty()) {
      System.err.print(HELP);
      return LaunchException.USAGE;
    }
    if (words.contains("--help")) {
      System.out.print(HELP);
      return 0;
    }
    var forwarded = new ArrayList<>(words);
    boolean showOnly = forwarded.removeAll(List.of("--showme"));
    boolean verbose = forwarded.removeAll(List.of("--verbose"));
    List<String> arguments =
        new Javac(installation, Dialect.OPENMPI).arguments(forwarded, System.getenv());
    if (showOnly || verbose) {
      var command = new ArrayList<>(arguments);
      command.addFirst(Path.of(System.getProperty("java.home"), "bin", "javac").toString());
      System.out.println(String.join(" ", command.stream().map(Mpijavac::quoted).toList()));
    }
    return showOnly
        ? 0
        : ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, arguments.toArray(new String[0]));
  }

  private static String quoted(String word) {
    return word.matches("[\\w./:=,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
