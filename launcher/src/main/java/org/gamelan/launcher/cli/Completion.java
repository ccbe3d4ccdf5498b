package org.gamelan.launcher.cli;

import picocli.AutoComplete;
import picocli.CommandLine;

/** The script that has Bash complete the options of every command. */
final class Completion {
  private Completion() {}

  static String script(CommandLine gamelan) {
    return script("gamelan", gamelan)
        + script("mpiexec", Mpiexec.options())
        + script("mpirun", Mpiexec.options())
        + script("mpjrun", Mpjrun.options())
        + script("mpijavac", Mpijavac.options());
  }

  private static String script(String name, CommandLine options) {
    return AutoComplete.bash(name, options.setCommandName(name));
  }
}
