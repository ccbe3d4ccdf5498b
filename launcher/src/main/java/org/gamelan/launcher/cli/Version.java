package org.gamelan.launcher.cli;

import org.gamelan.launcher.Installation;
import picocli.CommandLine.IVersionProvider;

/** The answer to {@code --version}. */
final class Version implements IVersionProvider {
  @Override
  public String[] getVersion() {
    return new String[] {
      "Gamelan " + Installation.version() + " (MPI 5.0)",
      "Java " + Runtime.version() + " at " + System.getProperty("java.home")
    };
  }
}
