package org.gamelan.launcher.cli;

import picocli.CommandLine.IVersionProvider;

/** The answer to {@code --version}. */
final class Version implements IVersionProvider {
  @Override
  public String[] getVersion() {
    return new String[] {
      "Gamelan " + Version.class.getPackage().getImplementationVersion() + " (MPI 5.0)",
      "Java " + Runtime.version() + " at " + System.getProperty("java.home")
    };
  }
}
